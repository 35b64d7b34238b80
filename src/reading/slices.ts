import type { ChangedFile, DiffLine, Hunk } from '../change/types.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { languageOf } from '../languages/names.ts';

/** A part of a hunk that is small enough to read in a few seconds. */
export interface Slice {
  file: ChangedFile;
  hunk: Hunk;
  /** Without blank lines, comments and imports. */
  lines: DiffLine[];
}

/** Why a hunk cannot matter. */
export type Idle = 'comments or imports' | 'formatting' | 'moved code';

const SLICE_CHARACTERS = 1100;
export const LINE_CHARACTERS = 200;
/** Fewer equal lines than this can be chance. */
const MOVED_LINES = 3;

const COMMENT = /^(\/\/|\/\*|\*(\s|\/|$)|#(\s|$|#)|--\s|<!--)/;
const IMPORT =
  /^(import[\s{*"']|from \S+ import |(pub )?use [\w\\]+(::|\\)|using [\w.]+;|#include|package [\w.]+;?$|require(_relative)? ['"]|export [{*].* from |\} from ['"]|(const|var|let) [^=]+= require\([^)]*\);?$)/;

export const textsOf = (lines: DiffLine[], kind: DiffLine['kind']): string[] =>
  lines.filter((line) => line.kind === kind).map((line) => line.text);

function isCode({ text }: DiffLine): boolean {
  const start = text.trim().slice(0, LINE_CHARACTERS);
  return start !== '' && !COMMENT.test(start) && !IMPORT.test(start);
}

/** Cuts the hunks of one change, which it must see whole to know moved code from new code. */
export class Slicer {
  private readonly hunkOf = { added: new Map<string, Set<Hunk>>(), removed: new Map<string, Set<Hunk>>() };

  constructor(
    files: ChangedFile[],
    private readonly context = 2,
  ) {
    for (const hunk of files.flatMap((file) => file.hunks)) {
      for (const { kind, text } of hunk.lines) {
        if (kind === 'context') continue;
        const key = withoutLayout(text);
        this.hunkOf[kind].set(key, (this.hunkOf[kind].get(key) ?? new Set()).add(hunk));
      }
    }
  }

  cut(file: ChangedFile, hunk: Hunk): Slice[] | Idle {
    const lines = hunk.lines.filter(isCode);
    const changed = lines.filter((line) => line.kind !== 'context');
    if (changed.length === 0) return 'comments or imports';
    if (isReformatted(file, lines)) return 'formatting';
    if (changed.length >= MOVED_LINES && changed.every((line) => this.isMoved(line, hunk))) return 'moved code';
    return windows(this.nearChanges(lines)).map((window) => ({ file, hunk, lines: window }));
  }

  private isMoved({ kind, text }: DiffLine, hunk: Hunk): boolean {
    const hunks = this.hunkOf[kind === 'added' ? 'removed' : 'added'].get(withoutLayout(text));
    return hunks !== undefined && (hunks.size > 1 || !hunks.has(hunk));
  }

  private nearChanges(lines: DiffLine[]): DiffLine[] {
    const first = lines.findIndex((line) => line.kind !== 'context');
    const last = lines.findLastIndex((line) => line.kind !== 'context');
    return lines.slice(Math.max(0, first - this.context), last + this.context + 1);
  }
}

function isReformatted(file: ChangedFile, lines: DiffLine[]): boolean {
  const side = (without: DiffLine['kind']): string[] =>
    lines.filter((line) => line.kind !== without).map((line) => line.text);
  const [before, after] = [side('added'), side('removed')];
  if (withoutLayout(before.join('')) !== withoutLayout(after.join(''))) return false;
  // In Python, indenting a line moves it into another block.
  const indent = (text = ''): number => text.length - text.trimStart().length;
  const reindented = before.length === after.length && before.some((text, i) => indent(text) !== indent(after[i]));
  return !(reindented && languageOf(file.path) === 'python');
}

/** Pieces of about equal size, each with a change in it. */
function windows(lines: DiffLine[]): DiffLine[][] {
  const size = ({ text }: DiffLine): number => Math.min(text.trim().length, LINE_CHARACTERS) + 2;
  const total = lines.reduce((sum, line) => sum + size(line), 0);
  const each = total / Math.ceil(total / SLICE_CHARACTERS);
  const pieces: DiffLine[][] = [];
  let used = 0;
  for (const line of lines) {
    (pieces[Math.floor(used / each)] ??= []).push(line);
    used += size(line);
  }
  return pieces.filter((piece) => piece.some((line) => line.kind !== 'context'));
}

/** Indentation costs tokens: each level becomes one space. */
export function compact(texts: string[]): string[] {
  const depthOf = (text: string): number => text.length - text.trimStart().length;
  const depths = [...new Set(texts.map(depthOf))].sort((a, b) => a - b);
  return texts.map((text) => ' '.repeat(depths.indexOf(depthOf(text))) + text.trim().slice(0, LINE_CHARACTERS));
}
