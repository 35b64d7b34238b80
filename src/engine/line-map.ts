import type { ChangedFile } from '../change/types.ts';
import { countWhile } from '../core/order.ts';

/** How the lines of a file's two sides correspond. */
export class LineMap {
  /** Each changed line, to the number of its hunk. */
  readonly added = new Map<number, number>();
  readonly removed = new Map<number, number>();
  private readonly addedLines: number[];
  private readonly keptBeforeRemoved: number[];

  constructor(file: ChangedFile) {
    for (const [index, hunk] of file.hunks.entries()) {
      for (const { kind, oldLine, newLine } of hunk.lines) {
        if (kind === 'added') this.added.set(newLine, index);
        if (kind === 'removed') this.removed.set(oldLine, index);
      }
    }
    this.addedLines = [...this.added.keys()];
    this.keptBeforeRemoved = [...this.removed.keys()].map((line, index) => line - index - 1);
  }

  /** Undefined for an added line. */
  baseLineOf(line: number): number | undefined {
    if (this.added.has(line)) return undefined;
    const kept = line - countWhile(this.addedLines, (added) => added < line);
    return kept + countWhile(this.keptBeforeRemoved, (before) => before < kept);
  }
}
