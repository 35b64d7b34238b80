import type { Node } from '../../languages/program.ts';
import {
  type Binding,
  type Definition,
  bindingOf,
  definitionsBy,
  isLocal,
  isWrite,
  unitOf,
} from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import {
  isIncrement,
  isLiteral,
  isPlace,
  methodCalledOn,
  numberOf,
  orderOf,
  sizedBy,
} from '../../semantic/expressions.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { isJump } from '../../semantic/statements.ts';
import { child, children, contains, enclosing, find } from '../../syntax/nodes.ts';
import { isC, matchAt, quote, sourceTool } from '../match.ts';
import { isPlainLocal, readsOf } from '../shared/reads.ts';
import type { Match } from '../tool.ts';

/** The variable that a `for` loop starts. */
function counterOf(loop: Node | undefined): Node | undefined {
  const [start, other] = children(loop, 'init');
  const target = start?.kind === 'assign' && !other ? child(start, 'target') : undefined;
  return target?.kind === 'name' ? target : undefined;
}

function loopsAround(node: Node): Node[] {
  const outer = enclosing(node, 'loop', 'function');
  return outer?.kind === 'loop' ? [outer, ...loopsAround(outer)] : [];
}

/** An inner loop tests, steps or resets the counter of a loop around it. */
function outerCounter(loop: Node, counter: Node): string | undefined {
  const outers = loopsAround(loop).flatMap((outer) => counterOf(outer) ?? []);
  const [update, second] = children(loop, 'update');
  // A loop that is left by a jump needs no test of its own counter.
  const condition = find(child(loop, 'body'), isJump) ? undefined : child(loop, 'condition');
  const parts = [condition, second ? undefined : update];
  // `for (start = at; *at; at++)` only notes where it began.
  if (isPlace(child(counter.parent, 'value')) && !parts.some((part) => mentions(part, counter))) return undefined;
  for (const part of parts) {
    const outer = mentions(part, counter) ? undefined : outers.find((each) => mentions(part, each));
    if (part && outer)
      return `This loop counts with \`${counter.name}\`, but \`${quote(part)}\` uses the outer loop's \`${outer.name}\``;
  }
  const resets = outers.some((outer) => same(outer, counter)) && isLiteral(child(counter.parent, 'value'));
  return resets && !find(enclosing(loop, 'block'), (node) => node.start > loop.end && isJump(node))
    ? `This loop resets \`${counter.name}\`, which the loop around it counts with too`
    : undefined;
}

function wrongDirection(loop: Node, counter: Node): string | undefined {
  const [condition, update] = [child(loop, 'condition'), child(loop, 'update')];
  const order = orderOf(condition);
  // In C, an unsigned counter may be meant to wrap around.
  if (!condition || !order || !update || !isIncrement(update) || isC(loop)) return undefined;
  return same(update.children[0], counter) && same(update.op === '++' ? order.high : order.low, counter)
    ? `\`${quote(update)}\` moves away from the limit in \`${quote(condition)}\`, so the loop never starts or never stops`
    : undefined;
}

function wrongCounter(loop: Node): Match[] {
  const counter = counterOf(loop);
  const slip = counter && (outerCounter(loop, counter) ?? wrongDirection(loop, counter));
  return slip ? [matchAt(loop, { slip })] : [];
}

function variablesOf(loop: Node): Binding[] {
  return definitionsBy(loop).map(({ binding }) => binding);
}

/** The variable of an earlier loop that ran to its end, so that it holds the last item. */
function leftOverLoop(use: Node, loop: Node): Node | undefined {
  const binding = bindingOf(use);
  const isEarlier = ({ kind, node }: Definition): boolean => kind === 'element' && node.end <= loop.start;
  if (!binding?.definitions.some(isEarlier) || isWrite(use) || binding.unit !== unitOf(use)) return undefined;
  const definitions = definitionsAt(use);
  const isStale = definitions.every(
    (each) => isEarlier(each) && !find(each.node, ({ kind }) => kind === 'break' || kind === 'goto'),
  );
  return isStale ? definitions.at(-1)?.node : undefined;
}

