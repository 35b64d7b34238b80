import { memo } from '../core/memo.ts';
import { child, children, enclosing, find, receiverOf, textOf } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import { isTaggedTemplate } from './strings.ts';
import { namesOf } from './context.ts';
import { type Pattern, PatternSet } from './patterns.ts';
import { HTML_TAG } from './tokens.ts';
import type { Hazard, Library } from './vocabulary.ts';

/** A place where outside data would do harm. */
export interface Sink {
  hazard: Hazard;
  node: Node;
  /** The expressions that must not hold outside data. */
  inputs: Node[];
  /** Recognised by its name alone. */
  guess: boolean;
}

const SQL_WORD =
  /\b(select|insert|update|delete|drop|alter|truncate|where|order by|limit)\s|\b(and|or|set) +[\w.`]+ *([=<>]|like|in)/i;

const isVariable = (input: Node): boolean => !!find(input, ({ kind }) => kind === 'name');

const sinkPatterns = memo(({ sinks }: Library) =>
  Object.entries(sinks).reduce(
    (set, [hazard, written]) => set.add(written, hazard as Hazard),
    new PatternSet<Hazard>(),
  ),
);

/** The sinks that the language's library names, and the strings that look bound for one. */
export const librarySinks = memo((program: Program): Sink[] => {
  const { library } = namesOf(program);
  const named = [...sinksMatching(program, sinkPatterns(library)), ...returnedPages(program, library)];
  const holds = (text: RegExp): boolean => program.all('string').some(({ value = '' }) => text.test(value));
  const evidence: Partial<Record<Hazard, boolean>> = { sql: holds(SQL_WORD), html: holds(HTML_TAG) };
  // A file with no sink is spared the analysis, so those that could never be at fault are left out.
  const possible = named.filter(
    ({ hazard, guess, inputs }) => !(guess && evidence[hazard] === false) && inputs.some(isVariable),
  );
  return [...possible, ...markupSinks(program, possible), ...(evidence.sql ? statementSinks(program) : [])];
});

function returnedPages(program: Program, { returnsHtml }: Library): Sink[] {
  return (returnsHtml ? program.all('return') : []).flatMap((node) => {
    const value = child(node, 'value');
    const isBuilt = value && (value.kind === 'string' || continuesText(value));
    const isRoute = isBuilt && children(enclosing(node, 'function'), 'annotation').some(({ name }) => name === 'route');
    return isRoute ? { hazard: 'html', node, inputs: [value], guess: false } : [];
  });
}

/** Strings that are put together around an HTML tag, wherever they go next. */
function markupSinks(program: Program, named: Sink[]): Sink[] {
  const covered = new Set(named.flatMap((sink) => (sink.hazard === 'html' ? sink.inputs : [])));
  const built = new Set<Node>();
  for (const literal of program.all('string')) {
    if (!HTML_TAG.test(literal.value ?? '')) continue;
    let whole = literal;
    while (whole.parent && !built.has(whole) && continuesText(whole.parent)) whole = whole.parent;
    if (!covered.has(whole) && !(whole.parent && isTaggedTemplate(whole.parent))) built.add(whole);
  }
  return [...built].flatMap((node) =>
    node.children.length > 0 ? { hazard: 'markup', node, inputs: [node], guess: true } : [],
  );
}

/** Variables and results that SQL may be put together in, to be run by code that is out of sight. */
function statementSinks(program: Program): Sink[] {
  return [...program.all('assign'), ...program.all('return')].flatMap((node) => {
    const value = child(node, 'value');
    const builds = value && (/^[+.]=$/.test(node.op ?? '') || value.kind === 'string' || continuesText(value));
    return builds ? { hazard: 'statement', node, inputs: [node.kind === 'return' ? value : node], guess: true } : [];
  });
}

function continuesText(node: Node): boolean {
  if (node.kind === 'binary') return /^[+.%]$/.test(node.op ?? '');
  return (
    (node.kind === 'call' || node.kind === 'member') &&
    /^(format!?|[sf]?printf|append|concat|push)$/i.test(node.name ?? '')
  );
}

export function sinksMatching(program: Program, patterns: PatternSet<Hazard>): Sink[] {
  return usesMatching(program, patterns).flatMap(({ node, pattern, tag }) => {
    const inputs = node.kind === 'call' ? argumentsNamed(node, pattern.arguments) : children(node, 'value');
    // Node joins the arguments into one line for the shell. Python passes them to the shell itself.
    const inShell = pattern.if === 'shell' && program.language !== 'python';
    const items = inShell ? inputs.flatMap((input) => (input.kind === 'list' ? input.children : input)) : inputs;
    return items.length > 0 ? { hazard: tag, node, inputs: items, guess: pattern.guess } : [];
  });
}

/** The calls, keys and assignments that the patterns name. */
export function usesMatching<Tag>(
  program: Program,
  patterns: PatternSet<Tag>,
): { node: Node; pattern: Pattern; tag: Tag }[] {
  const { paths } = namesOf(program);
  const uses: { node: Node; pattern: Pattern; tag: Tag }[] = [];
  const collect = (node: Node, use: Pattern['use'], names: readonly string[]): void => {
    for (const { pattern, tag } of patterns.match(names)) {
      const fits = (pattern.use === 'read' ? 'call' : pattern.use) === use;
      if (fits && applies(program, node, pattern)) uses.push({ node, pattern, tag });
    }
  };
  for (const call of program.all('call')) if (!isTaggedTemplate(call)) collect(call, 'call', paths.calledBy(call));
  for (const pair of program.all('pair')) if (pair.name) collect(pair, 'key', [pair.name]);
  for (const assign of program.all('assign')) {
    const target = child(assign, 'target');
    if (target && !assign.declares)
      collect(assign, 'assign', target.kind === 'name' ? [target.name ?? ''] : paths.of(target));
  }
  return uses;
}

function applies(program: Program, node: Node, pattern: Pattern): boolean {
  if (pattern.unless && textOf(program, node).toLowerCase().includes(pattern.unless.toLowerCase())) return false;
  const isOn = (inner: Node): boolean =>
    inner.kind === 'pair'
      ? inner.name === pattern.if && !/^false$/i.test(child(inner, 'value')?.value ?? '')
      : inner.kind === 'string' && inner.role === 'argument' && inner.value?.toLowerCase() === pattern.if;
  return (
    !pattern.if || children(node, 'argument').some((argument) => argument.kind !== 'function' && find(argument, isOn))
  );
}

function argumentsNamed(call: Node, selectors: string[]): Node[] {
  const given = children(call, 'argument').filter((argument) => argument.kind !== 'function');
  const positional = given.filter((argument) => argument.kind !== 'pair');
  return selectors.flatMap((selector) => {
    if (selector === 'this') return receiverOf(call) ?? [];
    if (selector === '*')
      return given.map((argument) => (argument.kind === 'pair' && child(argument, 'value')) || argument);
    if (selector.endsWith('+')) return positional.slice(parseInt(selector));
    if (/^\d/.test(selector)) return positional[Number(selector)] ?? [];
    const entries = given.flatMap((argument) => (argument.kind === 'map' ? argument.children : argument));
    return (
      child(
        entries.find((entry) => entry.kind === 'pair' && entry.name === selector),
        'value',
      ) ?? []
    );
  });
}
