import { type Lexicon, type Range, blank } from '../languages/definition.ts';

export function withoutComments(
  text: string,
  { comment, string }: Lexicon,
  spell = (literal: string) => literal,
): string {
  const tokens = new RegExp(`(${comment.source})|${string.source}`, 'g');
  return text.replace(tokens, (token, isComment?: string) => (isComment === undefined ? spell(token) : blank(token)));
}

/** The text with its comments blank, and its strings as quotes around underscores. */
export function outlineOf(text: string, lexicon: Lexicon): string {
  return withoutComments(text, lexicon, (literal) => `"${'_'.repeat(literal.length - 2)}"`);
}

const OPENING = '([{';
const CLOSING = ')]}';
/** What cannot start a statement. */
const CONTINUES = /[-+*/%.,:;?=|&<>)\]}{]|(?:else|catch|finally|where|extends|implements|as|by|get|set)\b/y;
const ANNOTATION = /^\s*(?:@[\w.:]+(?:\([^]*\))?\s*)+$/;

/** Cuts an outline into statements and declarations by its brackets and line ends, with no grammar. */
export class Statements {
  /** For each opening bracket, where it is closed. */
  private readonly closers = new Map<number, number>();

  constructor(
    private readonly outline: string,
    private readonly endsAtNewline: boolean,
  ) {
    const open: number[] = [];
    for (const { 0: bracket, index } of outline.matchAll(/[()[\]{}]/g)) {
      if (OPENING.includes(bracket)) {
        open.push(index);
        continue;
      }
      const wanted = OPENING[CLOSING.indexOf(bracket)];
      // A brace closes whatever was left open inside its block.
      while (bracket === '}' && open.length > 0 && outline[open.at(-1) ?? 0] !== wanted) open.pop();
      if (outline[open.at(-1) ?? -1] === wanted) this.closers.set(open.pop() ?? 0, index);
    }
  }

  within({ start, end }: Range): Range[] {
    const found: Range[] = [];
    for (let first = this.skipSpace(start); first < end;) {
      const last = this.endOf(first, end);
      found.push({ start: first, end: last });
      first = this.skipSpace(last);
    }
    return found;
  }

  /** The insides of the outermost braces. */
  blocksOf({ start, end }: Range): Range[] {
    const blocks: Range[] = [];
    for (let at = start; at < end; at++) {
      const closer = this.outline[at] === '{' ? this.closers.get(at) : undefined;
      if (closer === undefined || closer >= end) continue;
      blocks.push({ start: at + 1, end: closer });
      at = closer;
    }
    return blocks;
  }

  private skipSpace(from: number): number {
    let at = from;
    while (at < this.outline.length && this.outline.charCodeAt(at) <= 32) at++;
    return at;
  }

  private indentAt(offset: number): number {
    const lineStart = this.outline.lastIndexOf('\n', offset) + 1;
    return this.skipSpace(lineStart) - lineStart;
  }

  private endOf(first: number, limit: number): number {
    const { outline } = this;
    for (let at = first; ;) {
      const end = (this.closers.get(at) ?? at) + 1;
      const next = this.skipSpace(end);
      if (next >= limit) return Math.min(end, limit);
      const last = outline.charAt(end - 1);
      const endsLine = next > end && outline.slice(end, next).includes('\n');
      CONTINUES.lastIndex = next;
      const mayEnd = last === ';' ? !outline.startsWith('else', next) : endsLine && !CONTINUES.test(outline);
      if (mayEnd && (last === ';' || (last === '}' && !/^do\b/.test(outline.slice(first, first + 3))))) return end;
      if (mayEnd && this.endsAtNewline && /[\w)\]}">?!]/.test(last)) {
        if (this.indentAt(next) <= this.indentAt(first) && !ANNOTATION.test(outline.slice(first, end))) return end;
      }
      at = next;
    }
  }
}
