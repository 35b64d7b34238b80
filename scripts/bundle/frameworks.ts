import { mkdirSync, writeFileSync } from 'node:fs';
import { PROGRAM_LANGUAGES } from '../../src/languages/names.ts';
import { frameworkFiles } from '../frameworks.ts';
import type { BundlePart } from './part.ts';

/** One file a language, so that a run reads only what it needs. */
export const frameworks: BundlePart = {
  writeAssets() {
    // The first pattern that fits counts, so a library comes before its language, and that before what all share.
    const generality = ({ imports, languages }: { imports?: string[]; languages: string[] }): number =>
      imports ? 0 : languages.length > 2 ? 2 : 1;
    const all = [...frameworkFiles().values()].sort((a, b) => generality(a) - generality(b));
    mkdirSync('dist/frameworks', { recursive: true });
    for (const language of PROGRAM_LANGUAGES) {
      const own = all.filter(({ languages }) => languages.includes(language));
      const text = JSON.stringify(
        own.map((framework) => ({ ...framework, languages: undefined, examples: undefined })),
      );
      writeFileSync(`dist/frameworks/${language}.json`, text);
    }
    return [];
  },
};
