import { callsUpTo } from '../../frameworks/routes/routers.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { parameterOf, unitOf } from '../../semantic/bindings.ts';
import { originOf, soleDefinitionAt } from '../../semantic/definitions.ts';
import { argumentsOf, isCall, rootOf } from '../../semantic/expressions.ts';
import { parametersOf } from '../../semantic/functions.ts';
import { declaredType } from '../../semantic/types.ts';
import { child, children, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, wordsOf } from '../match.ts';
import { valuesIn } from '../regression/replacement.ts';

// Whether a look-up can find nothing depends on where its key comes from.

/** Code that fills a database looks up what it has just made. */
const SEEDS = /(^|\/)(seed(s|ers?)?|database\/factories)(\/|\.\w+$)/i;
/** Laravel's rule that a value names a row, as in `'team_id' => 'required|exists:teams,id'`. */
const EXISTS_RULE = /['"](\w+)['"] *=>[^\n]{0,200}?\bexists[:(]/g;
const AGGREGATE = /\bselect\s+(count|sum|min|max|avg|exists) ?\(/i;
const REQUEST =
  /^\$?(req|request|(\w+_)?params|searchParams|query|body|headers|data|payload|input|dto|_GET|_POST|_REQUEST)$/;
/** A request that is reached through a context, a view or a form. */
const HELD_REQUEST =
  /^((ctx|c|context|event|self|this)\.(req|request|params|query|kwargs|pathParameters)|\$this->request|form\.(cleaned_data|\w+\.data)|(self|serializer)\.validated_data)\b/;
/** The types of parameters that a framework fills from the request. */
const REQUEST_TYPE = /[a-z](Dto|DTO|Request|Command|Input|Form|Args|Body|Payload|Login|Create|Update)$/;
const BINDS_REQUEST =
  /^(PathVariable|(Request|Path|Query)Param|RequestBody|Param|Body|Query|Args|From(Body|Query|Route|Form))$/;
/** What the server itself has put on a request. */
const OF_SERVER = /^(\.|->)(user|session|auth)(?!_?(name|id)\b)/i;
const KEEPS_TEXT = /^(to_[si]|to(String|LowerCase)|trim|strip|split|lower|downcase|match)$/i;
const KEY = /\b((u?u)?id|slug|key|(user)?name|email|token|code)$/;
/** How many variables a key is followed through. */
const MOST_STEPS = 3;

/** What follows the request in a chain that starts from one. */
function partOfRequest(value: Node): string | undefined {
  const root = rootOf(value);
  const code = root.program.text.slice(root.start, root.end + 40);
  const parameter = parameterOf(root);
  const isBound =
    REQUEST_TYPE.test(declaredType(parameter)?.name ?? '') ||
    children(parameter, 'annotation').some(({ name }) => BINDS_REQUEST.test(name ?? '')) ||
    (root.name === 'kwargs' && parametersOf(unitOf(root))[0]?.name === 'request');
  const start = isBound || REQUEST.test(root.name ?? '') ? codeOf(root) : HELD_REQUEST.exec(code)?.[0];
  return start && code.slice(start.length);
}

/** It is a part of the request, or a parameter of `unit`. */
function isInput(value: Node, unit: Node | undefined, steps: number): boolean {
  const part = partOfRequest(value);
  if (part !== undefined) return !OF_SERVER.test(part);
  if (value.kind !== 'name' || (value.role === 'object' && !KEEPS_TEXT.test(value.parent?.name ?? ''))) return false;
  const origin = originOf(value);
  if (origin.kind === 'name' && parameterOf(origin)) return parameterOf(origin)?.parent === unit;
  // A part that is taken from another parameter is the field of a record.
  if (origin.kind === 'name') {
    const whole = soleDefinitionAt(origin);
    return (
      whole?.kind === 'assignment' && !!whole.value && steps < MOST_STEPS && hasInput(whole.value, undefined, steps + 1)
    );
  }
  return steps < MOST_STEPS && hasInput(origin, unit, steps + 1);
}

function hasInput(code: Node, unit: Node | undefined, steps = 0): boolean {
  const readsRequest = isCall(code, /^request$/) && code.program.language === 'php' && !!child(code, 'argument');
  return readsRequest || valuesIn(code).some((value) => isInput(value, unit, steps));
}

/** The calls of the chain that a call ends, also those that a variable holds the start of. */
export function queryOf(call: Node): Node[] {
  const calls = callsUpTo(call);
  const start = receiverOf(calls[0] ?? call);
  const held = start?.kind === 'name' && call.program.language === 'python' ? originOf(start) : undefined;
  return held?.kind === 'call' ? [...callsUpTo(held), ...calls] : calls;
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
  const operands = [...queryOf(call).flatMap(argumentsOf), ...(subject ? [subject] : [])];
  const parts = operands.flatMap((operand) => (operand.kind === 'function' ? operand.children : [operand]));
  return parts.some((part) => hasInput(part, onlyRequest ? undefined : unitOf(call))) && !isKnownRecord(module, call);
}
