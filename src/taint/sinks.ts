import { memo } from '../core/memo.ts';
import { HTML_TAG } from '../frameworks/characters.ts';
import type { SinkKind } from '../frameworks/kinds.ts';
import { type Found, isTaggedTemplate, matchesAt, subjectOf } from '../frameworks/match.ts';
import type { Models } from '../frameworks/models.ts';
import { callable, handlerModel, namesFromOtherFiles } from '../frameworks/names.ts';
import { operandsOf } from '../frameworks/operands.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, targetsOf } from '../project/index.ts';
import { unitOf } from '../semantic/bindings.ts';
import { definitionsAt } from '../semantic/definitions.ts';
import { argumentsOf, isCall } from '../semantic/expressions.ts';
import { child, children, find, textOf } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { nodesIn } from './families.ts';
import { isProduct } from './inputs.ts';
import { remember } from './remember.ts';
import { propertyAt } from './variables.ts';
import { allTaints } from './value.ts';

/** A place where untrusted data would do harm. */
export interface Sink extends Site {
  kind: SinkKind;
  /** The expressions that must not hold untrusted data. */
  inputs: Node[];
  /** It is known only by a name. */
  guess: boolean;
  /** That name is a common one, so the text that it gets must show what it is. */
  needsEvidence: boolean;
}

