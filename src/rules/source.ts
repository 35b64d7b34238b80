import { memo } from '../core/memo.ts';
import { languageOf } from '../syntax/languages.ts';
import { parse } from '../syntax/parse.ts';
import type { Program } from '../syntax/program.ts';
import type { Source } from './tool.ts';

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

/** How many items at the start of a sorted list pass the test. */
export function countWhile<T>(sorted: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}
