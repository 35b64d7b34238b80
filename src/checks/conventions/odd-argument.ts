import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { type Module, type Site, argumentsFor, calleeOf } from '../../project/index.ts';
import { argumentsOf, baseOf, unwrap } from '../../semantic/expressions.ts';
import { nodesOf, routineOf } from '../../semantic/uses.ts';
import { codeOf, matchAt, replacing, wordsOf } from '../match.ts';
import { moduleTool, placeAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { countOf, habitAmong, nearest } from './habit.ts';

const LEAST = 3;
/** Roles that a thing of any kind can have. */
const ROLE = /^(entity|object|item|resource|record|model|parent|child|target|source|owner|subject|node|ref\w*)$/;

function thingIn(name: string | undefined): string | undefined {
  return /id$/i.test(name ?? '') ? /(\w+) id$/.exec(wordsOf(name).replace(/^get /, ''))?.[1] : undefined;
}

/** `order` for `orderId`, `order.id` and `getOrder().getId()`. Undefined for what is no id. */
function identifiedBy(value: Node | undefined): string | undefined {
  const node = value && unwrap(value);
  if (!node || !/^(name|member|call)$/.test(node.kind) || argumentsOf(node).length > 0) return undefined;
  if (!/^(get )?id$/.test(wordsOf(node.name))) return thingIn(node.name);
  const member = node.kind === 'call' ? baseOf(node) : node;
  return (
    wordsOf(member && baseOf(member)?.name)
      .split(' ')
      .at(-1) || undefined
  );
}

/** Why the call is known to take the id of this thing: by its other calls, or by its parameter's name. */
function evidenceFor(module: Module, argument: Node, thing: string): { reason: string; site: Site } | undefined {
  const call = argument.parent as Node;
  const given = argumentsOf(call);
  const others = callsLike(call)
    .filter((other) => argumentsOf(other).length === given.length)
    .flatMap((other) => argumentsOf(other)[given.indexOf(argument)] ?? []);
  if (others.some((other) => identifiedBy(other) === identifiedBy(argument))) return undefined;
  const callee = calleeOf(module, call);
  const filled = callee?.kind === 'function' ? [...argumentsFor({ module, node: call }, callee)] : [];
  const [parameter] = filled.find(([, values]) => values.includes(argument)) ?? [];
  if (thingIn(parameter?.name) === identifiedBy(argument)) return undefined;
  const habit = habitAmong(others, (other) => identifiedBy(other) === thing, LEAST);
  const [node] = habit?.followers ?? [];
  if (habit && node) return { reason: `${countOf(habit)} calls here pass`, site: { module, node } };
  if (!callee || !parameter || thingIn(parameter.name) !== thing) return undefined;
  return { reason: `its parameter \`${parameter.name}\` is`, site: { module: callee.module, node: parameter } };
}

const idsIn = memo((routine: Node): Node[] =>
  nodesOf(routine).filter((node) => thingIn(node.name) && node.role !== 'callee' && identifiedBy(node)),
);

function oddId(module: Module, call: Node, argument: Node): Match[] {
  const given = thingIn(argument.name);
  if (!given || ROLE.test(given) || !identifiedBy(argument) || wordsOf(call.name).includes(given)) return [];
  // `Kind.OrderId` is a constant, and no id.
  if (/^[A-Z]/.test(baseOf(argument)?.name ?? '')) return [];
  if (argumentsOf(call).some(({ kind, value }) => kind === 'string' && wordsOf(value).includes(given))) return [];
  const otherIds = nearest(idsIn(routineOf(call)), argument).filter((node) => isAlike(node, argument));
  const passed = argumentsOf(call).map(identifiedBy);
  for (const [thing, [meant]] of groupBy(otherIds, identifiedBy)) {
    // Following the call into another file is paid for only where something here hints at that thing.
    const hints = [call.name, ...callsLike(call).flatMap(argumentsOf).map(identifiedBy)];
    if (
      !thing ||
      !meant ||
      ROLE.test(thing) ||
      given.startsWith(thing) ||
      passed.includes(thing) ||
      !hints.some((hint) => wordsOf(hint).includes(thing))
    )
      continue;
    const { reason, site } = evidenceFor(module, argument, thing) ?? {};
    if (!reason || !site) continue;
    const captures = { call: calleeName(call), argument, meant, thing, reason, place: placeAt(site, module) };
    return [matchAt(argument, captures, { fix: replacing(argument, codeOf(meant)) })];
  }
  return [];
}

/** Both are variables, or both are read from one object. */
function isAlike(one: Node, other: Node): boolean {
  const objectOf = (node: Node): string => codeOf(node).replace(/[\w$]+(\(\))?$/, '');
  return objectOf(one) === objectOf(other);
}

export const oddArgument = moduleTool(
  'odd-argument',
  'A function is given the id of one thing, while its other calls give the id of another.',
  (module) => newCalls(module).flatMap((call) => argumentsOf(call).flatMap((it) => oddId(module, call, it))),
);
