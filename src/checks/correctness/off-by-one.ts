import type { Node } from '../../languages/program.ts';
import { changesBetween, factsAt, guardOf, isKnown, isTested } from '../../semantic/conditions.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, decidedBy, isCall, numberOf, orderOf, sidesOf, sizedBy } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { isEarlyExit } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, children, enclosing, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isC, matchAt, replacing, sourceTool } from '../match.ts';
import { capacityOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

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
    return [matchAt(test, { access, cause: test }, { fix })];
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
  return use?.parent && !isTested(use) ? [matchAt(loop, { access: use.parent, cause: range })] : [];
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
  return [matchAt(start ?? position.parent, { access: position.parent, cause: start ?? size })];
}

export const offByOne = sourceTool('off-by-one', 'An index can equal the size of what it indexes.', (_, code) => [
  ...code.all('binary').flatMap(inclusiveBound),
  ...code.all('loop').flatMap(inclusiveRange),
  ...[...code.all('member'), ...code.all('call')].flatMap(readAtSize),
]);
