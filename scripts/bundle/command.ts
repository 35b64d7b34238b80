import { writeFileSync } from 'node:fs';
import { type BuildOptions, type Plugin, build } from 'esbuild';
import { append } from '../../src/core/groups.ts';
import { BUILD_OPTIONS, type BundlePart } from './part.ts';

/** Large packages that a plain review does not use. Each becomes a file of its own, read when it is first needed. */
const SET_APART = /^(undici|re2js|yaml|vscode-languageserver|hono|@hono\/node-server|proper-lockfile)(\/|$)/;

const SCRIPT = { ...BUILD_OPTIONS, format: 'cjs', metafile: true } satisfies BuildOptions;

/** The command is one script, so that src/cli/start.ts can keep its bytecode. A module still runs only once it is used. */
export const command: BundlePart = {
  async writeAssets() {
    const importsByFile = new Map<string, string[]>();
    const main = await build({
      ...SCRIPT,
      entryPoints: ['src/cli/main.ts'],
      outfile: 'dist/command.cjs',
      write: false,
      plugins: [settingApart(importsByFile), globalProcess],
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__url' },
      // Its other build declares a `require` of its own.
      alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
      banner: { js: '(function(require,__filename,__dirname,__url){' },
      footer: { js: '})' },
    });
    for (const { path, text } of main.outputFiles) writeFileSync(path, inAscii(text));
    const packages = [...importsByFile].map(([file, imports]) => {
      const contents = imports.sort().map((path) => `exports['${path}'] = require('${path}');`);
      return build({ ...SCRIPT, stdin: { contents: contents.join(''), resolveDir: '.' }, outfile: `dist/${file}` });
    });
    await build({ ...BUILD_OPTIONS, entryPoints: ['src/cli/start.ts'], outfile: 'dist/cli.js', format: 'esm' });
    return [main, ...(await Promise.all(packages))].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  },
};

/** Requiring the module would read every property of `process`, which opens the standard input and loads more of Node. */
const globalProcess: Plugin = {
  name: 'global-process',
  setup(build) {
    build.onResolve({ filter: /^node:process$/ }, ({ path }) => ({ path, namespace: 'global' }));
    build.onLoad({ filter: /./, namespace: 'global' }, () => ({ contents: 'module.exports = process;' }));
  },
};

function settingApart(importsByFile: Map<string, string[]>): Plugin {
  return {
    name: 'set-apart',
    setup(build) {
      build.onResolve({ filter: SET_APART }, ({ path }) => ({ path, namespace: 'apart' }));
      build.onResolve({ filter: /./, namespace: 'apart' }, ({ path }) => ({ path, external: true }));
      build.onLoad({ filter: /./, namespace: 'apart' }, ({ path }) => {
        const file = `${SET_APART.exec(path)?.[1]?.replace('@', '').replace('/', '-')}.cjs`;
        append(importsByFile, file, path);
        return { contents: `module.exports = require('./${file}')['${path}'];` };
      });
    },
  };
}

/** ASCII needs no decoding. esbuild has escaped everything but regular expressions. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
