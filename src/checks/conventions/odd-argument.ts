import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { argumentsOf, baseOf, unwrap } from '../../semantic/expressions.ts';
import { nodesOf, routineOf } from '../../semantic/uses.ts';
import { codeOf, wordsOf } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { commonest, departureAt, habitAmong } from './habit.ts';

const LEAST = 3;

/** `order` for `orderId`, `order.id` and `getOrder().getId()`. Undefined for what is no id. */
function identifiedBy(value: Node | undefined): string | undefined {
  const node = value && unwrap(value);
  if (!node || !/^(name|member|call)$/.test(node.kind) || argumentsOf(node).length > 0) return undefined;
  const [, thing] = /^(?:get )?(.*?) ?\bid$/.exec(wordsOf(node.name)) ?? [];
  if (thing !== '') return thing?.split(' ').at(-1);
  const member = node.kind === 'call' ? baseOf(node) : node;
  return (
    wordsOf(member && baseOf(member)?.name)
      .split(' ')
      .at(-1) || undefined
  );
}

function oddIds(module: Module, call: Node): Match[] {
  return argumentsOf(call).flatMap((argument, position) => {
    const given = identifiedBy(argument);
    if (!given) return [];
    const count = argumentsOf(call).length;
    const others = callsLike(call).flatMap(
      (it) => (argumentsOf(it).length === count && argumentsOf(it)[position]) || [],
    );
    const things = others.map(identifiedBy);
    const named = wordsOf(call.name).split(' ');
    const usual = things.find((thing) => thing && named.includes(thing)) ?? commonest(things);
    if (!usual || things.includes(given) || named.includes(given)) return [];
    // Where the function's name says whose id it takes, one other call is enough.
    const habit = named.includes(usual)
      ? { followers: others.filter((it) => identifiedBy(it) === usual), total: others.length + 1 }
      : habitAmong(others, (other) => identifiedBy(other) === usual, LEAST);
    const isMeant = (node: Node): boolean =>
      node.role !== 'callee' && identifiedBy(node) === usual && node.parent !== call && isAlike(node, argument);
    const meant = habit && nodesOf(routineOf(call)).find(isMeant);
    return meant ? departureAt(module, argument, habit, { call: calleeName(call), argument, meant, thing: usual }) : [];
  });
}

/** Both are variables, or both are read from one object. */
function isAlike(one: Node, other: Node): boolean {
  const objectOf = (node: Node): string => codeOf(node).replace(/[\w$]+(\(\))?$/, '');
  return objectOf(one) === objectOf(other) && wordsOf(other.name) !== 'id';
}

export const oddArgument = moduleTool(
  'odd-argument',
  'A function is given the id of one thing, while its other calls give the id of another.',
  (module) => newCalls(module).flatMap((call) => oddIds(module, call)),
);
