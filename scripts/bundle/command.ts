import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { BUILD_OPTIONS, type BundlePart } from './part.ts';

/** The command is one script, so that src/cli/start.ts can keep its bytecode. A module still runs only once it is used. */
export const command: BundlePart = {
  async writeAssets() {
    const start = build({ ...BUILD_OPTIONS, entryPoints: ['src/cli/start.ts'], outfile: 'dist/cli.js', format: 'esm' });
    const { outputFiles, metafile } = await build({
      ...BUILD_OPTIONS,
      entryPoints: ['src/cli/main.ts'],
      outfile: 'dist/command.cjs',
      format: 'cjs',
      write: false,
      metafile: true,
      supported: { 'dynamic-import': false },
      define: { 'import.meta.url': '__url' },
      // Its other build declares a `require` of its own.
      alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
      banner: { js: '(function(require,__filename,__dirname,__url){"use strict";' },
      footer: { js: '})' },
    });
    for (const { path, text } of outputFiles) writeFileSync(path, inAscii(text));
    await start;
    return Object.keys(metafile.inputs);
  },
};

/** ASCII needs no decoding. esbuild has escaped everything but regular expressions. */
function inAscii(code: string): string {
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
