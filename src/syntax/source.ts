import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import { type Language, languageOf } from '../languages/names.ts';
import { applyEdits, blank } from '../languages/definition.ts';
import { type Embedding, embeddingsOf } from '../languages/templates/index.ts';
import { parse, parseEmbedded } from './parse.ts';
import type { Program } from '../languages/program.ts';

/** One version of one file. */
export interface Source {
  path: string;
  language: Language | undefined;
  text: string;
  lines: string[];
  /** Parsed on first use. Undefined where there is no grammar, or the parse failed. */
  readonly program: Program | undefined;
  /** For one of `regionsOf` a document, that document. */
  document?: Source;
  /** It is not to be parsed. */
  asText?: boolean;
}

/** Its parser must be loaded before `program` is read. With `asText`, it has no program. */
export function sourceOf(path: string, text: string, asText = false): Source {
  return lazySource({ path, text, language: languageOf(path, text), asText }, () =>
    asText ? undefined : parse(path, text),
  );
}

function lazySource(fields: Omit<Source, 'lines' | 'program'>, read: () => Program | undefined): Source {
  let lines: string[] | undefined;
  let parsed: { program?: Program; error?: unknown } | undefined;
  return {
    ...fields,
    get lines() {
      return (lines ??= fields.text.split('\n'));
    },
    get program() {
      try {
        parsed ??= { program: read() };
      } catch (error) {
        parsed = { error };
      }
      if (parsed.error) throw parsed.error;
      return parsed.program;
    },
  };
}

/**
 * A source for each language in a file, all with its offsets. The first is the whole text, in the file's own language.
 * In the others, everything but their code is blank.
 */
export const regionsOf = memo((document: Source): Source[] => {
  const { path, text, language, asText } = document;
  const parts = document.document ? [] : embeddingsOf(path, text);
  if (parts.length === 0) return [document];
  const regionOf = (fields: Pick<Source, 'text' | 'language'>, part: Embedding | undefined): Source =>
    lazySource({ ...fields, path, document, asText }, () => {
      if (!part || asText) return undefined;
      return part.isMain ? document.program : parseEmbedded(path, text, part);
    });
  const textOf = ({ ranges }: Embedding): string =>
    applyEdits(
      blank(text),
      ranges.map(({ start, end }) => ({ start, text: text.slice(start, end) })),
    );
  const own = parts.find((part) => part.isTranslated || part.language === language);
  const others = parts.filter((part) => part !== own);
  return [
    regionOf({ text, language }, own),
    ...others.map((part) => regionOf({ text: textOf(part), language: part.language }, part)),
  ];
});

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
