import type { ChangedFile } from '../change/types.ts';
import { countWhile } from '../core/order.ts';
import { memo } from '../core/memo.ts';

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
