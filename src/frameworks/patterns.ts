import { append } from '../core/groups.ts';

/**
 * Names a function or a property by the end of its dotted path, after imports, aliases and types are resolved.
 *
 *   fs.{open,stat}(0)    argument 0; also `(0,url)`, `(0|url)`, `(1+)`, `(*)`, `(last)`, `(this)`, `(callee)` and `(result)`
 *   eval(0)              a global; a capitalised word is also a class of that name
 *   *.innerHTML=         a value assigned to it
 *   __html:              a value given to this key or attribute
 *   Request[]            what any key picks from it; `Request->` is any of its properties
 *   ?*.query(0)          a guess from the name alone, which proves nothing
 *   run(0) if shell      only with that option on, or that word as an argument
 *   load(0) unless Safe  only without that text in the call
 *   attr() unless 1      only without that argument
 */
export interface Pattern {
  use: 'read' | 'call' | 'assign' | 'key' | 'index' | 'member';
  /** Empty for `name()`. */
  operands: string[];
  guess: boolean;
  if: string | undefined;
  unless: string | undefined;
}

export const PATTERN_SYNTAX =
  /^(\?)?([\w$@*.{},!?/-]+?)(?:\(([\w*+,| ]*)\)|(=|:|\[\]|->))?(?: if ([\w.:/-]+))?(?: unless (.+))?$/;

/** A dotted path that an expression goes by. */
export interface Name {
  path: string;
  /** It rests on how a variable is spelt. */
  guess: boolean;
}

export interface Hit<Tag> {
  pattern: Pattern;
  tag: Tag;
  guess: boolean;
  /** The path that matched. */
  path: string;
  /** The pattern says nothing about the method's object. */
  anyObject: boolean;
}

type Matcher = (word: string) => boolean;

interface Entry<Tag> {
  path: string;
  /** Made on first use, since most patterns are never tried. */
  segments?: Matcher[];
  /** A lone word that matches under any module. */
  anyModule: boolean;
  pattern: Pattern;
  tag: Tag;
}

const USES: Record<string, Pattern['use']> = { '=': 'assign', ':': 'key', '[]': 'index', '->': 'member' };
const GROUP = /\{[^{}]*\}/g;
const TOO_MANY_STARS = /(\*[^.*]*){3}/;
const SEPARATORS = './\\:()[]';
const MAX_ALTERNATIVES = 1000;
const MAX_WORD = 100;
const MAX_REMEMBERED_WORDS = 20_000;

function expand(path: string): string[] {
  const [open, close] = [path.indexOf('{'), path.indexOf('}')];
  if (open < 0 || close < open) return [path];
  const [start, ends] = [path.slice(0, open), expand(path.slice(close + 1))];
  const choices = path.slice(open + 1, close).split(',');
  return choices.flatMap((choice) => ends.map((end) => start + choice + end));
}

/** Its braces pair up and it names something, without so many alternatives or stars that matching would stall. */
export function isWellFormed(written: string): boolean {
  const paths = PATTERN_SYNTAX.exec(written)?.[2] ?? '';
  const count = (paths.match(GROUP) ?? []).reduce((product, group) => product * group.split(',').length, 1);
  if (count > MAX_ALTERNATIVES || /[{}]/.test(paths.replace(GROUP, ''))) return false;
  return expand(paths).every((path) => wordsOf(path).length > 0 && !TOO_MANY_STARS.test(path));
}

