import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { shortHash } from '../core/hash.ts';
import { compareText } from '../core/order.ts';
import { MARKS, type MaskedFiles } from './code.ts';
import type { Place } from './job.ts';
import { type Passage, type Row, sizeOf } from './passages.ts';

/** What the model reads in one request. */
export type Unit = Passage[];

/** Fewer rows than this are not worth reading apart from their neighbours. */
const SMALLEST_PART = 20;

export function sizeOfUnit(unit: Unit): number {
  return unit.reduce((sum, { file, rows }) => sum + file.path.length + sizeOf(rows), 0);
}

/** Riskiest first, and among equals the shorter, so that a budget covers more of them. */
export function pack(passages: Passage[], most: number): Unit[] {
  const sorted = passages.toSorted((a, b) => compareText(a.file.path, b.file.path));
  return divide(sorted, most)
    .map((unit) => ({ unit, risk: Math.max(...unit.map(({ risk }) => risk)), size: sizeOfUnit(unit) }))
    .sort((a, b) => b.risk - a.risk || a.size - b.size)
    .map(({ unit }) => unit);
}

/**
 * Cuts in two until each part fits: between folders before files, and between files before functions. Where to cut
 * depends on the two neighbours alone, so a push that alters one passage leaves most other units as they were.
 */
function divide(passages: Passage[], most: number): Unit[] {
  const cutRanks = passages.map((passage, at) => cutRankOf(passages[at - 1], passage));
  const between = (start: number, end: number): Unit[] => {
    const unit = passages.slice(start, end);
    if (unit.length === 1 || sizeOfUnit(unit) <= most) return [unit];
    let cut = start + 1;
    for (let at = cut; at < end; at++) if ((cutRanks[at] as string) < (cutRanks[cut] as string)) cut = at;
    return [...between(start, cut), ...between(cut, end)];
  };
  return passages.length > 0 ? between(0, passages.length) : [];
}

/** The lowest is cut first. */
function cutRankOf(left: Passage | undefined, { file, rows }: Passage): string {
  const [mine, theirs] = [file.path.split('/'), left?.file.path.split('/') ?? []];
  const shared = left?.file === file ? mine.length : mine.findIndex((name, at) => name !== theirs[at]);
  const start = left?.file === file ? rows.slice(0, 3).map(({ text }) => text) : [];
  return String(shared).padStart(4, '0') + shortHash(file.path, ...start);
}

/** Smaller units with the same lines, for a window that turned out too small. Undefined when it cannot be done. */
export function halve(unit: Unit): Unit[] | undefined {
  if (unit.length > 1) return divide(unit, sizeOfUnit(unit) / 2);
  const [passage] = unit as [Passage];
  const middle = passage.rows.length >> 1;
  if (middle < SMALLEST_PART) return undefined;
  return [passage.rows.slice(0, middle), passage.rows.slice(middle)]
    .filter((rows) => rows.some(({ hunk }) => hunk))
    .map((rows) => [{ ...passage, rows }]);
}

export function filesOf(unit: Unit): ChangedFile[] {
  return [...new Set(unit.map(({ file }) => file))];
}

/** The first changed line of each hunk in it. */
export function placesOf(unit: Unit): Place[] {
  return unit.flatMap(({ file, rows }) =>
    [...groupBy(rows, ({ hunk }) => hunk)].flatMap(([hunk, [row]]) =>
      hunk && row ? [{ file, hunk, line: Math.max(1, row.newLine) }] : [],
    ),
  );
}

/** The number that a row has in a prompt. */
export type Numbering = (row: Row) => number;

/** Every line of code starts with a number or a mark, so none can pass for a part of the prompt. */
export function render(unit: Unit, files: MaskedFiles, numberOf: Numbering): string {
  const lines: string[] = [];
  for (const [file, passages] of groupBy(unit, (passage) => passage.file)) {
    const from = file.oldPath === null ? ' (new)' : file.oldPath !== file.path ? ` (was ${file.oldPath})` : '';
    lines.push(`${lines.length > 0 ? '\n' : ''}File: ${files.path(file.path + from)}`);
    let previous: Row | undefined;
    for (const row of passages.flatMap(({ rows }) => rows)) {
      // Parts of one long function each bring its first line.
      if (previous && row.index <= previous.index) continue;
      if (previous && (row.index > previous.index + 1 || row.newLine > previous.newLine + 1)) lines.push('...');
      const number = row.kind === 'removed' ? '' : numberOf(row);
      if (row.text.trim() !== '') lines.push(`${number} ${MARKS[row.kind]} ${row.text.trimEnd()}`);
      previous = row;
    }
  }
  return `${lines.join('\n')}\n`;
}
