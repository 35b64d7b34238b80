import { headLineOf, runsOf } from '../change/lines.ts';
import type { FileRole } from '../change/role.ts';
import { countLines } from '../change/text.ts';
import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import type { Source } from '../syntax/source.ts';

/** A changed file with both of its versions. An absent one is empty. */
export interface OpenFile {
  file: ChangedFile;
  role: FileRole;
  before: Source;
  after: Source;
  /** Its grammar is loaded, and it is within the limits on parsing. */
  parsed: boolean;
}

export type Place = Pick<WalkthroughItem, 'file' | 'line' | 'deleted'>;

export function headPlace({ file }: OpenFile, line: number): Place {
  return { file: file.path, line };
}

/** Where a line of the base stood. */
export function basePlace({ file }: OpenFile, line: number): Place {
  if (file.status === 'deleted') return { file: file.path, line, deleted: true };
  const last = file.partial ? Infinity : countLines(file.after ?? '');
  return { file: file.path, line: Math.max(1, Math.min(headLineOf(runsOf(file), line).line, last)) };
}

export function firstChange(open: OpenFile): Place {
  const [run] = runsOf(open.file);
  return run && run.newEnd > run.newStart ? headPlace(open, run.newStart) : basePlace(open, run?.oldStart ?? 1);
}

/** The items that share a key, in order. No group is empty. */
export function groupsOf<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  return [...groupBy(items, keyOf).values()] as [Item, ...Item[]][];
}

export function lineCounts({ file }: OpenFile): { added: number; removed: number } {
  const runs = runsOf(file);
  return {
    added: runs.reduce((sum, { newStart, newEnd }) => sum + newEnd - newStart, 0),
    removed: runs.reduce((sum, { oldStart, oldEnd }) => sum + oldEnd - oldStart, 0),
  };
}

/** Source code whose two versions are known in full. */
export function isWholeSource({ role, parsed, file }: OpenFile): boolean {
  return role === 'source' && parsed && !file.partial;
}

export function isComment(line: string): boolean {
  return /^\s*(\/\/|\/?\*|#(?!\[))/.test(line);
}
