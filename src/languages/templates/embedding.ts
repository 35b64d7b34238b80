import { type Edit, type Range, applyEdits, blank } from '../definition.ts';
import type { ProgramLanguage } from '../list.ts';

/** An expression that a template prints without escaping. */
export interface Output extends Range {
  /** The template language escapes nothing, so the author made no choice. */
  byDefault?: boolean;
  /** It is printed once the component's script has run, wherever that stands. */
  deferred?: boolean;
}

/** All the code in one language that a document holds. */
export interface Embedding {
  language: ProgramLanguage;
  /** Where the language's usual parser is not the one. */
  parser?: string;
  /** What a parser reads, at the document's offsets. */
  code: string;
  /** The parts of the document that are this code. */
  ranges: Range[];
  outputs: Output[];
  /** Only the template's own expressions, respelt as `language`. That language's rules do not read them. */
  isTranslated?: boolean;
  /** It is the file's own program, as a component's script is what importing the file gives. */
  isMain?: boolean;
}

/** Collects one language's parts of a document. */
export class Collector {
  private readonly edits: Edit[] = [];
  private readonly ranges: Range[] = [];
  private readonly outputs: Output[] = [];

  constructor(private readonly text: string) {}

  /** `code` stands for the range's text, and is as long. */
  keep(range: Range, code = this.text.slice(range.start, range.end)): void {
    this.ranges.push(range);
    this.write(range.start, code);
  }

  /** Overwrites markup with what joins the parts into a program. */
  write(start: number, text: string): void {
    this.edits.push({ start, text });
  }

  /** An expression as a statement of its own. It needs two characters of markup before it, and one after. */
  expression(range: Range, output?: Omit<Output, keyof Range>, code?: string): void {
    if (!/\S/.test(this.text.slice(range.start, range.end))) return;
    this.write(range.start - 2, ';(');
    this.keep(range, code);
    this.write(range.end, ')');
    if (output) this.print({ ...range, ...output });
  }

  print(output: Output): void {
    this.outputs.push(output);
  }

  /** Nothing where the document holds no such code. */
  finish(language: ProgramLanguage, rest: Partial<Embedding> = {}): Embedding[] {
    const { text, edits, ranges, outputs } = this;
    if (ranges.length === 0) return [];
    return [{ language, code: applyEdits(blank(text), edits), ranges, outputs, ...rest }];
  }
}

export interface Tag extends Range {
  opening: string;
  /** What stands between the delimiters. */
  inside: Range;
  code: string;
}

/** In one pass, however many are left open. `closingOf` gives the delimiter that ends a tag. */
export function tagsIn(text: string, opening: RegExp, closingOf: (opening: string) => string | RegExp): Tag[] {
  const tags: Tag[] = [];
  const unclosed = new Set<string>();
  const search = new RegExp(opening.source, `${opening.flags}g`);
  for (let match = search.exec(text); match; match = search.exec(text)) {
    const closing = closingOf(match[0]);
    const source = typeof closing === 'string' ? closing.replace(/[^\w\s]/g, '\\$&') : closing.source;
    if (unclosed.has(source)) continue;
    const start = search.lastIndex;
    const closer = Object.assign(new RegExp(source, 'gi'), { lastIndex: start }).exec(text);
    if (!closer) {
      unclosed.add(source);
      continue;
    }
    const end = (search.lastIndex = closer.index + closer[0].length);
    const inside = { start, end: closer.index };
    tags.push({ start: match.index, end, opening: match[0], inside, code: text.slice(start, inside.end) });
  }
  return tags;
}

/** Where the bracket at `start` is closed. Strings are passed over. */
export function closerOf(text: string, start: number): number | undefined {
  let depth = 0;
  const tokens = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[()[\]{}]/g;
  for (const { 0: token, index } of text.slice(start).matchAll(tokens)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token) && --depth === 0) return start + index;
  }
  return undefined;
}

export function blankOut(text: string, ranges: Range[]): string {
  return applyEdits(
    text,
    ranges.map(({ start, end }) => ({ start, text: blank(text.slice(start, end)) })),
  );
}
