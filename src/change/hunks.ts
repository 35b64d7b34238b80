import { structuredPatch } from 'diff';
import parseDiff from 'parse-diff';
import { cleanText, linesOf, withLineFeeds } from './text.ts';
import type { ChangedFile, DiffLine, Hunk } from './types.ts';

const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed' };
const CONTEXT = 3;
/** Finding the shortest edit costs its length squared. */
const LONGEST_EDIT = 1000;

/** Numbers lines that start with `+`, `-` or a space, from the first line that each side has or would have. */
function hunkOf(oldFirst: number, newFirst: number, marked: string[]): Hunk {
  let [oldLine, newLine] = [oldFirst, newFirst];
  const lines: DiffLine[] = [];
  for (const line of marked) {
    // "\ No newline at end of file" is no line of the file.
    if (line.startsWith('\\')) continue;
    const kind = KINDS[line.charAt(0)] ?? 'context';
    const isFirst = (kind === 'added' ? newLine : oldLine) === 1;
    lines.push({ kind, text: isFirst ? cleanText(line.slice(1)) : line.slice(1), oldLine, newLine });
    if (kind !== 'added') oldLine++;
    if (kind !== 'removed') newLine++;
  }
  const [oldLines, newLines] = [oldLine - oldFirst, newLine - newFirst];
  // As in a hunk's header, an empty side starts at the line before.
  return {
    oldStart: oldLines > 0 ? oldFirst : oldFirst - 1,
    oldLines,
    newStart: newLines > 0 ? newFirst : newFirst - 1,
    newLines,
    lines,
  };
}

/** The hunks in one file's part of a unified diff. */
export function readHunks(section: string): Hunk[] {
  return (parseDiff(section)[0]?.chunks ?? []).map((chunk) =>
    hunkOf(
      chunk.oldStart + (chunk.oldLines === 0 ? 1 : 0),
      chunk.newStart + (chunk.newLines === 0 ? 1 : 0),
      chunk.changes.map((change) => change.content),
    ),
  );
}

export function hunksBetween(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const patch =
    before &&
    after &&
    structuredPatch('', '', before, after, '', '', { context: CONTEXT, maxEditLength: LONGEST_EDIT });
  if (patch) return patch.hunks.map((hunk) => hunkOf(hunk.oldStart, hunk.newStart, hunk.lines));
  return [replacement(linesOf(before), linesOf(after))];
}

/** One hunk that replaces everything between the common start and the common end. */
function replacement(before: string[], after: string[]): Hunk {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  const first = Math.max(0, start - CONTEXT);
  const mark = (sign: string, lines: string[], from: number, to: number): string[] =>
    lines.slice(from, to).map((line) => sign + line);
  return hunkOf(first + 1, first + 1, [
    ...mark(' ', after, first, start),
    ...mark('-', before, start, before.length - end),
    ...mark('+', after, start, after.length - end),
    ...mark(' ', after, after.length - end, after.length - end + CONTEXT),
  ]);
}

/** A changed file from its two texts, such as a commit's and an editor's. Null stands for an absent side. */
export function fileFromTexts(path: string, oldText: string | null, newText: string | null): ChangedFile {
  const [before = null, after = null] = [oldText, newText].map((text) => text && withLineFeeds(cleanText(text)));
  return {
    path,
    oldPath: before === null ? null : path,
    status: before === null ? 'added' : after === null ? 'deleted' : 'modified',
    hunks: hunksBetween(before ?? '', after ?? ''),
    before,
    after,
    partial: false,
  };
}
