import type { Grammar } from './shapes/index.ts';

/** Enough of a language to find its brackets and statements without its grammar. */
export interface Lexicon {
  /** Comments, and whatever else holds no code. */
  comment: RegExp;
  string: RegExp;
  /** What ends a statement. Absent where blocks have no braces, which leaves recovery to the parser. */
  statements?: 'semicolon' | 'newline';
}

/** What the parser needs to know of a language. */
export interface Definition {
  /** Without dots. The first is the usual one. */
  extensions: string[];
  /** In the first line of a script that has no extension. */
  interpreter?: RegExp;
  /** Each tree-sitter-NAME.wasm by its name, with the package that holds it. */
  parsers: Record<string, string>;
  /** Picks one of several parsers. By default it is the first. */
  parserFor?(path: string, text: string): string | undefined;
  grammar: Grammar;
  /** Places where a rule's `ast` pattern might stand, with `@` for the pattern. */
  patternContexts: string[];
  /** What must stand before any code. */
  opening?: string;
  /** Absent where nothing short of the grammar can tell strings from code. */
  lexicon?: Lexicon;
  /**
   * Rewrites syntax that the parser lacks into syntax that it knows, for a file that has errors. Every character keeps
   * its offset. `outline` is the text with its comments and the insides of its strings blank.
   */
  respell?(outline: string, text: string): Edit[];
  /** Text that the parser misreads without any error, so that the file is respelt all the same. */
  misread?: RegExp;
  /** Single characters that the parser is given as spaces, and that the lowering reads from the text. */
  hidden?: RegExp;
  /** Runs of comments that would take the parser quadratic time, and so are kept from it. */
  slowComments?: RegExp;
}

export interface Range {
  start: number;
  end: number;
}

/** Overwrites text with as many characters. */
export interface Edit {
  start: number;
  text: string;
  /** The code that it overwrites is never read. */
  dropsCode?: boolean;
}

/** As many spaces, with the line ends kept. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** An edit for each match. What `replace` gives is padded with spaces, and by default the match is blanked. */
export function editsAt(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string = () => ''): Edit[] {
  return [...text.matchAll(pattern)].map((match) => {
    const written = replace(match);
    return { start: match.index, text: written + blank(match[0].slice(written.length)) };
  });
}

/** A later edit wins over an earlier one. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  if (edits.length === 0) return text;
  const units = Buffer.from(text, 'utf16le');
  for (const edit of edits) units.write(edit.text, 2 * edit.start, 'utf16le');
  return units.toString('utf16le');
}

export const C_COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
/** On one line, so that a stray quote spoils no more than that. */
export const QUOTED = /"(?<!\\")(?:[^"\\\n]|\\[^])*"|'(?<!\\')(?:[^'\\\n]|\\.)*'/;

export function either(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
