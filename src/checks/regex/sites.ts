import { groupBy } from '../../core/groups.ts';
import { child, children, dottedName, receiverOf, textOf } from '../../syntax/nodes.ts';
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
  javascript: [[/^RegExp$/, 0]],
  typescript: [[/^RegExp$/, 0]],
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
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\n': '' };

export function regexSites(program: Program): RegexSite[] {
  const { language } = program;
  let assignments: Map<string | undefined, Node[]> | undefined;
  const known = new Map<Node | undefined, string | undefined>();
  let mentions: Map<string | undefined, Node[]> | undefined;

  /** The text of a string that is the same on every run. */
  function constant(node: Node | undefined, depth = 0): string | undefined {
    if (!node || depth > 12) return undefined;
    const join = (parts: Node[]): string | undefined => {
      const texts = parts.map((part) => constant(part, depth + 1));
      const joined = texts.includes(undefined) ? undefined : texts.join('');
      return joined && joined.length < 10_000 ? joined : undefined;
    };
    if (node.kind === 'string' && node.children.length === 0) return decode(node, program);
    if (node.kind === 'regex') return node.children.length === 0 ? node.value : undefined;
    if (node.kind === 'binary' && (node.op === '+' || node.op === '.')) return join(node.children);
    if (node.syntax === 'concatenated_string') return join(node.children);
    if (node.kind === 'member' && node.name === 'source') return constant(child(node, 'object'), depth + 1);
    if (node.kind !== 'name') return undefined;
    assignments ??= groupBy(program.all('assign'), (assign) => child(assign, 'target')?.name);
    const [only, other] = assignments.get(node.name) ?? [];
    if (!known.has(only)) known.set(only, other ? undefined : constant(child(only, 'value'), depth + 1));
    return known.get(only);
  }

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
    let pattern = argument?.kind === 'regex' ? undefined : constant(argument);
    const options = given.slice(index + 1).map((node) => textOf(program, node).slice(0, 200));
    if (pattern === undefined || /Timeout|TimeSpan|NonBacktracking/i.test(options.join())) continue;

    let flags = NAMED_FLAGS.map(([name, flag]) => (name.test(options.join()) ? flag : '')).join('');
    if (callee === 'RegExp') flags = constant(given[1]) ?? '';
    if (language === 'php') [, pattern = '', flags = ''] = /^.([^]*)\W([a-zA-Z]*)$/.exec(pattern) ?? [];
    sites.push({ node: call, pattern, flags, uses: CONSTRUCTS.test(call.name ?? '') ? usesOf(call) : [call] });
  }
  return sites;
}

function decode(node: Node, program: Program): string {
  const value = node.value ?? '';
  const opening = program.text.slice(Math.max(0, node.start - 10), node.start + 3);
  const prefix = program.text.slice(node.start, node.start + 3);
  const { language } = program;
  if (language === 'cpp' && prefix.startsWith('R"')) return value.replace(/^\w*\(|\)\w*$/g, '');
  if (/^([bu]?r|@)/i.test(prefix) || opening.includes('String.raw')) return value;
  if (prefix === '"""' && (language === 'kotlin' || language === 'csharp')) return value;
  const keepsUnknown = language === 'python' || language === 'php' || (language === 'ruby' && prefix[0] === "'");
  return value.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|[^])/gi, (escape, letter: string) => {
    if (letter.length > 1) return String.fromCharCode(parseInt(letter.slice(1), 16));
    return keepsUnknown && !/[\\'"]/.test(letter) ? escape : (ESCAPES[letter] ?? letter);
  });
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
