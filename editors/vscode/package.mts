// Writes open-code-review.vsix beside this file. The root's packages must be installed too.
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { writeNotices } from '../../scripts/bundle/notices.ts';

const here = process.cwd();
const stage = mkdtempSync(join(tmpdir(), 'ocr-vsix-'));
try {
  for (const file of ['package.json', 'README.md', '../../LICENSE']) cpSync(file, join(stage, basename(file)));
  const { metafile } = await build({
    entryPoints: ['extension.ts'],
    outdir: join(stage, 'dist'),
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
    metafile: true,
  });
  process.chdir(stage);
  writeNotices(Object.keys(metafile.inputs).map((path) => resolve(here, path)));
  const packagePath = join(here, 'open-code-review.vsix');
  await createVSIX({ cwd: stage, packagePath, dependencies: false, allowMissingRepository: true });
} finally {
  process.chdir(here);
  rmSync(stage, { recursive: true });
}
