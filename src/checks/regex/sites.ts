import { groupBy } from '../../core/groups.ts';
import { child, children, dottedName, receiverOf, textOf } from '../../syntax/nodes.ts';
import { UNKNOWN, patternIn, writtenFor } from '../../frameworks/regex-text.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { MatchMode } from './backtracker.ts';

/** A regular expression in a program, in its own language's spelling. */
export interface RegexSite {
  node: Node;
  pattern: string;
  flags: string;
  /** The calls that apply it. */
  uses: Node[];
}

/** The calls that take a pattern as a string, and which argument it is. Go's and Rust's engines do not backtrack. */
const TAKES_PATTERN: Partial<Record<Program['language'], [callee: RegExp, argument: number][]>> = {
  javascript: [[/^RegExp$|\.match$/, 0]],
  typescript: [[/^RegExp$|\.match$/, 0]],
  python: [[/^(re|regex)\.(compile|match|fullmatch|search|sub|subn|split|findall|finditer)$/, 0]],
  java: [[/(^|\.)(Pattern\.compile|matches|replaceAll|replaceFirst|split)$/, 0]],
  kotlin: [
    [/(^|\.)(Pattern\.(compile|matches)|Regex)$/, 0],
    [/\.toRegex$/, -1],
  ],
  csharp: [
    [/(^|\.)Regex$/, 0],
    [/(^|\.)Regex\.(IsMatch|Match|Matches|Replace|Split)$/, 1],
  ],
  cpp: [[/^(std|boost)\.w?regex$/, 0]],
  php: [[/^preg_(match|match_all|replace|replace_callback|split|grep)$/, 0]],
  ruby: [[/^Regexp\.(new|compile)$/, 0]],
};

const CONSTRUCTS = /^(RegExp|compile|Regex|toRegex|w?regex|new)$/;
const NAMED_FLAGS: [RegExp, string][] = [
  [/\b(re\.I|IGNORE_?CASE|CASE_INSENSITIVE|icase)\b/i, 'i'],
  [/\b(re\.M|MULTILINE)\b/i, 'm'],
  [/\b(re\.S|DOTALL|Singleline|DOT_MATCHES_ALL)\b/, 's'],
  [/\b(re\.X|VERBOSE|COMMENTS|IgnorePatternWhitespace|EXTENDED)\b/, 'x'],
];
/** In Python, a raw string with a repeated group is a pattern wherever it goes. */
const REPEATED_GROUP = /[^\\]\)[*+]/;

export function regexSites(program: Program): RegexSite[] {
  const { language } = program;
  let mentions: Map<string | undefined, Node[]> | undefined;

  function usesOf(node: Node): Node[] {
    const holder = node.role === 'value' ? (child(node.parent, 'target') ?? node.parent)?.name : undefined;
    if (holder) mentions ??= groupBy([...program.all('name'), ...program.all('member')], ({ name }) => name);
    return (holder ? (mentions?.get(holder) ?? []).slice(0, 50) : [node]).flatMap((mention) => {
      const user = mention.role === 'object' ? mention.parent?.parent : mention.parent;
      return user?.kind === 'call' || (user?.kind === 'binary' && user.op?.endsWith('~')) ? [user] : [];
    });
  }

  const sites: RegexSite[] = program
    .all('regex')
    .filter((node) => node.children.length === 0)
    .map((node) => ({ node, pattern: node.value ?? '', flags: node.op ?? '', uses: usesOf(node) }));

  const takers = TAKES_PATTERN[language] ?? [];
  for (const call of takers.length > 0 ? program.all('call') : []) {
    const callee = dottedName(child(call, 'callee')) ?? `.${call.name}`;
    const index = takers.find(([name]) => name.test(callee))?.[1];
    if (index === undefined) continue;
    const given = children(call, 'argument');
    const argument = index < 0 ? receiverOf(call) : given[index];
    if (!argument || writtenFor(argument).kind === 'regex') continue;
    let pattern = patternIn(argument);
    const options = given.slice(index + 1).map((node) => textOf(program, node).slice(0, 200));
    if (pattern === UNKNOWN || /Timeout|TimeSpan|NonBacktracking/i.test(options.join())) continue;

    let flags = NAMED_FLAGS.map(([name, flag]) => (name.test(options.join()) ? flag : '')).join('');
    if (callee === 'RegExp') flags = patternIn(given[1]).replace(UNKNOWN, '');
    if (language === 'php') [, pattern = '', flags = ''] = /^.([^]*)\W([a-zA-Z]*)$/.exec(pattern) ?? [];
    // A pattern that has a name is mended where it is written.
    const node = writtenFor(argument) === argument ? call : writtenFor(argument);
    sites.push({ node, pattern, flags, uses: CONSTRUCTS.test(call.name ?? '') ? usesOf(call) : [call] });
  }
  return language === 'python' ? [...sites, ...looseRawStrings(program, sites)] : sites;
}

/** Patterns in tables and constants, which other code compiles. */
function looseRawStrings(program: Program, sites: RegexSite[]): RegexSite[] {
  const isLoose = (node: Node): boolean =>
    REPEATED_GROUP.test(node.value ?? '') &&
    /^r(['"])(?!\1)/.test(program.text.slice(node.start, node.start + 3)) &&
    /^(assign|list|pair)$/.test(node.parent?.kind ?? '') &&
    !sites.some(({ pattern }) => pattern.includes(node.value ?? ''));
  return program
    .all('string')
    .filter(isLoose)
    .map((node) => ({ node, pattern: node.value ?? '', flags: '', uses: [] }));
}

/** How the program applies a pattern. Of several ways, the costliest. */
export function modeOf({ uses, flags }: RegexSite, { language }: Program): MatchMode {
  const modes = uses.map((use): MatchMode => {
    // Java says how to match in a second call, on the matcher.
    const name = (use.name === 'matcher' && use.role === 'object' ? use.parent?.name : use.name) ?? '';
    if (/^(fullmatch|matches|matchEntire|regex_match)$/.test(name)) return 'whole';
    if (name === 'lookingAt' || (name === 'match' && language === 'python')) return 'prefix';
    if (name === 'matcher') return 'prefix';
    return /split|all$|^g?subn?$|iter$|scan|^Matches|^Replace|^preg_replace/i.test(name) ? 'all' : 'search';
  });
  if (flags.includes('y')) return 'prefix';
  if (flags.includes('g')) return 'all';
  const unknown = /script$|ruby/.test(language) ? 'search' : 'prefix';
  return (['all', 'search', 'whole', 'prefix'] as const).find((mode) => modes.includes(mode)) ?? unknown;
}
