import { mkdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { action } from './action.ts';
import { command } from './command.ts';
import { frameworks } from './frameworks.ts';
import { copyGrammars } from './grammars.ts';
import { model } from './model.ts';
import { writeNotices } from './notices.ts';
import { BUILD_OPTIONS } from './part.ts';
import { reading } from './reading.ts';
import { rules } from './rules.ts';

const parts = [frameworks, rules, model, reading, action, command];

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');

const { metafile } = await build({
  ...BUILD_OPTIONS,
  entryPoints: Object.assign({}, ...parts.map((part) => part.entryPoints)),
  plugins: parts.flatMap((part) => part.plugins ?? []),
  external: parts.flatMap((part) => part.external ?? []),
  outdir: 'dist',
  // The Action and the workers share code, and each loads only what it runs.
  splitting: true,
  format: 'esm',
  metafile: true,
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
});

const copied = copyGrammars();
for (const part of parts) copied.push(...((await part.writeAssets?.()) ?? []));
writeNotices([...Object.keys(metafile.inputs), ...copied]);
