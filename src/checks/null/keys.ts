import { callsUpTo } from '../../frameworks/routes/routers.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { parameterOf, unitOf } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, rootOf } from '../../semantic/expressions.ts';
import { find } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';
import { valuesIn } from '../regression/replacement.ts';

// Whether a look-up can find nothing depends on where its key comes from.

/** Code that fills a database looks up what it has just made. */
const SEEDS = /(^|\/)(seed(s|ers?)?|database\/factories)(\/|\.\w+$)/i;
/** Laravel's rule that a value names a row, as in `'team_id' => 'required|exists:teams,id'`. */
const EXISTS_RULE = /['"](\w+)['"] *=>[^\n]{0,200}?\bexists[:(]/g;
const AGGREGATE = /\bselect\s+(count|sum|min|max|avg|exists) ?\(/i;
const REQUEST = /^\$?(req|request|params|query|body|headers|data|payload|input|dto|_GET|_POST|_REQUEST)$/;
/** What the server itself has put on a request. */
const OF_SERVER = /^(\.|->)(user|session|auth)/i;
const KEEPS_TEXT = /^(to_[si]|to(String|LowerCase)|trim|strip|split|lower|downcase|match)$/i;
const KEY = /\b((u?u)?id|slug|key|(user)?name|email|token|code)$/;
/** How many variables a key is followed through. */
const MOST_STEPS = 3;

/** It is a part of the request, or a parameter of `unit`. */
function isInput(value: Node, unit: Node | undefined, steps: number): boolean {
  const root = rootOf(value);
  if (REQUEST.test(root.name ?? '')) return !OF_SERVER.test(root.program.text.slice(root.end, root.end + 12));
  if (value.kind !== 'name' || (value.role === 'object' && !KEEPS_TEXT.test(value.parent?.name ?? ''))) return false;
  const origin = originOf(value);
  if (origin.kind === 'name') return !!unit && parameterOf(origin)?.parent === unit;
  return steps < MOST_STEPS && valuesIn(origin).some((part) => isInput(part, unit, steps + 1));
}

/** A query that counts or adds up gives a row, whatever it finds. */
export function takesAggregate(call: Node): boolean {
  return argumentsOf(call).some((argument) => AGGREGATE.test(codeOf(originOf(argument)).slice(0, 80)));
}

/** It is given what a record is looked up by. */
export function takesKey(call: Node): boolean {
  return argumentsOf(call)
    .flatMap(valuesIn)
    .some(({ name }) => KEY.test(wordsOf(name)));
}

/** Something outside the function has made sure that the record is there. */
function isKnownRecord(module: Module, call: Node): boolean {
  if (SEEDS.test(module.path)) return true;
  if (call.program.language !== 'php') return false;
  const validated = new Set([...call.program.text.matchAll(EXISTS_RULE)].map(([, key]) => key));
  return !!find(call, (node) => validated.has(node.kind === 'string' ? node.value : node.name));
}

/**
 * A call, or the query that it ends, is given a parameter or a part of the request, which may name nothing. A constant
 * or the field of another record nearly always names something.
 */
export function takesInput(
  module: Module,
  call: Node,
  { subject, onlyRequest }: { subject?: Node; onlyRequest?: boolean } = {},
): boolean {
  const operands = [...callsUpTo(call).flatMap(argumentsOf), ...(subject ? [subject] : [])];
  const values = operands.flatMap((operand) =>
    (operand.kind === 'function' ? operand.children : [operand]).flatMap(valuesIn),
  );
  return (
    values.some((value) => isInput(value, onlyRequest ? undefined : unitOf(call), 0)) && !isKnownRecord(module, call)
  );
}
