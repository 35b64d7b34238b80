import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { parse } from 'yaml';
import type { BundlePart } from './part.ts';

const readJson = (path: string): ReturnType<typeof JSON.parse> => JSON.parse(readFileSync(path, 'utf8'));

const { version } = readJson('node_modules/node-llama-cpp/package.json');
const { release } = readJson('node_modules/node-llama-cpp/llama/binariesGithubRelease.json');

/** The modules of node-llama-cpp that expect to be files in an installed package. */
const REPLACED: Record<string, string> = {
  getModuleVersion: `export const getModuleVersion = async () => ${JSON.stringify(version)};`,
  binariesGithubRelease: `export const builtinLlamaCppRelease = ${JSON.stringify(release)};
    export const defaultLlamaCppRelease = builtinLlamaCppRelease;
    export const getBinariesGithubRelease = async () => builtinLlamaCppRelease;`,
  // The engine's own process is the test: when it dies, the next build is tried.
  testBindingBinary: 'export const testBindingBinary = async () => true;',
};

const nodeLlamaCpp: Plugin = {
  name: 'node-llama-cpp',
  setup(build) {
    const replaced = new RegExp(`node-llama-cpp[\\\\/]dist[\\\\/].*\\b(${Object.keys(REPLACED).join('|')})\\.js$`);
    build.onLoad({ filter: replaced }, ({ path }) => ({ contents: REPLACED[replaced.exec(path)?.[1] ?? ''] }));

    // Left out unless they are used, which keeps the chat, download and build code out of the bundle.
    build.onResolve({ filter: /^\.\.?\/.*\.js$/ }, ({ path, resolveDir }) =>
      /node-llama-cpp[\\/]dist/.test(resolveDir) ? { path: resolve(resolveDir, path), sideEffects: false } : undefined,
    );

    build.onResolve({ filter: /^@node-llama-cpp\// }, ({ path }) => ({ path, namespace: 'binaries' }));
    build.onLoad({ filter: /./, namespace: 'binaries' }, ({ path }) => ({
      resolveDir: 'src/llm/local',
      contents: `import { installed } from './installed.ts';
        const folder = installed.get(${JSON.stringify(path)});
        export const getBinsDir = () => ({ binsDir: folder && folder + '/bins', packageVersion: "${version}" });`,
    }));
  },
};

export const model: BundlePart = {
  entryPoints: { engine: 'src/llm/local/worker.ts' },
  plugins: [nodeLlamaCpp],
  external: ['electron', '@reflink/reflink'],
  writeAssets() {
    const locked: Record<string, { version: string; integrity: string }> = readJson('package-lock.json').packages;
    const packages = Object.entries(locked)
      .filter(([path]) => path.startsWith('node_modules/@node-llama-cpp/'))
      .map(([path, { version, integrity }]) => ({ name: path.slice('node_modules/'.length), version, integrity }));
    writeFileSync('dist/engine-packages.json', `${JSON.stringify(packages, null, 2)}\n`);
    const prompts = readdirSync('prompts')
      .sort()
      .map((file) => [basename(file, '.yaml'), parse(readFileSync(`prompts/${file}`, 'utf8'))]);
    writeFileSync('dist/prompts.json', `${JSON.stringify(Object.fromEntries(prompts), null, 2)}\n`);
    return [];
  },
};
