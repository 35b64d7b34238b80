import { append } from '../core/groups.ts';

/**
 * Names a function or a property by the end of its dotted path, after imports, aliases and declared types are resolved.
 *
 *   fs.{open,stat}(0)   argument 0; also `(0,url)`, `(1+)`, `(*)` and `(this)`
 *   eval(0)             with no dot, the whole path
 *   *.innerHTML=        a value assigned to it
 *   __html:             a value given to this key or attribute
 *   ?*.query(0)         a guess from the name alone, which proves nothing
 *   run(0) if shell     only with that option on, or that word as an argument
 *   load(0) unless Safe  only without that text in the call
 */
export interface Pattern {
  use: 'read' | 'call' | 'assign' | 'key';
  arguments: string[];
  guess: boolean;
  if: string | undefined;
  unless: string | undefined;
}

export const PATTERN_SYNTAX = /^(\?)?([\w$@*.{},!?/-]+?)(?:\(([\w*+, ]*)\)|(=)|(:))?(?: if (\w+))?(?: unless (.+))?$/;

const MAX_WORD = 100;

type Matcher = (word: string) => boolean;

interface Entry<Tag> {
  segments: Matcher[];
  pattern: Pattern;
  tag: Tag;
}

function expand(path: string): string[] {
  const [, start, choices, end = ''] = /^(.*?)\{(.*?)\}(.*)$/.exec(path) ?? [];
  return choices === undefined ? [path] : choices.split(',').flatMap((choice) => expand(start + choice + end));
}

/** `*` stands for any run of characters. */
function matcherOf(glob: string): Matcher {
  if (!glob.includes('*')) return (word) => word === glob;
  const pattern = new RegExp(`^${glob.replace(/[$?]/g, '\\$&').replace(/\*+/g, '.*')}$`);
  return (word) => word.length <= MAX_WORD && pattern.test(word);
}

/** Letter case counts only in the last word, so that one pattern serves a type and a variable named after it. */
function segmentsOf(path: string): string[] {
  const words = path.split(/[./\\]/).filter(Boolean);
  return words.map((word, index) => (index < words.length - 1 ? word.toLowerCase() : word));
}

export class PatternSet<Tag = undefined> {
  private readonly byLastWord = new Map<string, Entry<Tag>[]>();
  private readonly wild: Entry<Tag>[] = [];

  add(patterns: readonly string[], tag: Tag): this {
    for (const written of patterns) {
      const [, guess, paths = '', list, assigned, key, option, unless] = PATTERN_SYNTAX.exec(written) ?? [];
      if (!paths) throw new Error(`${written} is not a flow pattern`);
      const use = list !== undefined ? 'call' : assigned ? 'assign' : key ? 'key' : 'read';
      const pattern: Pattern = { use, arguments: (list || '*').split(/, */), guess: !!guess, if: option, unless };
      for (const segments of expand(paths).map(segmentsOf)) {
        const last = segments.at(-1) ?? '';
        const entry = { segments: segments.map(matcherOf), pattern, tag };
        if (last.includes('*')) this.wild.push(entry);
        else append(this.byLastWord, last, entry);
      }
    }
    return this;
  }

  /** Every pattern that names one of these paths. */
  match(paths: readonly string[]): Entry<Tag>[] {
    const found: Entry<Tag>[] = [];
    for (const path of paths) {
      const last = path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
      const candidates = this.candidatesFor(last);
      const words = candidates.length > 0 ? segmentsOf(path) : [];
      for (const entry of candidates) if (names(entry.segments, words)) found.push(entry);
    }
    return found;
  }

  private candidatesFor(last: string): Entry<Tag>[] {
    const exact = this.byLastWord.get(last) ?? [];
    const wild = this.wild.filter(({ segments }) => segments.at(-1)?.(last));
    return wild.length > 0 ? [...exact, ...wild] : exact;
  }

  has(paths: readonly string[]): boolean {
    return this.match(paths).length > 0;
  }
}

function names(segments: Matcher[], words: string[]): boolean {
  const skipped = words.length - segments.length;
  if (skipped < 0 || (skipped > 0 && segments.length === 1)) return false;
  return segments.every((fits, index) => fits(words[skipped + index] ?? ''));
}
