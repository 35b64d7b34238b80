import type { ChangedFile, DiffLine, Hunk } from '../change/types.ts';
import { countWhile } from '../core/order.ts';
import type { Node } from '../languages/program.ts';
import type { Code } from './code.ts';
import type { ReviewContext } from './job.ts';
import { type Selection, altersCode, isChanged, riskOf } from './select.ts';
import type { Sizes } from './sizes.ts';
import { addressesModel } from './prompt-injection.ts';

/** One line of a file's whole diff, as the model sees it. */
export interface Row extends DiffLine {
  /** Its position in that diff. */
  index: number;
  /** Set on the changed lines that the model is to read. */
  hunk?: Hunk;
  /** Why the model does not see the line as it is. */
  altered?: 'long' | 'injection';
}

/** Changed lines of one file, with their whole functions. */
export interface Passage {
  file: ChangedFile;
  rows: Row[];
  risk: number;
}

const LINE_CHARACTERS = 1000;
/** For its number and its mark. */
const ROW_OVERHEAD = 8;
const LINES_OUTSIDE_FUNCTIONS = 4;
const DOC_COMMENT_LINES = 12;

export function sizeOf(rows: Row[]): number {
  return rows.reduce((sum, { text }) => sum + text.length + ROW_OVERHEAD, 0);
}

export async function passagesOf(context: ReviewContext, selection: Selection, sizes: Sizes): Promise<Passage[]> {
  const { file } = selection;
  const hunks = new Set<Hunk>();
  // The selection knows a comment only by its first characters. The syntax tree also knows docstrings.
  for (const hunk of selection.hunks) {
    if (altersCode(file, await context.files.diffLines(file, hunk.lines, 'uncommented'))) hunks.add(hunk);
  }
  if (hunks.size === 0) return [];

  const code = await context.files.open(file.path, file.after);
  const rows = await rowsOf(context, file, code, hunks);
  const functions = new Functions(code, file.partial ? 0 : sizes.function);
  const shown = shownRows(rows, code, functions, context.policy.contextLines, sizes);
  const headers = new Map(rows.filter(({ kind }) => kind !== 'removed').map((row) => [row.newLine, row]));
  return split(shown, functions, sizes)
    .filter((piece) => piece.some(({ hunk }) => hunk))
    .map((piece) => {
      // A part of a long function starts with that function's first line.
      const start = (piece[0] as Row).newLine;
      const header = headers.get(functions.longAround(start)?.line ?? 0);
      const all = header && header.newLine < start ? [{ ...header, hunk: undefined }, ...piece] : piece;
      const changed = piece.filter(({ hunk }) => hunk);
      return { file, rows: withoutPromptInjection(all, code), risk: riskOf(file, changed) };
    });
}

/** The whole file as a diff. Of a file that is known only from a patch, just the hunks. */
async function rowsOf({ files }: ReviewContext, file: ChangedFile, code: Code, wanted: Set<Hunk>): Promise<Row[]> {
  const rows: Row[] = [];
  const add = (line: DiffLine, hunk?: Hunk): void => {
    const long = line.text.length > LINE_CHARACTERS;
    const text = long ? `${line.text.slice(0, LINE_CHARACTERS)}…` : line.text;
    rows.push({ ...line, text, index: rows.length, hunk, altered: long ? 'long' : undefined });
  };
  let next = 1;
  const fillUpTo = (end: number): void => {
    for (; next < end && !file.partial; next++) {
      add({ kind: 'context', text: code.lines[next - 1] ?? '', oldLine: 0, newLine: next });
    }
  };
  for (const hunk of file.hunks) {
    fillUpTo(hunk.lines[0]?.newLine ?? 0);
    for (const line of await files.diffLines(file, hunk.lines, 'lines')) {
      add(line, wanted.has(hunk) && isChanged(line) ? hunk : undefined);
      next = line.newLine + (line.kind === 'removed' ? 0 : 1);
    }
  }
  fillUpTo(code.lines.length + (code.lines.at(-1) === '' ? 0 : 1));
  return rows;
}

