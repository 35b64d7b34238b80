import type { ChangedFile, DiffLine } from '../change/types.ts';
import type { Source } from '../syntax/source.ts';
import { type Language, languageOf } from '../languages/names.ts';
import { loadParser, parse } from '../syntax/parse.ts';
import type { Program, Span } from '../languages/program.ts';
import { Redactor } from '../secrets/redact.ts';
import { compact } from './slices.ts';

/** One version of a file as a model may see it. All code in a prompt comes from here, so none holds a secret. */
export interface Code extends Source {
  /** Its lines without comments, which could address the model. */
  bare: string[];
}

const STRING = String.raw`("(?:\\.|[^"\\\n])*"?|(?<!\w)'[^'\n]*')`;
const HASH = String.raw`(?<!\S)#.*`;
const SLASHES = String.raw`(?<!:)//.*|(?<![\w.*])/\*[^]*?(?:\*/|$)`;
const MARKUP = String.raw`<!--[^]*?(?:-->|$)`;
const COMMENTS: Partial<Record<Language, string[]>> = {
  sql: ['--.*', SLASHES],
  html: [MARKUP, SLASHES],
  ...Object.fromEntries(['shell', 'yaml', 'workflow', 'dockerfile', 'python', 'ruby'].map((name) => [name, [HASH]])),
};

/** Enough for the two sides of the file at hand, and a few that it refers to. */
const REMEMBERED = 8;

/** Reads the files of one review. */
export class Library {
  private recent: { path: string; text: string; code: Promise<Code> }[] = [];
  private readonly redactor: Redactor;

  constructor(files: ChangedFile[]) {
    this.redactor = new Redactor(files);
  }

  mask(text: string): string {
    return this.redactor.text(text);
  }

  open(path: string, text: string | null): Promise<Code> {
    const entry = this.recent.find((known) => known.path === path && known.text === (text ?? '')) ?? {
      path,
      text: text ?? '',
      // Masked first: a secret that is known by the comment beside it must not outlive that comment.
      code: read(path, this.mask(text ?? '')),
    };
    this.recent = [entry, ...this.recent.filter((other) => other !== entry)].slice(0, REMEMBERED);
    return entry.code;
  }

  /** The lines with their marks, as in a unified diff. */
  async diff(file: ChangedFile, lines: DiffLine[], view: 'lines' | 'bare'): Promise<string[]> {
    const after = await this.open(file.path, file.after);
    const before = lines.some(({ kind }) => kind === 'removed') ? await this.open(file.path, file.before) : after;
    const texts = lines.map(
      ({ kind, oldLine, newLine }) => (kind === 'removed' ? before[view][oldLine - 1] : after[view][newLine - 1]) ?? '',
    );
    return compact(texts).map(
      (text, at) => ({ added: '+', removed: '-', context: ' ' })[lines[at]?.kind ?? 'context'] + text,
    );
  }
}

async function read(path: string, masked: string): Promise<Code> {
  const program = await loadParser(path, masked)
    .then(() => parse(path, masked))
    .catch(() => undefined);
  const language = languageOf(path, masked);
  const bare = program ? without(masked, remarksOf(program)) : withoutComments(masked, language);
  return { path, language, text: masked, program, lines: masked.split('\n'), bare: bare.split('\n') };
}

/** Comments, and strings that stand alone as a statement, such as a docstring. */
function remarksOf(program: Program): Span[] {
  const idle = ['python', 'javascript', 'typescript'].includes(program.language) ? program.all('string') : [];
  const statements = idle.filter(
    ({ parent, children }) => children.length === 0 && (parent?.kind === 'block' || parent?.kind === 'file'),
  );
  return [...program.comments, ...statements].sort((a, b) => a.start - b.start);
}

const lineBreaks = (text: string): string => text.replace(/[^\n]+/g, '');

function without(text: string, spans: Span[]): string {
  let [kept, at] = ['', 0];
  for (const { start, end } of spans) {
    if (start < at) continue;
    kept += text.slice(at, start) + lineBreaks(text.slice(start, end));
    at = end;
  }
  return kept + text.slice(at);
}

function withoutComments(text: string, language: Language | undefined): string {
  const kinds = (language && COMMENTS[language]) ?? [HASH, SLASHES, MARKUP];
  return text.replace(new RegExp([STRING, ...kinds].join('|'), 'g'), (match, string) => string ?? lineBreaks(match));
}

/** Lines `first` to `last` without comments, blank lines or wide indentation. */
export function passage({ bare }: Code, first: number, last: number): string {
  return compact(bare.slice(Math.max(0, first - 1), last).filter((text) => text.trim() !== '')).join('\n');
}
