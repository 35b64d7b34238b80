import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { holderOf } from '../../semantic/expressions.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, receiverOf } from '../../syntax/nodes.ts';
import { quote, wordOf } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { newCalls } from './calls.ts';
import { commonest, departureAt, habitAmong, nearest } from './habit.ts';

const LEAST = 3;

/** `/images/` of a path. */
function familyOf({ value = '' }: Node): string | undefined {
  return value.includes(' ') ? undefined : /^\/[a-z][\w-]*\//.exec(value)?.[0];
}

const stringsByFamily = memo((program: Program) => groupBy(program.all('string'), familyOf));

/** The call that takes a string, or a text that starts with it, as its first argument. */
function takerOf(text: Node): Node | undefined {
  const { role, parent } = text;
  if (role === 'left' && parent) return takerOf(parent);
  return parent?.kind === 'call' && child(parent, 'argument') === text ? parent : undefined;
}

/** Whether a result goes to a call like this one, at once or through a variable: to the same object, or function. */
function endsUpIn(result: Node | undefined, call: Node): boolean {
  const holder = result && holderOf(result);
  const takers = (holder ? usesAfter(holder, result) : [result]).map((use) => use && takerOf(use));
  const target = (taker: Node): Node | undefined => receiverOf(taker) ?? child(taker, 'callee');
  return takers.some((taker) => taker && wordOf(target(taker)) === wordOf(target(call)));
}

/** `get('/images/a')` where every other path under `/images/` is first given to `baseUrl`. */
function bareString(module: Module, call: Node): Match[] {
  let text = child(call, 'argument');
  while (text?.kind === 'binary') text = text.children[0];
  const family = text?.kind === 'string' ? familyOf(text) : undefined;
  if (!text || !family) return [];
  const others = nearest(stringsByFamily(call.program).get(family) ?? [], text);
  const wrapper = commonest(others.map((other) => takerOf(other)?.name));
  const habit = wrapper && wrapper !== wordOf(call) && habitAmong(others, (it) => takerOf(it)?.name === wrapper, LEAST);
  if (!habit || !habit.followers.slice(0, LEAST).some((other) => endsUpIn(takerOf(other), call))) return [];
  return departureAt(module, text, habit, {
    value: quote(text).replaceAll('`', ''),
    wrapper,
    family,
  });
}

export const missingWrapper = moduleTool(
  'missing-wrapper',
  'A path is passed as it is, while paths like it first go through one function.',
  (module) => newCalls(module).flatMap((call) => bareString(module, call)),
);
