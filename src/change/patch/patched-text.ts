import { linesOf } from '../text.ts';
import type { Hunk } from '../types.ts';

/** Undefined is a line that no hunk has shown yet. */
interface Line {
  text?: string;
}

function textOf(lines: Line[]): string {
  return lines.map((line) => `${line.text ?? ''}\n`).join('');
}

/**
 * A file as far as it is known, before and after a series of patches. Both sides share the lines that stay, so what a
 * later hunk shows of them is learnt for both.
 */
export class PatchedText {
  private readonly first: Line[];
  private last: Line[];
  readonly partial: boolean;

  /** Undefined when the file's text is not available. */
  constructor(text: string | undefined) {
    this.partial = text === undefined;
    this.first = linesOf(text ?? '').map((line) => ({ text: line }));
    this.last = [...this.first];
  }

  get before(): string {
    return textOf(this.first);
  }

  get after(): string {
    return textOf(this.last);
  }

  /** False when the hunks do not fit the file. */
  apply(hunks: Hunk[]): boolean {
    const result: Line[] = [];
    let taken = 0;
    for (const { kind, text, oldLine } of hunks.flatMap((hunk) => hunk.lines)) {
      if (oldLine <= taken || !this.reach(kind === 'added' ? oldLine - 1 : oldLine)) return false;
      while (taken < oldLine - 1) result.push(this.last[taken++] as Line);
      const line = kind === 'added' ? { text } : (this.last[taken++] as Line);
      if ((line.text ??= text) !== text) return false;
      if (kind !== 'removed') result.push(line);
    }
    this.last = result.concat(this.last.slice(taken));
    return true;
  }

  private reach(length: number): boolean {
    while (this.partial && this.last.length < length) {
      const unseen = {};
      this.first.push(unseen);
      this.last.push(unseen);
    }
    return this.last.length >= length;
  }
}
