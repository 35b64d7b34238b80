import type { Kind, Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, classOf, isLocal, isThis, lookUp, memberOf, unitOf } from '../../semantic/bindings.ts';
import { claimsOf } from '../../semantic/claims.ts';
import {
  argumentsOf,
  decidedBy,
  isCall,
  isLiteral,
  isLogical,
  isPlace,
  isPure,
  sidesOf,
  termsOf,
} from '../../semantic/expressions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { isStatement, neighbourOf, statementsOf } from '../../semantic/statements.ts';
import { child, children, enclosing, receiverOf } from '../../syntax/nodes.ts';
import type { ChangedCode } from '../changed-code.ts';
import { codeOf, hasComment, isC, isScript, judged, matchAt, quote, sourceTool, wordsOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { borrowedLabel } from './borrowed-label.ts';
import { borrowedValues } from './borrowed-value.ts';
import { crossedLabels } from './crossed-labels.ts';
import { halfEditedCopies } from './half-edited-copy.ts';

const HOLDS_SIBLINGS: Kind[] = ['file', 'block', 'case', 'switch', 'map', 'list', 'call', 'element'];
/** Longer pieces of code are not compared. */
const LONGEST = 2000;
/** A shorter list may well be a tuple. */
const FEWEST_ITEMS = 5;
/** How many statements above it the same call is looked for. */
const NEAR = 3;
/** Doing these twice does twice as much. */
const ADDS_UP = /write|print|echo|put|append|push|add|emit|send|draw|next|skip|move|step|press|click|dispatch/i;
const COMPARES = /^(equals|compare)/i;

/** The text decides, since the program model leaves out a few small things. */
function spelling(node: Node): string {
  return node.end - node.start > LONGEST ? `${node.start}` : codeOf(node).replace(/("[^"\n]*"|'[^'\n]*')|\s+/g, '$1');
}

/** The first node that is spelt like an earlier one. */
function repeated(nodes: Node[]): Node | undefined {
  const seen = new Set<string>();
  return nodes.find((node) => seen.size === seen.add(spelling(node)).size);
}

function repeatedTerm(chain: Node): Match[] {
  const terms = chain.parent?.op === chain.op || !decidedBy(chain) ? [] : termsOf(chain, chain.op);
  const twice = repeated(terms);
  if (!twice || isLiteral(twice) || !terms.every(isPure)) return [];
  return [matchAt(twice, { slip: `\`${quote(twice)}\` is tested twice in one condition` })];
}

function sameOperands(node: Node): Match[] {
  const [left, right] = sidesOf(node);
  // `x != x` and `x == x` on a plain variable are the old test for NaN.
  const compares = /^([<>]=?|-|\/)$/.test(node.op ?? '') || (/^[!=]==?$/.test(node.op ?? '') && left?.kind !== 'name');
  if (!compares || !left || !right || left.end - left.start !== right.end - right.start) return [];
  if (!(isPlace(left) || left.kind === 'call') || !isPure(left) || !repeated([left, right])) return [];
  return [matchAt(node, { slip: `\`${quote(node)}\` has the same value on both sides` })];
}

/** `a.equals(a)`. */
function comparedWithItself(call: Node): Match[] {
  const [receiver, [other, second]] = [receiverOf(call), argumentsOf(call)];
  if (!isCall(call, COMPARES) || !receiver || !other || second || !isPlace(other) || !repeated([receiver, other]))
    return [];
  return [matchAt(call, { slip: `\`${quote(call)}\` has the same value on both sides` })];
}

/** In a method that compares two objects, `name == other.title`. */
function crossedFields(test: Node): Match[] {
  const isComparison = test.kind === 'call' ? isCall(test, COMPARES) : /^[!=]==?$/.test(test.op ?? '');
  if (!isComparison || !/^(equals?|__eq__|eq|compareTo)$/i.test(unitOf(test).name ?? '')) return [];
  const [own, other] = (test.kind === 'call' ? [receiverOf(test), ...argumentsOf(test)] : sidesOf(test)).slice(-2);
  if (other?.kind !== 'member' || !isLocal(bindingOf(child(other, 'object'))) || isThis(child(other, 'object')))
    return [];
  const field = bindingOf(own);
  const owner = classOf(test);
  if (!own || field?.kind !== 'field' || !owner || wordsOf(own.name) === wordsOf(other.name)) return [];
  if (memberOf(owner, other.name ?? '')?.kind !== 'field') return [];
  return [matchAt(test, { slip: `\`${quote(own)}\` is compared with another field, \`${quote(other)}\`` })];
}

/** One name stands twice in a list of names that are otherwise all different. */
function repeatedItem({ role, op, syntax, children: items }: Node): Match[] {
  // An enum's row gives each of its values another meaning.
  if (syntax === 'argument_list') return [];
  const isName = ({ kind, value = '' }: Node): boolean =>
    kind === 'member' || (kind === 'string' && /^[a-z][\w.:-]{2,}$/i.test(value));
  if (role === 'target' || op || items.length < FEWEST_ITEMS || !items.every(isName)) return [];
  const twice = new Set(items.map(spelling)).size === items.length - 1 ? repeated(items) : undefined;
  // A list of days may end with the one that it starts with.
  const isRing = twice?.kind === 'string' && twice === items.at(-1) && same(twice, items[0]);
  return twice && !isRing && !hasComment(twice)
    ? [matchAt(twice, { slip: `\`${quote(twice)}\` is listed twice` })]
    : [];
}

/** A run of calls of one function, in which one stands twice. */
function repeatedCall(call: Node): Match[] {
  if (
    call.role ||
    call.program.embedded ||
    !isStatement(call) ||
    !argumentsOf(call).some(({ kind }) => kind === 'member')
  )
    return [];
  for (let step = 1; step <= NEAR; step++) {
    const above = neighbourOf(call, -step);
    if (above?.kind !== 'call' || above.name !== call.name) break;
    // Two in a row are more often meant.
    if (step > 1 && repeated([above, call]) && !ADDS_UP.test(call.name ?? '') && !hasComment(call))
      return [matchAt(call, { slip: `This repeats line ${above.line} with nothing changed` })];
  }
  return [];
}

function selfAssignment(assign: Node): Match[] {
  const [target, value] = [child(assign, 'target'), child(assign, 'value')];
  if (assign.op !== '=' || assign.declares || !target || !value || target.name !== value.name) return [];
  if (!isPlace(target) || !isPure(target) || !isStatement(assign) || keyOf(target) !== keyOf(value)) return [];
  // In C it silences a warning, in a Python class it copies a global, and on a property it may run a setter.
  if (target.kind === 'name' && (isC(assign) || enclosing(assign, 'class', 'function')?.kind !== 'function')) return [];
  const owner = unitOf(assign);
  const stores = owner.modifiers.includes('constructor') || /^set\w/i.test(owner.name ?? '');
  const hasNamesake = isThis(child(target, 'object')) && lookUp(target.name ?? '', target)?.kind === 'parameter';
  const question = `Was \`${quote(assign)}\` meant to assign something else?`;
  const sure = target.kind === 'name' ? stores : hasNamesake || (stores && !!bindingOf(target));
  return [matchAt(assign, { slip: `\`${quote(target)}\` is assigned to itself` }, judged(sure, question))];
}

function elseIf(node: Node | undefined): Node | undefined {
  const otherwise = child(node, 'else');
  return otherwise?.kind === 'if' && !child(otherwise, 'init') ? otherwise : undefined;
}

function sameBranches(node: Node): Match[] {
  const [condition, then, otherwise] = [child(node, 'condition'), child(node, 'then'), child(node, 'else')];
  if (!condition || !then || !otherwise || otherwise.kind === 'if' || node.role === 'else') return [];
  if (
    then.children.length !== otherwise.children.length ||
    statementsOf(then).length === 0 ||
    !repeated([then, otherwise])
  )
    return [];
  // `x = wide ? 0 : 0` is written for symmetry with the line beside it.
  const isBeside = (other: Node): boolean =>
    other !== node && Math.abs(other.line - node.line) <= 2 && same(child(other, 'condition'), condition);
  if (isLiteral(then) && node.program.all('if').some(isBeside)) return [];
  // A test of type can pick another overload for the same text.
  if (claimsOf(condition, true).some(({ property }) => property === 'typed')) return [];
  return [matchAt(node, { slip: `Both branches of \`${quote(condition)}\` are the same` })];
}

/** The links of an `if … else if` chain, for the first of them. */
function linksFrom(node: Node): Node[] {
  if (!elseIf(node) || elseIf(node.parent) === node) return [];
  const links: Node[] = [];
  for (let link: Node | undefined = node; link; link = elseIf(link)) links.push(link);
  return links;
}

function repeatedCondition(node: Node): Match[] {
  const conditions = linksFrom(node).flatMap((link) => children(link, 'condition'));
  const twice = repeated(conditions);
  if (!twice || !conditions.every(isPure)) return [];
  return [matchAt(twice, { slip: `\`${quote(twice)}\` is tested a second time, so this branch never runs` })];
}

function repeatedKey(map: Node): Match[] {
  if (map.role === 'target') return [];
  const keys = map.children.flatMap((entry) => (entry.kind === 'pair' ? children(entry, 'key') : []));
  const twice = repeated(keys.filter((key) => isLiteral(key) || key.kind === 'name'));
  const entries = keys
    .filter((key) => twice && spelling(key) === spelling(twice))
    .flatMap(({ parent }) => parent ?? []);
  if (!twice || repeated(entries)) return [];
  return [matchAt(twice, { slip: `The key ${quote(twice)} is given twice, so its first value is lost` })];
}

function repeatedCase(node: Node): Match[] {
  // Elsewhere the compiler refuses it.
  if (!traitsOf(node).dynamic && !isScript(node)) return [];
  const labels = node.children.flatMap((each) => (child(each, 'guard') ? [] : children(each, 'condition')));
  const twice = repeated(labels.filter((label) => isLiteral(label) || (label.kind === 'member' && isPure(label))));
  return twice ? [matchAt(twice, { slip: `The case ${quote(twice)} is given twice, so this one never runs` })] : [];
}

/** The statements, entries, arguments, terms and branches that stand side by side. */
function siblingsIn(code: ChangedCode): Node[][] {
  const chains = code.all('binary').filter((node) => isLogical(node) && node.parent?.op !== node.op);
  return [
    ...HOLDS_SIBLINGS.flatMap((kind) => code.all(kind)).map(({ children }) => children),
    ...chains.map((chain) => termsOf(chain, chain.op)),
    ...code.all('if').map(linksFrom),
  ];
}

function uneditedCopies(siblings: Node[]): Match[] {
  const halfEdited = halfEditedCopies(siblings);
  return halfEdited.length > 0 ? halfEdited : [...borrowedValues(siblings), ...crossedLabels(siblings)];
}

export const copyPasteSlip = sourceTool(
  'copy-paste-slip',
  'The same operand, test, branch or key stands where two different ones belong.',
  (_, code) => [
    ...code.all('binary').flatMap((node) => (isLogical(node) ? repeatedTerm(node) : sameOperands(node))),
    ...code.all('assign').flatMap(selfAssignment),
    ...code.all('if').flatMap((node) => [...sameBranches(node), ...repeatedCondition(node)]),
    ...code.all('map').flatMap(repeatedKey),
    ...code.all('switch').flatMap(repeatedCase),
    ...siblingsIn(code).flatMap(uneditedCopies),
    ...code.all('list').flatMap(repeatedItem),
    ...[...code.all('binary'), ...code.all('call')].flatMap(crossedFields),
    ...code.all('call').flatMap((call) => [...comparedWithItself(call), ...repeatedCall(call)]),
    ...code.all('string').flatMap(borrowedLabel),
  ],
);
