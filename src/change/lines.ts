import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { ChangedFile } from './types.ts';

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

/** How the lines of a file's two sides correspond. */
export class LineMap {
  /** Each changed line, to the number of its hunk. */
  readonly added = new Map<number, number>();
  readonly removed = new Map<number, number>();

  constructor(private readonly file: ChangedFile) {
    for (const [index, hunk] of file.hunks.entries()) {
      for (const { kind, oldLine, newLine } of hunk.lines) {
        if (kind === 'added') this.added.set(newLine, index);
        if (kind === 'removed') this.removed.set(oldLine, index);
      }
    }
  }

  /** Undefined for an added line. */
  baseLineOf(line: number): number | undefined {
    const runs = runsOf(this.file);
    const run = runs[countWhile(runs, ({ newStart }) => newStart <= line) - 1];
    if (!run) return line;
    return line < run.newEnd ? undefined : run.oldEnd + line - run.newEnd;
  }
}
