import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { BundlePart } from './part.ts';

export const reading: BundlePart = {
  writeAssets() {
    writeFileSync('dist/exam.json', `${JSON.stringify(parse(readFileSync('exam/pairs.yaml', 'utf8')), null, 2)}\n`);
    return [];
  },
};