/** `*` stands for any run of characters. */
function matcherOf(glob: string): Matcher {
  const [start = '', ...inner] = glob.split('*');
  const end = inner.pop();
  if (end === undefined) return (word) => word === glob;
  return (word) => {
    if (!word.startsWith(start) || !word.endsWith(end)) return false;
    let at = start.length;
    for (const part of inner) {
      const found = word.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return at <= word.length - end.length;
  };
}

export function lastWord(path: string): string {
  let end = path.length;
  while (end > 0 && SEPARATORS.includes(path.charAt(end - 1))) end--;
  let start = end;
  while (start > 0 && end - start < MAX_WORD && !SEPARATORS.includes(path.charAt(start - 1))) start--;
  return path.slice(start, end);
}

function wordsOf(path: string): string[] {
  return path.split(/[./\\:()[\]]+/).filter(Boolean);
}

export class PatternSet<Tag> {
  private readonly byLastWord = new Map<string, Entry<Tag>[]>();
  private readonly wild: { fits: Matcher; entry: Entry<Tag> }[] = [];
  private readonly candidates = new Map<string, Entry<Tag>[]>();

  /** With `anySpelling`, `to_lower`, `toLower` and `ToLower` are one method, so that one pattern serves many languages. */
  constructor(private readonly anySpelling = false) {}

  add(patterns: readonly string[], tag: Tag, anyModule = false): this {
    for (const written of patterns) {
      const [, guess, paths = '', list, ending = '', option, unless] = PATTERN_SYNTAX.exec(written) ?? [];
      if (!paths) throw new Error(`${written} is not a flow pattern`);
      const use = list !== undefined ? 'call' : (USES[ending] ?? 'read');
      const pattern: Pattern = { use, operands: list ? list.split(/, */) : [], guess: !!guess, if: option, unless };
      for (const path of expand(paths)) {
        const [last, entry] = [this.last(lastWord(path)), { path, anyModule, pattern, tag }];
        if (last.includes('*')) this.wild.push({ fits: matcherOf(last), entry });
        else append(this.byLastWord, last, entry);
      }
    }
    this.candidates.clear();
    return this;
  }

  /** Whether any pattern ends in this word. */
  mayMatch(word: string): boolean {
    return this.candidatesFor(word).length > 0;
  }

  /** The tags of the patterns that end in exactly this word. */
  endingIn(word: string): { pattern: Pattern; tag: Tag }[] {
    return this.byLastWord.get(word) ?? [];
  }

  /** Every pattern that names one of these, the surest and most specific first. */
  match(names: readonly Name[]): Hit<Tag>[] {
    const hits: Hit<Tag>[] = [];
    for (const { path, guess } of names) {
      const entries = this.candidatesFor(lastWord(path));
      const words = entries.length > 0 ? this.normalised(path) : [];
      for (const entry of entries) {
        const { anyModule, pattern, tag } = entry;
        const segments = (entry.segments ??= this.normalised(entry.path).map(matcherOf));
        const skipped = words.length - segments.length;
        if (skipped < 0 || !segments.every((fits, index) => fits(words[skipped + index] ?? ''))) continue;
        if (skipped > 0 && segments.length === 1) {
          const isImported = !path.includes(').') && (!guess || skipped === 1);
          const isClass = /^\*?[A-Z]/.test(entry.path) && /^[A-Z]/.test(lastWord(path));
          if (!isImported || !(anyModule || isClass)) continue;
        }
        const anyObject = segments.length === 2 && wordsOf(entry.path)[0] === '*';
        hits.push({ pattern, tag, path, anyObject, guess: pattern.guess || (guess && !anyObject) });
      }
    }
    const rank = (hit: Hit<Tag>): number => 4 * +hit.pattern.guess + 2 * +hit.anyObject + +hit.guess;
    return hits.length < 2 ? hits : hits.sort((a, b) => rank(a) - rank(b));
  }

  /** Letter case counts only in the last word, so that one pattern serves a type and a variable named after it. */
  private normalised(path: string): string[] {
    return wordsOf(path).map((word, index, words) => (index < words.length - 1 ? word.toLowerCase() : this.last(word)));
  }

  private last(word: string): string {
    return this.anySpelling ? word.toLowerCase().replaceAll('_', '') : word;
  }

  private candidatesFor(word: string): Entry<Tag>[] {
    let entries = this.candidates.get(word);
    if (!entries) {
      const last = this.last(word);
      entries = [...(this.byLastWord.get(last) ?? [])];
      for (const { fits, entry } of this.wild) if (fits(last)) entries.push(entry);
      if (this.candidates.size >= MAX_REMEMBERED_WORDS) this.candidates.clear();
      this.candidates.set(word, entries);
    }
    return entries;
  }
}
