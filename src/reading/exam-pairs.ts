import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';
import { fileFromTexts } from '../change/hunks.ts';
import type { ChangedFile } from '../change/types.ts';
import { shortHash } from '../core/hash.ts';
import { promptVersion } from '../llm/prompts.ts';

/** An entry of exam/pairs.yaml, which explains the marks in `change`. */
export interface Pair {
  path: string;
  fault: string;
  change: string;
}

let pairs: Pair[] | undefined;

export function examPairs(): Pair[] {
  return (pairs ??= JSON.parse(readFileSync(assetPath('exam.json'), 'utf8')) as Pair[]);
}

/** A result holds for these changes and these prompts. */
export function examVersion(): string {
  return shortHash(promptVersion('read'), JSON.stringify(examPairs()));
}

/** The two changes of a pair, and the lines of the faulty one on which the fault stands. */
export function changesOf({ path, change }: Pair): { faulty: ChangedFile; corrected: ChangedFile; lines: number[] } {
  const marked = change.trimEnd().split('\n');
  const side = (marks: string): string[] => marked.filter((line) => marks.includes(line[0] ?? ' '));
  const text = (marks: string): string => side(marks).reduce((all, line) => `${all}${line.slice(1)}\n`, '');
  return {
    faulty: fileFromTexts(path, text(' -'), text(' +!')),
    corrected: fileFromTexts(path, text(' -'), text(' +=')),
    lines: side(' +!').flatMap((line, at) => (line.startsWith('!') ? [at + 1] : [])),
  };
}
