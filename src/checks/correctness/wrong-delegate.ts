import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { isThis } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { functionsByName, parametersOf } from '../../semantic/functions.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { child, dottedName, enclosing, functionName, receiverOf } from '../../syntax/nodes.ts';
import { matchAt } from '../match.ts';
import { wordListOf } from '../shared/words.ts';
import type { Match } from '../tool.ts';

/** How many functions must forward to their namesake, and what share of the calls, to show a habit. */
const FEWEST = 4;
const SHARE = 0.8;

function outermost(node: Node): Node | undefined {
  const fn = enclosing(node, 'function');
  return fn && (outermost(fn) ?? fn);
}

const callsByReceiver = memo((program: Program) =>
  groupBy(program.all('call'), (call) => dottedName(receiverOf(call))),
);

function isToNamesake(call: Node): boolean {
  const fn = outermost(call);
  return !!fn && functionName(fn) === call.name;
}

function namesOf(nodes: Node[]): string {
  return nodes.map(({ name }) => name).join();
}

/** In a class that forwards each method to its namesake, `remove(key)` calls `inner.get(key)`. */
export function wrongDelegate(call: Node): Match[] {
  if (!functionsByName(call.program).has(call.name) || isToNamesake(call)) return [];
  const [receiver, fn] = [receiverOf(call), outermost(call)];
  const [inner, name] = [dottedName(receiver), fn && functionName(fn)];
  if (!inner || inner === 'super' || isThis(receiver) || !fn || !name) return [];
  // `clearAllRows` may well call `clearRows`.
  if (wordListOf(call.name ?? '').every((word) => wordListOf(name).includes(word))) return [];
  const isAllItDoes = statementsOf(child(fn, 'body')).length <= 1 && call.parent?.kind !== 'pair';
  if (!isAllItDoes || namesOf(argumentsOf(call)) !== namesOf(parametersOf(fn))) return [];
  const others =
    callsByReceiver(call.program)
      .get(inner)
      ?.filter((other) => other !== call) ?? [];
  const forwards = others.filter(isToNamesake);
  if (forwards.length < FEWEST || forwards.length < SHARE * (others.length + 1)) return [];
  if (!forwards.some((other) => other.name === call.name) || others.some((other) => outermost(other) === fn)) return [];
  const slip = `\`${name}\` calls \`${call.name}\`, while ${forwards.length} other functions here call their namesake on \`${inner}\``;
  return [matchAt(call, { slip })];
}
