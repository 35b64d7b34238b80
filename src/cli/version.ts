import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { assetPath } from '../assets.ts';
import { git } from '../change/git.ts';
import { VERSION } from '../core/version.ts';
import { modelVersions } from '../llm/versions.ts';
import { builtInPolicy } from '../policy/load.ts';

/** Everything that shapes a review's findings, but for the policy and the weights, which each report names. */
export async function versionText(): Promise<string> {
  const { engine, prompts } = modelVersions();
  const { rules, hash } = builtInPolicy();
  const shipped = (await readdir(assetPath('grammars'))).map((file) => basename(file, '.wasm').replace('_', '-'));
  const grammars = Object.entries(manifest.devDependencies).flatMap(([name, version]) => {
    const grammar = /tree-sitter-([\w-]+)$/.exec(name)?.[1] ?? '';
    return shipped.includes(grammar) ? [`${grammar} ${version}`] : [];
  });
  return [
    `open-code-review ${VERSION}`,
    `node      ${process.versions.node} (${process.platform} ${process.arch})`,
    `git       ${(await git({ root: '.' }, ['version']).catch(() => 'not found')).replace('git version ', '')}`,
    `engine    ${engine}`,
    `parser    web-tree-sitter ${manifest.devDependencies['web-tree-sitter']}`,
    `grammars  ${grammars.sort().join(', ')}`,
    `prompts   ${prompts.join(', ')}`,
    `rules     ${rules.length} built in, ${hash}`,
  ].join('\n');
}