const NAMED = /^(call|assign|pair)$/;
export const SQL_WORD =
  /\b(select|insert|update|delete|drop|alter|truncate|where|order by|limit)\s|\b(and|or|set) +[\w.`]+ *([=<>]|like|in)/i;

const APPENDS = /^(append|WriteString)$/i;
const STARTS_STATEMENT = /^\W{0,9}(SELECT|INSERT|UPDATE|DELETE|MATCH|MERGE)\s/;
/** These show a statement, and do not run it. */
const TELLS = /log|debug|info|warn|err|trace|print|fatal|exception|echo|write|assert|expect|equal/i;

function continuesText(node: Node): boolean {
  if (node.kind === 'binary') return /^[+.%]$/.test(node.op ?? '');
  return /^(call|member)$/.test(node.kind) && /^(format!?|[sf]?printf|append|concat|push)$/i.test(node.name ?? '');
}

function isBuilt(value: Node | undefined): value is Node {
  return !!value && (value.kind === 'string' ? value.children.length > 0 : continuesText(value));
}

/** A tag, and C#'s methods that take an interpolated string, get the values apart from the text. */
function mayRunStatement(node: Node): boolean {
  if (node.kind !== 'call' || node.program.language === 'csharp' || isTaggedTemplate(node)) return false;
  return !continuesText(node) && !TELLS.test(node.name ?? '');
}

function isWholeStatement(given: Node): boolean {
  return isBuilt(given) && STARTS_STATEMENT.test(find(given, ({ kind }) => kind === 'string')?.value ?? '');
}

function holdsBuiltText(value: Node): boolean {
  const definitions = value.kind === 'name' ? definitionsAt(value) : [];
  return definitions.some(({ kind, value: given }) => kind === 'update' || isBuilt(given)) || isBuilt(value);
}

function wordOf(node: Node): string {
  const subject = subjectOf(node);
  return (subject?.kind === 'index' ? propertyAt(subject) : subject?.name)?.replace(/.*[.:\\]/, '') ?? '';
}

function inputsOf(node: Node, { pattern }: Found<'sinks'>): Node[] {
  // Node joins the arguments into one line for the shell. Python passes them to the shell itself.
  const isJoined = pattern.if === 'shell' && node.program.language !== 'python';
  return operandsOf(node, pattern).flatMap((input) => (isJoined && input.kind === 'list' ? input.children : input));
}

/** Another file may show that the object is a library's, where a pattern ends in the method's name. */
function mayBeImported(node: Node, models: Models): boolean {
  const [table, word] = [models.table('sinks'), wordOf(node)];
  // A pattern for every method of an object matches the empty word too, and says nothing about this one.
  const isNamed = table.endingIn(word).length > 0 || (table.mayMatch(word) && !table.mayMatch(''));
  return node.kind === 'call' && isNamed && argumentsOf(node).some(hasVariable);
}

function hasVariable(input: Node): boolean {
  return !!find(input, ({ kind }) => kind === 'name');
}

function namedSinks(analysis: Analysis, module: Module, node: Node): Sink[] {
  const models = analysis.modelsOf(module);
  const subject = subjectOf(node);
  if (!subject || node.declares || (node.kind === 'call' && isTaggedTemplate(node))) return [];
  let hits = matchesAt('sinks', node, models);
  const holdsData = (input: Node): boolean =>
    hasVariable(input) && allTaints(analysis.valueOf(module, input)).length > 0;
  const isSure = (hit: Found<'sinks'>): boolean => !hit.guess;
  if (!hits.some(isSure) && isProduct(module) && mayBeImported(node, models) && argumentsOf(node).some(holdsData))
    hits = [
      ...matchesAt('sinks', node, models, callable(namesFromOtherFiles({ module, node: subject }))).filter(isSure),
      ...hits,
    ];

  const sinks = hits.flatMap((hit): Sink[] => {
    const inputs = inputsOf(node, hit);
    const sink = { module, node, kind: hit.tag.meaning, inputs, guess: hit.guess, needsEvidence: hit.pattern.guess };
    // The data is followed into a function of the project's own, whatever it is called.
    const isOwn = (): boolean =>
      node.kind === 'call' && !models.isAddition(hit.tag.framework) && targetsOf(module, node).items.length > 0;
    // A command line or a list of arguments is mended where it is made, whoever runs it.
    return inputs.some(holdsData) && (/^(arguments|command)$/.test(sink.kind) || !isOwn()) ? [sink] : [];
  });
  const repeats = (sink: Sink, other: Sink): boolean =>
    other.kind === sink.kind && (!other.guess || other.inputs[0] === sink.inputs[0]) && sink.guess;
  return sinks.filter((sink, at) => !sinks.slice(0, at).some((other) => repeats(sink, other)));
}

function isAppendedAlone(call: Node): boolean {
  return !call.role && /^(java|kotlin|csharp|go)$/.test(call.program.language) && argumentsOf(call).some(hasVariable);
}

/** Strings that are put together around an HTML tag, wherever they go next. */
function markupIn(nodes: readonly Node[]): Node[] {
  const built = new Set<Node>();
  for (const literal of nodes.filter(({ kind, value = '' }) => kind === 'string' && HTML_TAG.test(value))) {
    let whole = literal;
    while (whole.parent && !built.has(whole) && continuesText(whole.parent)) whole = whole.parent;
    if (!(whole.parent && isTaggedTemplate(whole.parent))) built.add(whole);
  }
  // A builder may get the tag in one statement, and the data in the next.
  const appends = built.size > 0 ? nodes.filter((node) => isCall(node, APPENDS) && isAppendedAlone(node)) : [];
  return [...new Set([...built, ...appends])].filter((node) => node.children.length > 0);
}

function returnsHtml(handler: Node): boolean {
  const model = handlerModel(handler);
  const saysHtml = (mark: Node): boolean => /text\/html|TEXT_HTML/.test(textOf(mark.program, mark));
  return !!model && (model.returns === 'html' || children(handler, 'annotation').some(saysHtml));
}

/** The sinks that no library names: a handler's page, and text that looks like SQL or HTML. */
function builtSinks(analysis: Analysis, module: Module, family: Node): Sink[] {
  const nodes = nodesIn(family);
  const sinks: Sink[] = [];
  const add = (kind: SinkKind, node: Node, input: Node, guess = true): void => {
    sinks.push({ module, node, kind, inputs: [input], guess, needsEvidence: guess });
  };
  const hasSql = nodes.some(({ kind, value = '' }) => kind === 'string' && SQL_WORD.test(value));
  for (const node of nodes) {
    const value = node.kind === 'return' || node.kind === 'assign' ? child(node, 'value') : undefined;
    if (node.kind === 'return' && value && returnsHtml(unitOf(node)) && holdsBuiltText(value))
      add('html', node, value, false);
    // Spring reads a view name that starts so as an address.
    if (node.kind === 'return' && value && find(value, (it) => it.kind === 'string')?.value?.startsWith('redirect:'))
      add('redirect', node, value);
    // Django sends the user to this address after a form.
    if (node.kind === 'return' && value && /^get_(success|redirect)_url$/.test(unitOf(node).name ?? ''))
      add('redirect', node, value, false);
    // SQL may be put together here, and run by code that is out of sight.
    if (hasSql && value && (isBuilt(value) || /^[+.]=$/.test(node.op ?? '')))
      add('statement', node, node.kind === 'return' ? value : node);
    if (hasSql && isCall(node, APPENDS)) add('statement', node, node);
    else if (hasSql && mayRunStatement(node))
      for (const given of argumentsOf(node).filter(isWholeStatement)) add('statement', node, given);
  }
  const isSent = ({ parent }: Node): boolean =>
    !!parent &&
    (sinks.some(({ kind, node }) => kind === 'html' && node === parent) ||
      (NAMED.test(parent.kind) &&
        matchesAt('sinks', parent, analysis.modelsOf(module)).some(({ tag }) => tag.meaning === 'html')));
  for (const node of markupIn(nodes)) if (!isSent(node)) add('markup', node, node);
  return sinks;
}

const namedAt = memo<Analysis, WeakMap<Node, Sink[]>>(() => new WeakMap());
const builtIn = memo<Analysis, WeakMap<Node, Sink[]>>(() => new WeakMap());

/** Picks the nodes at which to look. */
export type Matters = (node: Node) => boolean;

/** The sinks that a library names, in one function with its closures or in the code outside all functions. */
export function namedSinksIn(analysis: Analysis, { module, node: family }: Site, matters: Matters): Sink[] {
  const models = analysis.modelsOf(module);
  const mayBeSink = (node: Node): boolean =>
    NAMED.test(node.kind) &&
    ((isProduct(module) && mayBeImported(node, models)) ||
      matchesAt('sinks', node, models).some((hit) => inputsOf(node, hit).some(hasVariable)));
  return nodesIn(family)
    .filter((node) => mayBeSink(node) && matters(node))
    .flatMap((node) => remember(namedAt(analysis), node, () => namedSinks(analysis, module, node)));
}

export function builtSinksIn(analysis: Analysis, { module, node: family }: Site, matters: Matters): Sink[] {
  const built = remember(builtIn(analysis), family, () => builtSinks(analysis, module, family));
  return built.filter(({ node }) => matters(node));
}

export function sinksIn(analysis: Analysis, family: Site, matters: Matters = () => true): Sink[] {
  return [...namedSinksIn(analysis, family, matters), ...builtSinksIn(analysis, family, matters)];
}
