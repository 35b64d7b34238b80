import type { RE2JS } from 're2js';
import { memo } from '../../core/memo.ts';
import type { PatternSearch } from '../types.ts';
import { type Source, lineAt } from '../../syntax/source.ts';
import type { SecretMatch } from '../../checks/secrets.ts';
import type { Match } from '../../checks/tool.ts';

/** A match that knows which text it covers. */
export interface SpanMatch extends Match {
  span?: { start: number; end: number };
  secret?: SecretMatch['secret'];
}

interface CompiledPattern {
  test(text: string): boolean;
  matchAll(text: string): Iterable<RegExpMatchArray>;
}

let linearEngine: typeof RE2JS | undefined;

/** Must precede the use of any pattern that is not trusted. */
export async function loadLinearEngine(): Promise<void> {
  linearEngine ??= (await import('re2js')).RE2JS;
}

export const compilePattern = memo((search: PatternSearch): CompiledPattern => {
  if (search.trusted) return compileNative(search.pattern);
  if (!linearEngine) throw new Error('The pattern engine is not loaded');
  return linearEngine.compile(search.pattern, linearEngine.MULTILINE);
});

export function nativeRegExp(pattern: string): RegExp {
  return pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'gmi') : new RegExp(pattern, 'gm');
}

function compileNative(pattern: string): CompiledPattern {
  const regex = nativeRegExp(pattern);
  const test = (text: string): boolean => {
    const found = regex.test(text);
    regex.lastIndex = 0;
    return found;
  };
  return { test, matchAll: (text) => text.matchAll(regex) };
}

/** A pattern sees one line at a time, unless it mentions a line break. */
const spansLines = memo(({ pattern }: PatternSearch): boolean =>
  /(^|[^\\])(\\\\)*\\n|\(\?[a-z]*s[a-z]*[:)]|\[\\s\\S\]/.test(pattern),
);

export function findPattern(search: PatternSearch, source: Source): SpanMatch[] {
  const pattern = compilePattern(search);
  const matches: SpanMatch[] = [];
  let offset = 0;
  for (const text of spansLines(search) ? [source.text] : source.lines) {
    for (const found of pattern.test(text) ? pattern.matchAll(text) : []) {
      const start = offset + (found.index ?? 0);
      const groups = [...found.entries(), ...Object.entries(found.groups ?? {})];
      matches.push({
        line: lineAt(source, start),
        span: { start, end: start + found[0].length },
        captures: Object.fromEntries(groups.map(([name, value]) => [name, value ?? ''])),
      });
    }
    offset += text.length + 1;
  }
  return matches;
}
