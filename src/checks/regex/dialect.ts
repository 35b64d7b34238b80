import type { Language } from '../../languages/names.ts';

const POSIX_CLASSES: Record<string, string> = {
  alpha: 'a-zA-Z',
  digit: '\\d',
  alnum: 'a-zA-Z\\d',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  word: '\\w',
  xdigit: '\\da-fA-F',
  punct: '!-/:-@\\[-`{-~',
  l: 'a-zA-Zé中',
  lu: 'A-Z',
  ll: 'a-zé',
  n: '\\d',
  nd: '\\d',
};

const TOKEN = /\\[pP]\{\w+\}|\\[^]|\[:\w+:\]|\[\^?\]?|\(\?P?[<=]\w+[>)]|\(\?[a-z-]+[:)]|\(\?[>#]|[*+?}]\+|[^]/g;

/**
 * Another language's pattern as JavaScript would spell it. Undefined where it cannot be, which includes the atomic
 * groups and possessive repeats that are written to stop backtracking.
 */
export function toJavaScript(
  pattern: string,
  givenFlags: string,
  language: Language,
): { source: string; flags: string } | undefined {
  if (language === 'javascript' || language === 'typescript') return { source: pattern, flags: givenFlags };
  // In Ruby, `^` and `$` always match at lines, and `m` is what others call `s`.
  let flags = language === 'ruby' ? `${givenFlags.replace('m', 's')}m` : givenFlags;
  let source = '';
  let inClass = false;
  let inComment = false;
  const spelt = language === 'python' || language === 'ruby' ? pattern.replace(/\{(?=,\d+\})/g, '{0') : pattern;
  for (const [token] of spelt.matchAll(TOKEN)) {
    const className = /^(?:\[:|\\p\{)(\w+)/i.exec(token)?.[1];
    if (inComment) inComment = !token.includes('\n');
    else if (className) {
      const members = POSIX_CLASSES[className.toLowerCase()];
      if (!members || token[1] === 'P') return undefined;
      source += inClass ? members : `[${members}]`;
    } else if (inClass) {
      if (token[0] === '[' && language !== 'python' && language !== 'php') return undefined;
      inClass = token[0] === '\\' || !token.endsWith(']');
      source += token;
    } else if (token[0] === '[') {
      inClass = true;
      source += token.replace(']', '\\]');
    } else if (flags.includes('x') && /^[\s#]/.test(token)) inComment = token === '#';
    else if (/^(\(\?[>#]|[*+?}]\+|\\[GKQRXg])$/.test(token)) return undefined;
    else if (/^\(\?[a-z-]+[:)]$/.test(token)) {
      flags += token.slice(2, -1).split('-')[0];
      source += token.endsWith(':') ? '(?:' : '';
    } else if (token === '\\A') source += '(?<![^])';
    else if (token === '\\z' || token === '\\Z') source += '(?![^])';
    else if (token === '\\h') source += language === 'ruby' ? '[\\da-fA-F]' : '[ \\t]';
    else source += token.replace(/^\(\?P</, '(?<').replace(/^\(\?P=(\w+)\)/, '\\k<$1>');
  }
  return { source, flags: [...'ims'].filter((flag) => flags.includes(flag)).join('') };
}
