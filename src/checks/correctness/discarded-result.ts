import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isThis } from '../../semantic/bindings.ts';
import { argumentsOf, isCall } from '../../semantic/expressions.ts';
import { calleeOf } from '../../semantic/functions.ts';
import { isDiscarded } from '../../semantic/statements.ts';
import { child, enclosing, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, judged, matchAt, quote, replacing, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** Methods that leave their receiver as it is and return a new value. */
const PURE_METHODS: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^(trim(Start|End)?|to(Lower|Upper)Case|toSorted|toReversed|pad(Start|End)|substring|concat|replaceAll)$/,
  python: /^([lr]?strip|lower|upper|removeprefix|removesuffix)$/,
  java: /^(trim|strip|to(Lower|Upper)Case|substring|replaceFirst|(plus|minus)(Days|Hours|Minutes|Seconds))$/,
  kotlin: /^(trim|lowercase|uppercase|substring|sorted(By)?)$/,
  csharp: /^(Trim(Start|End)?|To(Lower|Upper)(Invariant)?|Substring|Add(Days|Hours|Minutes|Seconds))$/,
  ruby: /^(strip|downcase|upcase|chomp)$/,
};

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
  const receiver = receiverOf(call);
  if (!receiver || !PURE_METHODS[traitsOf(call).family]?.test(call.name ?? '')) return [];
  // In a `try`, the call may be there to see whether it throws.
  if (isThis(receiver) || calleeOf(call) || enclosing(call, 'try')) return [];
  const all = argumentsOf(call);
  if (all.some(({ kind }) => kind === 'function') || (call.name === 'concat' && receiver.kind === 'call')) return [];
  const sure = !isCall(call, /^(concat|trim|strip)$/) || all.length === (call.name === 'concat' ? 1 : 0);
  const question = `Is \`${quote(receiver)}\` a string, date or array that \`${call.name}\` leaves unchanged?`;
  return [matchAt(call, { call, remedy: 'Assign its result' }, judged(sure, question))];
}

export const discardedResult = sourceTool(
  'discarded-result',
  'An exception is built and not thrown, or the only effect of a call is thrown away.',
  (_, code) =>
    code.all('call').flatMap((call) => (isDiscarded(call) ? [...unthrownError(call), ...unusedCopy(call)] : [])),
);
