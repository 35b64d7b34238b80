import type { Change, ChangedFile, DiffLine } from '../change/types.ts';
import type { Source } from '../syntax/source.ts';
import { type Language, covers, languageOf } from '../languages/names.ts';
import { loadParser, parse } from '../syntax/parse.ts';
import type { Program, Span } from '../languages/program.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { Redactor } from '../secrets/redact.ts';

/** One version of a file as a model may see it. All code in a prompt comes from here, so none holds a secret. */
export interface Code extends Source {
  /** Its lines without comments, which could address the model. */
  uncommented: string[];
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

/** Opens the files of one review, with their secrets masked. */
export class MaskedFiles {
  private recent: { path: string; text: string; code: Promise<Code> }[] = [];
  private readonly redactor: Redactor;

  constructor(change: Pick<Change, 'files' | 'history'>) {
    this.redactor = Redactor.of(change);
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

  /** The lines of a hunk, each with the text that a model may see. */
  async diffLines(file: ChangedFile, lines: DiffLine[], view: 'lines' | 'uncommented'): Promise<DiffLine[]> {
    const after = await this.open(file.path, file.after);
    const before = lines.some(({ kind }) => kind === 'removed') ? await this.open(file.path, file.before) : after;
    return lines.map((line) => {
      const text = line.kind === 'removed' ? before[view][line.oldLine - 1] : after[view][line.newLine - 1];
      return { ...line, text: text ?? '' };
    });
  }

  /** A path stays on its line of a prompt. */
  path(path: string): string {
    return maskSecrets(path).replace(/\p{Cc}/gu, '?');
  }
}

async function read(path: string, masked: string): Promise<Code> {
  const program = await loadParser(path, masked)
    .then(() => parse(path, masked))
    .catch(() => undefined);
  const language = languageOf(path, masked);
  let code = program ? without(masked, commentSpansOf(program)) : masked;
  // The program of a page or a component is only its script.
  if (covers('html', language)) code = withoutComments(code, 'html');
  else if (!program) code = withoutComments(code, language);
  return { path, language, text: masked, program, lines: masked.split('\n'), uncommented: code.split('\n') };
}

/** Comments, and strings that stand alone as a statement, such as a docstring. */
function commentSpansOf(program: Program): Span[] {
  const strings = ['python', 'javascript', 'typescript'].includes(program.language) ? program.all('string') : [];
  const statements = strings.filter(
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
export function excerptOf({ uncommented }: Code, first: number, last: number): string {
  return compact(uncommented.slice(Math.max(0, first - 1), last).filter((text) => text.trim() !== '')).join('\n');
}

export const MARKS: Record<DiffLine['kind'], string> = { added: '+', removed: '-', context: ' ' };

/** The lines with their marks, as in a unified diff. */
export function marked(lines: DiffLine[]): string[] {
  const texts = compact(lines.map(({ text }) => text));
  return lines.map(({ kind }, at) => MARKS[kind] + texts[at]);
}

const COMPACT_CHARACTERS = 200;

/** Indentation costs tokens: each level becomes one space. */
function compact(texts: string[]): string[] {
  const depthOf = (text: string): number => text.length - text.trimStart().length;
  const depths = [...new Set(texts.map(depthOf))].sort((a, b) => a - b);
  return texts.map((text) => ' '.repeat(depths.indexOf(depthOf(text))) + text.trim().slice(0, COMPACT_CHARACTERS));
}
