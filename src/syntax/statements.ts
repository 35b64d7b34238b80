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
const ANNOTATION = /@[\w.:]+/y;

/** For each opening bracket of an outline, where it is closed, and the brackets that have no partner. */
export function matchBrackets(outline: string): { closers: Map<number, number>; strays: number[] } {
  const closers = new Map<number, number>();
  const [open, strays]: [number[], number[]] = [[], []];
  for (const { 0: bracket, index } of outline.matchAll(/[()[\]{}]/g)) {
    if (OPENING.includes(bracket)) {
      open.push(index);
      continue;
    }
    const wanted = OPENING[CLOSING.indexOf(bracket)];
    // A brace closes whatever was left open inside its block.
    while (bracket === '}' && open.length > 0 && outline[open.at(-1) ?? 0] !== wanted) strays.push(open.pop() ?? 0);
    if (outline[open.at(-1) ?? -1] === wanted) closers.set(open.pop() ?? 0, index);
    else strays.push(index);
  }
  return { closers, strays: strays.concat(open) };
}

/** Cuts an outline into statements and declarations by its brackets and line ends, with no grammar. */
export class Statements {
  private readonly closers: Map<number, number>;

  constructor(
    private readonly outline: string,
    private readonly endsAtNewline: boolean,
  ) {
    this.closers = matchBrackets(outline).closers;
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

  private endOfAnnotations(first: number): number {
    for (let end = first; ;) {
      ANNOTATION.lastIndex = this.skipSpace(end);
      if (!ANNOTATION.test(this.outline)) return end;
      const { lastIndex } = ANNOTATION;
      end = this.outline[lastIndex] === '(' ? (this.closers.get(lastIndex) ?? lastIndex) + 1 : lastIndex;
    }
  }

  private endOf(first: number, limit: number): number {
    const { outline } = this;
    const annotated = this.endOfAnnotations(first);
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
        if (this.indentAt(next) <= this.indentAt(first) && end > annotated) return end;
      }
      at = next;
    }
  }
}
