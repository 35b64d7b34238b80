import type { Node } from '../languages/program.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { child, receiverOf } from '../syntax/nodes.ts';
import { type Mask, type SinkKind, maskOf } from './kinds.ts';
import { UNKNOWN, patternIn } from './regex-text.ts';

export const HTML_TAG =
  /<\/?(a|b|i|p|br|div|span|img|li|ul|t[dhr]|h[1-6]|input|option|select|button|form|label|script|style|iframe|html|body|title|meta|table|strong|em|pre|code|textarea|svg|video|audio|source|embed|object|font|small|ol|d[dlt]|tbody|section|header|footer|article|nav|blockquote|figure|figcaption|center|abbr|mark|sup|sub|u|caption|legend|details)(\s|\/?>|$)/i;

/** A sink is safe from text that lacks every character of any one of its groups. */
const DANGEROUS: [SinkKind[], string[]][] = [
  [['html'], ['<']],
  [['shell', 'program', 'environment'], [';$`']],
  [['sql', 'query'], ["'"]],
  [
    ['path', 'upload'],
    ['/', '.'],
  ],
  [['option'], ['-']],
  [
    ['code', 'deserialise'],
    ['\\"', "\\'", '('],
  ],
  [['template'], ['{<']],
  [['regex'], ['*+']],
  [['url', 'redirect', 'reflection'], ['/.']],
  [['key'], ['_']],
  [['session'], ['<\'"']],
];

/** Code that looks for one of these in a value, or takes it out, defends these sinks. */
const TOKENS: [RegExp, SinkKind[]][] = [
  [/\.\.|\\\.\\\.|\\\.\{2|^\\?\/$/, ['path', 'upload']],
  [/<|&lt|script/i, ['html']],
  [/[;`]|\\\||\\\$|^[|&$]$|\[[^\]]*[|&$]/, ['shell', 'program']],
  [/^(\^|\\)*-$|^\^?--/, ['option']],
  [/'/, ['sql', 'query', 'shell']],
  [/__proto__|prototype|constructor|^__$/, ['key', 'reflection']],
  [/^\^?(\\?\/){2}|\/\\|:\/\/|^\^(\\?\/|\[[\\/]+\])(\+|\{2)/, ['redirect']],
];

const MAX_PATTERN = 400;
const ATOM =
  /\[\^?\]?(?:\\.|\[:\w+:\]|[^\]\\])*\]|\\[pP]\{\w+\}|\\x\w\w|\\u\w{4}|\\.|\{[\d,]+\}|\(\?P?<\w+>|\(\?<?[:=!]|[^]/g;
const OPERATOR = /^([()|*+?^$]|\{[\d,]+\}|\(\?.*|\\[AzZbB])$/;

/** The sinks that text is safe for when it lacks the characters that pass this test. */
export function safeWithout(isAbsent: (character: string) => boolean): Mask {
  const safe = DANGEROUS.filter(([, groups]) => groups.some((group) => [...group].every(isAbsent)));
  return maskOf(...safe.flatMap(([kinds]) => kinds));
}

/** The sinks that are defended by refusing text that holds this token or matches this pattern. */
export function defendedBy(token: string): Mask {
  const start = token.slice(0, MAX_PATTERN);
  return maskOf(...TOKENS.flatMap(([telltale, kinds]) => (telltale.test(start) ? kinds : [])));
}

/** The text of a regular expression, however it is written, compiled and stored. */
export function patternOf(written: Node | undefined, depth = 0): string | undefined {
  if (!written || depth > 3) return undefined;
  const node = originOf(written);
  if (node.kind === 'regex') return node.value;
  const text = constantOf(node);
  if (typeof text === 'string') return text.replace(/^([/#~@])(.+)\1[a-zA-Z]*$/s, '$2');
  if (node.kind !== 'call') return undefined;
  if (/^(toRegex|unwrap)$/.test(node.name ?? '')) return patternOf(receiverOf(node), depth + 1);
  const given = /^(compile|MustCompile|RegExp?|new|Regex)$/.test(node.name ?? '') ? child(node, 'argument') : undefined;
  return patternIn(given) === UNKNOWN ? undefined : patternIn(given);
}

/** Each top-level alternative, as its characters, classes and operators. */
function alternativesOf(pattern: string): string[][] {
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const atom of pattern.replace(/^\(\?[a-z]+\)/, '').match(ATOM) ?? []) {
    depth += atom.startsWith('(') ? 1 : atom === ')' ? -1 : 0;
    if (atom === '|' && depth === 0) alternatives.push([]);
    else alternatives.at(-1)?.push(atom);
  }
  return alternatives;
}

function accepts(atom: string, character: string): boolean {
  if (OPERATOR.test(atom)) return false;
  try {
    return new RegExp(atom.replace(/\[:\w+:\]|\\p\{\w+\}/g, '\\w')).test(character);
  } catch {
    return true;
  }
}

/** The sinks that text is safe for when it matches. `anchors` are those that the matching function implies. */
export function safeWhenMatching(pattern: string, anchors: '' | '^' | '^$' = ''): Mask {
  if (pattern.length > MAX_PATTERN) return 0;
  const alternatives = alternativesOf(pattern);
  const starts = (atoms: string[]): boolean =>
    anchors !== '' || /^(\^|\\A)$/.test(atoms.find((it) => it[0] !== '(') ?? '');
  const ends = (atoms: string[]): boolean =>
    anchors === '^$' || /^(\$|\\z)$/i.test(atoms.findLast((it) => it !== ')') ?? '');
  if (!alternatives.every(starts)) return 0;
  const fixesHost = /^\W*https?\??:(\\?\/){2}[^/]*\w\\?\.\w+\)?\\?\//.test(pattern) ? maskOf('url', 'redirect') : 0;
  if (!alternatives.every(ends)) return fixesHost;
  const atoms = alternatives.flat();
  const first = atoms.find((atom) => !OPERATOR.test(atom)) ?? '';
  return (
    fixesHost |
    maskOf('nosql') |
    (accepts(first, '-') ? 0 : maskOf('option')) |
    safeWithout((character) => !atoms.some((atom) => accepts(atom, character)))
  );
}

/** The sinks that whatever a pattern's groups capture is safe for. */
export function safeWhenCaptured(pattern: string): Mask {
  if (pattern.length > MAX_PATTERN) return 0;
  const atoms = alternativesOf(pattern).flat();
  const open: boolean[] = [];
  const captured = atoms.filter((atom) => {
    if (atom.startsWith('(')) open.push(!/[:=!]$/.test(atom));
    else if (atom === ')') open.pop();
    return open.includes(true);
  });
  return safeWithout((character) => !(captured.length > 0 ? captured : atoms).some((it) => accepts(it, character)));
}

/** The sinks that text is safe for when it does not match, or once every match is replaced. */
export function safeWithoutMatches(pattern: string): Mask {
  const inner = pattern.slice(0, MAX_PATTERN).replace(/^\((?:\?:)?([^()]*|\[.*\])\)[+*]?$/, '$1');
  // Only an alternative of one character finds it wherever it stands. Taking out `..` does as much as taking out dots.
  const singles = alternativesOf(inner).flatMap(([atom = '', ...rest]) =>
    /^([+*]|\{2,?\}|\\\.)?$/.test(rest.join('')) ? atom : [],
  );
  return safeWithout((character) => singles.some((atom) => accepts(atom, character)));
}
