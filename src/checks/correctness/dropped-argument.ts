import type { Node } from '../../languages/program.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { argumentsOf, withWrappers } from '../../semantic/expressions.ts';
import { argumentFor, calleeOf, parametersOf } from '../../semantic/functions.ts';
import { isDiscarded } from '../../semantic/statements.ts';
import { child, contains } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, sourceTool } from '../match.ts';
import { readsOf } from '../shared/reads.ts';
import type { Match } from '../tool.ts';

/** The call has a value for it at hand, and nothing shows that the value is meant for the first call alone. */
function isDropped(parameter: Node, call: Node): boolean {
  if (!child(parameter, 'value') || argumentFor(call, parameter)) return false;
  const reads = readsOf(bindingOf(parameter));
  const deciding = [call, ...conditionsAt(call).map(({ test }) => test)];
  return reads.length > 0 && !reads.some((read) => deciding.some((part) => contains(part, read)));
}

function droppedBy(call: Node): Match[] {
  const callee = calleeOf(call);
  if (callee?.kind !== 'function' || !contains(callee, call) || hasComment(call)) return [];
  // A result that is built into another is often about something else, for which the default is right.
  if (!isDiscarded(withWrappers(call)) && !/^(return|yield)$/.test(withWrappers(call).parent?.kind ?? '')) return [];
  if (argumentsOf(call).some((argument) => /^(\*|\.\.\.)/.test(codeOf(argument)))) return [];
  const parameter = parametersOf(callee).find((each) => isDropped(each, call));
  return parameter?.name ? [matchAt(call, { function: call.name ?? '', parameter: parameter.name })] : [];
}

export const droppedArgument = sourceTool(
  'dropped-argument',
  'A function calls itself without an optional argument that it was given.',
  (_, code) => code.all('call').flatMap(droppedBy),
);
