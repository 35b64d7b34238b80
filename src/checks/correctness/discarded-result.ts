import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isThis, parameterOf } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { calleeOf } from '../../semantic/functions.ts';
import { isDiscarded } from '../../semantic/statements.ts';
import { isVague, typeOf } from '../../semantic/types.ts';
import { child, enclosing, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isScript, judged, matchAt, quote, replacing, sourceTool } from '../match.ts';
import { libraryCall } from '../shared/library-calls.ts';
import type { Match } from '../tool.ts';

const VALUE_TYPE = /str|char|byte|text|date|time|instant|^Big|array|list|set|map|collection|iterable|sequence/i;

function unthrownError(call: Node): Match[] {
  const { family } = traitsOf(call);
  if (!/^([A-Z]\w*)?(Error|Exception)$/.test(call.name ?? '') || family === 'ruby' || family === 'c') return [];
  if (call.op !== 'new' && !(family === 'python' && child(call, 'callee')?.kind === 'name')) return [];
  const keyword = family === 'python' ? 'raise' : 'throw';
  return [
    matchAt(
      call,
      { call, remedy: `Put \`${keyword}\` before it` },
      { fix: replacing(call, `${keyword} ${codeOf(call)}`) },
    ),
  ];
}

function unusedCopy(call: Node): Match[] {
  const hit = libraryCall(call, 'pure');
  const receiver = receiverOf(call);
  const takesRegex = isScript(call) && call.name === 'replace' && argumentsOf(call)[0]?.kind === 'regex';
  // In a `try`, the call may be there to see whether it throws.
  if ((!hit && !takesRegex) || isThis(receiver) || calleeOf(call) || enclosing(call, 'try')) return [];
  // A template prints it, and an object of another class has its own method of that name.
  const isPrinted = call.program.embedded && !(isScript(call) && enclosing(call, 'function'));
  const type = receiver && typeOf(receiver);
  const isTyped = !!type && !isVague(type);
  if (isPrinted || (isTyped && !VALUE_TYPE.test(type.name))) return [];
  if (
    argumentsOf(call).some(({ kind }) => kind === 'function') ||
    (call.name === 'concat' && receiver?.kind === 'call')
  )
    return [];
  const question = `Is \`${quote(receiver ?? call)}\` a string, date or array that \`${call.name}\` leaves unchanged?`;
  // A field, or what a call gave, may be any object with a method of that name.
  const isValue = !hit?.anyObject || isTyped || (!!receiver && !!parameterOf(receiver));
  return [matchAt(call, { call, remedy: 'Use its result' }, judged(isValue && !hit?.pattern.guess, question))];
}

export const discardedResult = sourceTool(
  'discarded-result',
  'An exception is built and not thrown, or the only effect of a call is thrown away.',
  (_, code) =>
    code.all('call').flatMap((call) => (isDiscarded(call) ? [...unthrownError(call), ...unusedCopy(call)] : [])),
);
