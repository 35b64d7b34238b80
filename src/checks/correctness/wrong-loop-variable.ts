import type { Node } from '../../languages/program.ts';
import { type Binding, bindingOf, definitionsBy, isWrite, unitOf } from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { isIncrement, isLiteral, isPure, numberOf, orderOf, sizedBy } from '../../semantic/expressions.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { isJump } from '../../semantic/statements.ts';
import { child, children, contains, enclosing, find, walk } from '../../syntax/nodes.ts';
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

function wrongCounter(loop: Node): Match[] {
  const counter = counterOf(loop);
  const [condition, update, body] = [child(loop, 'condition'), child(loop, 'update'), child(loop, 'body')];
  if (!counter || !condition || !update) return [];
  const report = (slip: string): Match[] => [matchAt(loop, { slip })];
  const outerCounters = loopsAround(loop).flatMap((outer) => counterOf(outer) ?? []);
  const strange = (part: Node): Node | undefined =>
    mentions(part, counter) ? undefined : outerCounters.find((outer) => mentions(part, outer));
  const wrong = [condition, ...(children(loop, 'update').length > 1 ? [] : [update])].find(strange);
  if (wrong && !(find(body, isJump) && wrong === condition))
    return report(
      `This loop counts with \`${counter.name}\`, but \`${quote(wrong)}\` uses the outer loop's \`${strange(wrong)?.name}\``,
    );
  if (
    outerCounters.some((outer) => same(outer, counter)) &&
    isLiteral(child(counter.parent, 'value')) &&
    !find(enclosing(loop, 'block'), (node) => node.start > loop.end && isJump(node))
  )
    return report(`This loop resets \`${counter.name}\`, which the loop around it counts with too`);
  const order = orderOf(condition);
  if (!order || !isIncrement(update) || !same(update.children[0], counter) || isC(loop)) return [];
  const movesAway = same(update.op === '++' ? order.high : order.low, counter);
  return movesAway
    ? report(
        `\`${quote(update)}\` moves away from the limit in \`${quote(condition)}\`, so the loop never starts or never stops`,
      )
    : [];
}

function variablesOf(loop: Node): Binding[] {
  return definitionsBy(loop).map(({ binding }) => binding);
}

/** The variable of an earlier loop that ran to its end, so that it holds the last item. */
function leftOverLoop(use: Node, loop: Node): Node | undefined {
  const binding = bindingOf(use);
  const isEarlier = ({ kind, node }: Binding['definitions'][number]): boolean =>
    kind === 'element' && node.end <= loop.start;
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

/** `while (i < n)`, where nothing in the loop changes `i` or `n`, and nothing leaves it. */
function fixedCondition(loop: Node): Match[] {
  const condition = child(loop, 'condition');
  if (
    !condition ||
    !orderOf(condition) ||
    !isPure(condition) ||
    find(loop, (node) => isJump(node) || node.kind === 'yield')
  )
    return [];
  const parts: Node[] = [];
  walk(condition, (node) => (node.kind === 'binary' ? true : (parts.push(node), false)));
  const isFixed = (part: Node): boolean => {
    const sized = sizedBy(part);
    const binding = bindingOf(sized ?? part);
    if (numberOf(part) !== undefined) return true;
    if (!binding || binding.shared || !isPlainLocal(binding)) return false;
    // Any other use of a collection may change its size.
    if (sized)
      return !binding.references.some(
        (use) =>
          unitOf(use) !== binding.unit ||
          (contains(loop, use) &&
            !sizedBy(use.parent) &&
            !(
              use.parent?.kind === 'index' &&
              use.parent.role !== 'target' &&
              use.parent.parent?.syntax !== 'delete_statement'
            )),
      );
    return !binding.definitions.some(({ node }) => contains(loop, node) && node.role !== 'init');
  };
  if (parts.every(isLiteral) || !parts.every(isFixed) || (isC(loop) && find(loop, ({ kind }) => kind === 'call')))
    return [];
  return [
    matchAt(loop, { slip: `Nothing in the loop changes \`${quote(condition)}\`, so once it starts it never ends` }),
  ];
}

export const wrongLoopVariable = sourceTool(
  'wrong-loop-variable',
  "A loop uses another loop's variable, or does not move towards its end.",
  (_, code) =>
    code
      .all('loop')
      .flatMap((loop) => [...wrongCounter(loop), ...wrongElement(loop), ...fixedCondition(loop)].slice(0, 1)),
);
