import type { Fix } from '../../core/finding.ts';
import type { Node } from '../../languages/program.ts';
import { changesBetween, conditionsAt, factsAt, guardOf, isKnown, isTested } from '../../semantic/conditions.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, decidedBy, isCall, numberOf, orderOf, sidesOf, sizedBy } from '../../semantic/expressions.ts';
import type { Condition } from '../../semantic/graph.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { isCaught, isEarlyExit } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, children, contains, enclosing, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isC, isScript, matchAt, quote, replacing, sourceTool } from '../match.ts';
import { capacityOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

function pastEnd(place: Node, access: Node, cause: Node, fix?: Fix): Match {
  return matchAt(
    place,
    { access, problem: `can reach one past the last element, because of \`${quote(cause)}\`` },
    { fix },
  );
}

/** The access in which this is the position, and what it reads from. */
function accessAt(position: Node): { access: Node; collection: Node } | undefined {
  const access = position.parent;
  const { language } = position.program;
  if (!access) return undefined;
  const isIndexed = access.kind === 'index' && position.role === 'key' && children(access, 'key').length === 1;
  // A slice may start at the end, and C may take the address of the end.
  if (isIndexed && (access.op?.includes(':') || access.parent?.op === '&')) return undefined;
  const isCalled =
    position.role === 'argument' &&
    (language === 'java' || language === 'kotlin') &&
    isCall(access, /^(get|charAt|elementAt)$/) &&
    argumentsOf(access).length === 1;
  const collection = isIndexed ? child(access, 'object') : isCalled ? receiverOf(access) : undefined;
  // In most languages a write there can append, or add a key to a map.
  const appends = access.role === 'target' && !/^(java|c|rust)$/.test(language);
  return collection && !appends && !/map|dict/i.test(typeOf(collection)?.name ?? '')
    ? { access, collection }
    : undefined;
}

function isSizeOf(bound: Node, collection: Node): boolean {
  const size = originOf(bound);
  if (size !== bound && changesBetween(collection, size, collection)) return false;
  if (!isC(bound)) return same(sizedBy(size), collection);
  const capacity = capacityOf(collection);
  if (!capacity) return size.name === 'size' && size.kind === 'call' && same(sizedBy(size), collection);
  return (
    capacity === codeOf(bound) || (isCall(size, /^(ARRAY_SIZE|_?countof)$/) && same(argumentsOf(size)[0], collection))
  );
}

/** Another test in the loop or above the use deals with the last position. */
function isOtherwiseTested(use: Node, test: Node, bound: Node): boolean {
  if (factsAt(use).some((fact) => fact.test !== test && !/^(lowerBound|nonZero)$/.test(fact.property))) return true;
  const comparesBoth = (node: Node): boolean =>
    node !== test &&
    node.kind === 'binary' &&
    [bound, use].every((value) => node.children.some((side) => same(side, value)));
  return !!find(enclosing(use, 'loop'), comparesBoth);
}

/** `i <= size` lets `items[i]` through, and so does `if (i > size) return`. */
function inclusiveBound(test: Node): Match[] {
  const order = orderOf(test);
  const decision = order && decidedBy(test);
  if (!order || !decision) return [];
  const refuses = order.strict && isEarlyExit(decision) && !!child(decision, 'then');
  if (order.strict && !refuses) return [];
  const [position, bound] = refuses ? [order.high, order.low] : [order.low, order.high];
  if (position.kind !== 'name' || !(sizedBy(bound) || bound.kind === 'name' || isC(test))) return [];
  for (const use of usesAfter(position, test)) {
    const { access, collection } = accessAt(use) ?? {};
    if (!access || !collection || !isSizeOf(bound, collection) || guardOf(['upperBound'], use)?.test !== test) continue;
    if (isOtherwiseTested(use, test, bound) || changesBetween(position, test, use)) continue;
    const code = codeOf(test);
    const exact = code.replace(/([<>])=?(?=[^<>]*$)/, refuses ? '$1=' : '$1');
    const fix = /->|<.*[<>]|>.*[<>]/.test(code) ? undefined : replacing(test, exact);
    return [pastEnd(test, access, test, fix)];
  }
  return [];
}

/** The last value of `0..last` or of `range(last + 1)`. */
function lastOfRange(range: Node): Node | undefined {
  if (range.op === (range.program.language === 'rust' ? '..=' : '..')) return sidesOf(range)[1];
  const end = isCall(range, /^range$/) ? argumentsOf(range).slice(0, 2).at(-1) : undefined;
  return end?.op === '+' && numberOf(sidesOf(end)[1]) === 1 ? sidesOf(end)[0] : undefined;
}

/** `for (i in 0..size)` and `for i in range(len(items) + 1)`. */
function inclusiveRange(loop: Node): Match[] {
  const [position, range] = [child(loop, 'target'), child(loop, 'value')];
  const sized = range && sizedBy(lastOfRange(range));
  if (!position || !range || !sized) return [];
  const use = find(child(loop, 'body'), (node) => same(node, position) && same(sized, accessAt(node)?.collection));
  return use?.parent && !isTested(use) ? [pastEnd(loop, use.parent, range)] : [];
}

/** `items[items.length]`, and a loop that counts down from there. */
function readAtSize(size: Node): Match[] {
  const sized = sizedBy(size);
  if (!sized || isC(size)) return [];
  const start = size.role === 'value' && size.parent?.role === 'init' ? size.parent : undefined;
  const counter = child(start?.parent, 'update')?.op === '--' ? child(start, 'target') : undefined;
  const reads = (node: Node): boolean => same(accessAt(node)?.collection, sized);
  const position = counter ? find(child(start?.parent, 'body'), (node) => same(node, counter) && reads(node)) : size;
  if (!position?.parent || !reads(position) || (counter && isKnown('upperBound', position))) return [];
  return [pastEnd(start ?? position.parent, position.parent, start ?? size)];
}

/** The outcome says that the position is the size, or that the collection has no elements. */
function provesPastEnd({ test, holds, subject }: Condition, position: Node, collection: Node): boolean {
  if (subject) return false;
  if (same(test, collection)) return !holds && position.kind === 'number' && collection.program.language === 'python';
  const isFirst = numberOf(position) === 0;
  if (isCall(test, /^is_?empty$/i)) return holds && isFirst && same(receiverOf(test), collection);
  const [left, right] = sidesOf(test);
  const [size, other] = sizedBy(left) ? [left, right] : [right, left];
  if (!same(sizedBy(size), collection) || !(same(other, position) || (isFirst && numberOf(other) === 0))) return false;
  const order = orderOf(test);
  if (!order) return holds === test.op?.startsWith('=') && /^[!=]==?$/.test(test.op ?? '');
  return holds ? order.low === size : order.high === size;
}

/** `if (i == items.length) use(items[i])`. */
function readPastEnd(access: Node): Match[] {
  const position = child(access, 'key');
  const collection = position && accessAt(position)?.collection;
  const check = enclosing(access, 'if', 'function');
  // These give undefined or null there, which code may rely on.
  if (!collection || check?.kind !== 'if' || isC(access) || /^(php|ruby)$/.test(access.program.language)) return [];
  if (!mentions(child(check, 'condition'), collection) || (isScript(access) && access.role !== 'object')) return [];
  const proof = conditionsAt(access).find(
    (condition) => contains(check, condition.test) && provesPastEnd(condition, position, collection),
  );
  if (!proof || access.op === '?.' || access.parent?.op === '?.' || changesBetween(position, proof.test, position))
    return [];
  // Any other use in between may add an element, and so may a call if the collection is shared.
  const mayGrow = (node: Node): boolean =>
    node.start >= proof.test.end &&
    node.end <= access.start &&
    (same(node, collection) || node.kind === 'call' || node.kind === 'await');
  const problem = `runs only when \`${quote(proof.test)}\` is ${proof.holds}, and then there is no such element`;
  return find(check, mayGrow) ? [] : [matchAt(access, { access, problem })];
}

/** `for (i = 0; i < items.length; i++) use(items[i + 1])`, and the same under `if (i <= last)`. */
function readOfNext(access: Node): Match[] {
  const key = child(access, 'key');
  const [position, step] = key?.op === '+' ? sidesOf(key) : [];
  const collection = key && position && numberOf(step) === 1 ? accessAt(key)?.collection : undefined;
  if (!position || !collection || isCaught(access) || /^(php|ruby)$/.test(access.program.language)) return [];
  if (isScript(access) && (access.role !== 'object' || access.parent?.op === '?.')) return [];
  const [guard, other] = conditionsAt(access).filter(({ test }) => mentions(test, position));
  const order = guard?.holds && !other ? orderOf(guard.test) : undefined;
  if (!guard || !order || !same(order.low, position) || changesBetween(position, guard.test, position)) return [];
  const owner = decidedBy(guard.test);
  const stepsByOne = owner?.kind === 'if' || child(owner, 'update')?.op === '++';
  const isLast = order.strict
    ? isSizeOf(order.high, collection)
    : /^last_?(index|idx|col|row|line|pos)/i.test(order.high.name ?? '');
  return isLast && stepsByOne && !isC(access) ? [pastEnd(guard.test, access, guard.test)] : [];
}

export const offByOne = sourceTool('off-by-one', 'An index can equal the size of what it indexes.', (_, code) => [
  ...code.all('binary').flatMap(inclusiveBound),
  ...code.all('loop').flatMap(inclusiveRange),
  ...[...code.all('member'), ...code.all('call')].flatMap(readAtSize),
  ...code.all('index').flatMap((access) => [...readPastEnd(access), ...readOfNext(access)]),
]);