function wrongElement(loop: Node): Match[] {
  const [body, items] = [child(loop, 'body'), child(loop, 'value')];
  if (!body || !items || !child(loop, 'target')) return [];
  const stale = find(body, (node) => node.kind === 'name' && !!leftOverLoop(node, loop));
  if (stale && enclosing(stale, 'loop') === loop) {
    const slip = `\`${stale.name}\` is left over from the loop on line ${leftOverLoop(stale, loop)?.line}, so every round of this one uses that loop's last item`;
    return [matchAt(stale, { slip })];
  }
  const variables = variablesOf(loop);
  const isUnused = (binding: Binding): boolean =>
    !readsOf(binding).some(
      (use) => contains(loop, use) || (use.start > loop.end && definitionsAt(use).some(({ node }) => node === loop)),
    );
  if (variables.length === 0 || !variables.every((binding) => isUnused(binding) && isPlainLocal(binding))) return [];
  const isCount = items.kind !== 'name' && items.kind !== 'member';
  if (isCount || find(body, isJump)) return [];
  const outer = loopsAround(loop)
    .flatMap(variablesOf)
    .flatMap(readsOf)
    .find((use) => contains(body, use));
  const instead = outer ?? find(body, (node) => same(node, items) && !sizedBy(node.parent));
  const slip = `The loop never uses \`${variables.at(-1)?.name}\`, so every round works on \`${instead && quote(instead)}\` and none on its own item`;
  return instead ? [matchAt(instead, { slip })] : [];
}

/** It measures a collection or reads one of its elements. Any other use may change its size. */
function keepsSize({ parent }: Node): boolean {
  const isDeleted = parent?.parent?.syntax === 'delete_statement';
  return !!sizedBy(parent) || (parent?.kind === 'index' && parent.role !== 'target' && !isDeleted);
}

/** It is arithmetic over numbers, and over locals and sizes that the loop does not change. */
function isFixed(value: Node, loop: Node): boolean {
  if (value.kind === 'binary') return value.children.every((side) => isFixed(side, loop));
  if (numberOf(value) !== undefined) return true;
  const sized = sizedBy(value);
  const binding = bindingOf(sized ?? value);
  if (!binding || !isLocal(binding) || binding.shared) return false;
  // A call may reach the collection by another name.
  if (sized && find(child(loop, 'body'), (node) => (node.kind === 'call' && !sizedBy(node)) || node.kind === 'await'))
    return false;
  const changes = sized
    ? binding.references.some((use) => contains(loop, use) && !keepsSize(use))
    : binding.definitions.some(({ node }) => contains(loop, node) && node.role !== 'init') ||
      binding.references.some((use) => contains(loop, use) && methodCalledOn(use));
  return !changes && isPlainLocal(binding);
}

/** `while (i < n)`, where nothing in the loop changes `i` or `n`, and nothing leaves it. */
function fixedCondition(loop: Node): Match[] {
  const condition = child(loop, 'condition');
  if (!condition || !orderOf(condition) || condition.children.every(isLiteral) || !isFixed(condition, loop)) return [];
  // In C, a macro may change a variable or jump.
  if (find(loop, (node) => isJump(node) || node.kind === 'yield' || (isC(node) && node.kind === 'call'))) return [];
  const slip = `Nothing in the loop changes \`${quote(condition)}\`, so once it starts it never ends`;
  return [matchAt(loop, { slip })];
}

export const wrongLoopVariable = sourceTool(
  'wrong-loop-variable',
  "A loop uses another loop's variable, or does not move towards its end.",
  (_, code) =>
    code
      .all('loop')
      .flatMap((loop) => [...wrongCounter(loop), ...wrongElement(loop), ...fixedCondition(loop)].slice(0, 1)),
);
