import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import { type Language, languageOf } from '../languages/names.ts';
import { parse } from './parse.ts';
import type { Program } from '../languages/program.ts';

/** One version of one file. */
export interface Source {
  path: string;
  language: Language | undefined;
  text: string;
  lines: string[];
  /** Parsed on first use. Undefined where there is no grammar, or the parse failed. */
  readonly program: Program | undefined;
}

/** Its parser must be loaded before `program` is read. With `asText`, it has no program. */
export function sourceOf(path: string, text: string, asText = false): Source {
  let lines: string[] | undefined;
  let parsed: { program?: Program; error?: unknown } | undefined = asText ? {} : undefined;
  return {
    path,
    text,
    language: languageOf(path, text),
    get lines() {
      return (lines ??= text.split('\n'));
    },
    get program() {
      try {
        parsed ??= { program: parse(path, text) };
      } catch (error) {
        parsed = { error };
      }
      if (parsed.error) throw parsed.error;
      return parsed.program;
    },
  };
}

const startsOf = memo((source: Source): number[] => {
  let offset = 0;
  return source.lines.map((line) => (offset += line.length + 1) - line.length - 1);
});

export function offsetOfLine(source: Source, line: number): number {
  return startsOf(source)[line - 1] ?? source.text.length;
}

export function lineAt(source: Source, offset: number): number {
  return countWhile(startsOf(source), (start) => start <= offset);
}
