import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { routineOf } from '../../semantic/uses.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';
import { moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { calleeName, callsLike, newCalls } from './calls.ts';
import { departureAt, habitAmong } from './habit.ts';

const LEAST = 5;

/** A call's named arguments, and the entries of an object that it is given. */
function optionsOf(call: Node): Node[] {
  return argumentsOf(call).flatMap((it) => (it.kind === 'map' ? it.children : it.kind === 'pair' ? it : []));
}

function lacking(module: Module, call: Node): Match[] {
  const others = callsLike(call);
  // A call that names a field or a setting has the options of that one.
  if (others.length < LEAST || /^(:\w+|["']\w+["'])$/.test(codeOf(argumentsOf(call)[0] ?? call))) return [];
  const own = optionsOf(call);
  const isSpread = (node: Node): boolean => /^(\.\.\.|\*)/.test(codeOf(node));
  const count = (node: Node): number => argumentsOf(node).filter(({ kind }) => kind !== 'pair').length;
  // Options may be in a variable, or be given by position.
  const fits = (other: Node): boolean =>
    count(other) === count(call) &&
    argumentsOf(other).every(({ kind }, at) => kind !== 'map' || argumentsOf(call)[at]?.kind === 'map');
  if ([...own, ...argumentsOf(call)].some(isSpread) || !others.every(fits)) return [];
  const given = others.flatMap(optionsOf);
  if (!own.every(({ name }) => given.some((option) => option.name === name))) return [];
  // Only an option with one value everywhere is a setting, and not data.
  const [option, another] = [...groupBy(given, codeOf).values()].flatMap(([first, ...rest]) =>
    first && rest.length + 1 === others.length && !own.some(({ name }) => name === first.name) ? first : [],
  );
  if (!option || another || new Set(others.map(routineOf)).size < 3) return [];
  if (/^(false|null|undefined|None|nil)$/i.test(codeOf(child(option, 'value') ?? option))) return [];
  return departureAt(
    module,
    call,
    habitAmong(others, () => true, LEAST),
    { call: calleeName(call), option },
  );
}

export const missingOption = moduleTool(
  'missing-option',
  'A call lacks an option that all the other calls of that function pass, with one value.',
  (module) => newCalls(module).flatMap((call) => lacking(module, call)),
);
