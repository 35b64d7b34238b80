import { child, children, enclosing, find, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { branchExits, decidedBy, isEarlyExit } from '../faults/control.ts';
import { argumentsOf, isCall, keyOf, numberOf, orderOf, same, sidesOf, sizedBy } from '../faults/expression.ts';
import { guardsAt, isKnown } from '../faults/guards.ts';
import { isC, matchAt, rewrite, sourceTool } from '../match.ts';
import { capacityOf } from '../memory/buffers.ts';
import { changesBetween, originOf, usesAfter } from '../faults/variables.ts';

/** The access in which this is the position, and what it reads from. */
function accessAt(program: Program, position: Node): { access: Node; collection: Node } | undefined {
  const access = position.parent;
  const indexed = access?.kind === 'index' && position.role === 'key' && children(access, 'key').length === 1;
  // Go's slices keep no trace of their colon, and C may take the address of the end.
  if (indexed && (textOf(program, access).includes(':') || access.parent?.op === '&')) return undefined;
  const called =
    position.role === 'argument' &&
    isCall(access, /^(get|charAt|elementAt)$/) &&
    argumentsOf(access).length === 1 &&
    /java$|kotlin/.test(program.language);
  const collection = indexed ? child(access, 'object') : called && access ? receiverOf(access) : undefined;
  // In most languages a write there can append, or add a key to a map.
  const appends = access?.role === 'target' && !/^(java|c|rust)$/.test(program.language);
  return access && collection && !appends ? { access, collection } : undefined;
}

function isSizeOf(program: Program, bound: Node, collection: Node): boolean {
  const value = originOf(bound);
  if (value !== bound && changesBetween(bound, value.end, collection)) return false;
  if (isC(program)) {
    const capacity = capacityOf(program, collection);
    return (
      (!!capacity &&
        (capacity === textOf(program, bound) ||
          (isCall(value, /^(ARRAY_SIZE|_?countof)$/) && same(argumentsOf(value)[0], collection)))) ||
      (program.language === 'cpp' && value.name === 'size' && same(sizedBy(value), collection))
    );
  }
  return same(sizedBy(value), collection);
}

/** `i <= size` lets `items[i]` through. */
function inclusiveBounds(program: Program): Match[] {
  return program.all('binary').flatMap((test) => {
    const order = orderOf(test);
    const decision = order && decidedBy(test);
    if (!order || !decision) return [];
    const refuses = order.strict && isEarlyExit(decision) && branchExits(decision, 'then');
    if (order.strict && !refuses) return [];
    const [position, bound] = refuses ? [order.high, order.low] : [order.low, order.high];
    if (position.kind !== 'name' || !(sizedBy(bound) || bound.kind === 'name' || isC(program))) return [];
    for (const use of usesAfter(position, test)) {
      const { access, collection } = accessAt(program, use) ?? {};
      if (!access || !collection || !isSizeOf(program, bound, collection)) continue;
      const guards = guardsAt(use);
      if (!guards.some((guard) => guard.test === test && guard.property === 'capped')) continue;
      const otherwiseTested =
        guards.some((guard) => guard.test !== test && guard.property !== 'floored') ||
        !!find(
          enclosing(use, 'loop'),
          (node) =>
            node !== test &&
            node.kind === 'binary' &&
            node.children.some((side) => same(side, bound)) &&
            node.children.some((side) => same(side, position)),
        );
      if (otherwiseTested || (decision.kind === 'if' && changesBetween(position, test.end, use))) continue;
      const exact = textOf(program, test).replace(/([<>])=?(?=[^<>]*$)/, refuses ? '$1=' : '$1');
      const fix = /->|<.*[<>]|>.*[<>]/.test(textOf(program, test)) ? undefined : rewrite(program, test, exact);
      return [matchAt(program, test, { access, cause: test }, { fix })];
    }
    return [];
  });
}

/** `for (i in 0..size)` and `for i in range(len(items) + 1)`. */
function inclusiveRanges(program: Program): Match[] {
  return program.all('loop').flatMap((loop) => {
    const [position, range] = [child(loop, 'target'), child(loop, 'value')];
    const end = isCall(range, /^range$/) ? argumentsOf(range).slice(0, 2).at(-1) : undefined;
    const inclusive = range?.op === (program.language === 'rust' ? '..=' : '..');
    const bound = inclusive
      ? sidesOf(range)[1]
      : end?.op === '+' && numberOf(sidesOf(end)[1]) === 1
        ? sidesOf(end)[0]
        : undefined;
    if (!position || !range || !bound) return [];
    const use = find(
      child(loop, 'body'),
      (node) => node.name === position.name && same(sizedBy(bound), accessAt(program, node)?.collection),
    );
    return use?.parent && guardsAt(use).length === 0
      ? [matchAt(program, loop, { access: use.parent, cause: range })]
      : [];
  });
}

/** `items[items.length]`, and a loop that counts down from there. */
function readsAtSize(program: Program): Match[] {
  return [...program.all('member'), ...program.all('call')].flatMap((size) => {
    const sized = sizedBy(size);
    if (!sized || isC(program)) return [];
    const start = size.role === 'value' && size.parent?.role === 'init' ? size.parent : undefined;
    const counter = child(start, 'target');
    const countsDown = counter && child(start?.parent, 'update')?.op === '--';
    const position = countsDown
      ? find(
          child(start?.parent, 'body'),
          (node) => node.name === counter.name && same(accessAt(program, node)?.collection, sized),
        )
      : size;
    const { access, collection } = (position && accessAt(program, position)) ?? {};
    if (!access || keyOf(collection) !== keyOf(sized) || (countsDown && position && isKnown('capped', position)))
      return [];
    return [matchAt(program, start ?? access, { access, cause: start ?? size })];
  });
}

export const offByOne = sourceTool('off-by-one', 'An index can equal the size of what it indexes.', (program) =>
  [inclusiveBounds, inclusiveRanges, readsAtSize].flatMap((search) => search(program)),
);
