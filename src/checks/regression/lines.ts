import type { ChangedFile, DiffLine } from '../../change/types.ts';
import { languageOf } from '../../languages/names.ts';
import { roleOf } from '../../change/role.ts';
import { countWhile } from '../../core/order.ts';
import { memo } from '../../core/memo.ts';

/** Adjacent changed lines. Each range leaves out its end. */
export interface Run {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

export const runsOf = memo((file: ChangedFile): Run[] => {
  const runs: Run[] = [];
  for (const { kind, oldLine, newLine } of file.hunks.flatMap((hunk) => hunk.lines)) {
    if (kind === 'context') continue;
    let run = runs.at(-1);
    if (run?.oldEnd !== oldLine || run.newEnd !== newLine) {
      runs.push((run = { oldStart: oldLine, oldEnd: oldLine, newStart: newLine, newEnd: newLine }));
    }
    run[kind === 'added' ? 'newEnd' : 'oldEnd']++;
  }
  return runs;
});

/** Where a line of the base stands in the head, or what took its place. */
export function headLineOf(runs: Run[], oldLine: number): { line: number; changed: boolean } {
  const run = runs[countWhile(runs, ({ oldStart }) => oldStart <= oldLine) - 1];
  if (!run) return { line: oldLine, changed: false };
  if (oldLine >= run.oldEnd) return { line: run.newEnd + oldLine - run.oldEnd, changed: false };
  return {
    line: Math.max(run.newStart, Math.min(run.newStart + oldLine - run.oldStart, run.newEnd - 1)),
    changed: true,
  };
}

export interface ChangedLine extends DiffLine {
  path: string;
}

const MOST_LINES_A_WORD = 200;

/** The added and removed lines of code in a whole change, without tests, comments and blank lines. */
export const changedLinesOf = memo((files: readonly ChangedFile[]): ChangedLine[] =>
  files
    .filter(({ path }) => roleOf(path) === 'source' && languageOf(path))
    .flatMap(({ path, hunks }) =>
      hunks
        .flatMap((hunk) => hunk.lines)
        .filter(({ kind, text }) => kind !== 'context' && !/^\s*(\/\/|#|\/\*|\* |$)/.test(text))
        .map((line) => ({ ...line, path })),
    ),
);

export const changedLinesByWord = memo((files: readonly ChangedFile[]): Map<string, ChangedLine[]> => {
  const index = new Map<string, ChangedLine[]>();
  for (const line of changedLinesOf(files)) {
    for (const word of new Set(line.text.match(/\w+/g))) {
      const key = `${line.kind} ${word}`;
      const lines = index.get(key) ?? [];
      if (lines.length < MOST_LINES_A_WORD) lines.push(line);
      index.set(key, lines);
    }
  }
  return index;
});