/** A file's functions: the outermost ones that can be shown whole, and the ones that are too long. */
class Functions {
  private readonly whole: Node[] = [];
  private readonly long: Node[] = [];

  constructor({ program }: Code, longest: number) {
    for (const node of longest > 0 ? (program?.all('function') ?? []) : []) {
      if (node.end - node.start + (node.endLine - node.line) * ROW_OVERHEAD > longest) this.long.push(node);
      else if (node.start >= (this.whole.at(-1)?.end ?? 0)) this.whole.push(node);
    }
  }

  wholeAround(line: number): Node | undefined {
    const node = this.whole[countWhile(this.whole, (each) => each.line <= line) - 1];
    return node && line <= node.endLine ? node : undefined;
  }

  longAround(line: number): Node | undefined {
    return this.long.findLast((node) => node.line <= line && line <= node.endLine);
  }
}

function shownRows(rows: Row[], code: Code, functions: Functions, asked: number | undefined, sizes: Sizes): Row[] {
  const isComment = (line: number): boolean =>
    Boolean(code.lines[line - 1]?.trim()) && !code.uncommented[line - 1]?.trim();
  const ranges: [first: number, last: number][] = [];
  for (const { hunk, kind, text, newLine: line } of rows) {
    if (!hunk || text.trim() === '') continue;
    // A removed line has the number of the line after it, which may be past the end of its function.
    const node = functions.wholeAround(line) ?? (kind === 'removed' ? functions.wholeAround(line - 1) : undefined);
    const long = functions.longAround(line);
    const usual = long || !code.program ? sizes.nearLines : node ? 0 : LINES_OUTSIDE_FUNCTIONS;
    const near = Math.min(asked ?? usual, rows.length);
    let first = node?.line ?? line;
    while (node && first > node.line - DOC_COMMENT_LINES && isComment(first - 1)) first--;
    ranges.push([Math.min(first, line - near), Math.max(node?.endLine ?? line, line + near)]);
  }
  ranges.sort((a, b) => a[0] - b[0]);
  let [at, last] = [0, 0];
  return rows.filter(({ newLine, hunk }) => {
    for (; (ranges[at]?.[0] ?? Infinity) <= newLine; at++) last = Math.max(last, ranges[at]?.[1] ?? 0);
    return newLine <= last || hunk;
  });
}

/** Cuts where rows are left out, and where a unit is full: between functions if it can. */
function split(rows: Row[], functions: Functions, sizes: Sizes): Row[][] {
  const blocks: Row[][] = [];
  let size = 0;
  for (const [at, row] of rows.entries()) {
    const previous = rows[at - 1];
    const node = functions.wholeAround(row.newLine);
    const inside = node && previous && node === functions.wholeAround(previous.newLine);
    const replaces = previous?.kind === 'removed';
    size += sizeOf([row]);
    if ((inside || replaces) && size <= Math.max(sizes.unit, 1.5 * sizes.function)) blocks.at(-1)?.push(row);
    else {
      blocks.push([row]);
      size = sizeOf([row]);
    }
  }

  const pieces: Row[][] = [];
  for (const block of blocks) {
    const piece = pieces.at(-1);
    size += sizeOf(block);
    if (piece && piece.at(-1)?.index === (block[0] as Row).index - 1 && size <= sizes.unit) piece.push(...block);
    else {
      pieces.push(block);
      size = sizeOf(block);
    }
  }
  return pieces;
}

/** Where added text addresses the model, the passage loses its comments, and any other line that does so. */
function withoutPromptInjection(rows: Row[], code: Code): Row[] {
  if (!rows.some(({ kind, text }) => kind === 'added' && addressesModel(text))) return rows;
  return rows.map((row) => {
    if (row.kind === 'removed') return row;
    const text = (code.uncommented[row.newLine - 1] ?? '').slice(0, LINE_CHARACTERS);
    return addressesModel(row.text)
      ? { ...row, text: addressesModel(text) ? '…' : text, altered: 'injection' }
      : { ...row, text };
  });
}
