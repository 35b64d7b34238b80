import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { classOf, isThis, unitOf } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { calleeOf, functionsByName, isAsync, parametersOf } from '../../semantic/functions.ts';
import { isJump } from '../../semantic/statements.ts';
import { child, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, matchAt, sourceTool } from '../match.ts';
import { accessorKindOf } from '../shared/accessors.ts';
import type { Match } from '../tool.ts';

/** No branch, loop or handler stands around it in its function, and nothing above it can leave. */
function alwaysRuns(node: Node, fn: Node): boolean {
  for (let outer = node; outer !== fn && outer.parent; outer = outer.parent) {
    const isOptional =
      /^(if|loop|switch|try|catch|defer)$/.test(outer.parent.kind) ||
      /^(&&|\|\||\?\?|\?:|\?\.|go)=?$/.test(outer.parent.op ?? '') ||
      outer.parent.syntax.startsWith('preproc');
    if (isOptional) return false;
  }
  return !find(
    fn,
    (other) => other.kind === 'yield' || (other.end <= node.start && (isJump(other) || other.op === '?')),
  );
}

function callsItself(call: Node, fn: Node): boolean {
  const receiver = receiverOf(call);
  const isOwn = receiver ? isThis(receiver) : !child(fn, 'object') && (!classOf(fn) || traitsOf(fn).implicitThis);
  if (!isOwn || call.op === 'new' || calleeOf(call) !== fn) return false;
  // Where functions are overloaded, one with other types may be inherited or imported.
  const own = parametersOf(fn).map(({ name }) => name);
  const given = argumentsOf(call).map(codeOf);
  const overloads = /^(java|kotlin|csharp|cpp)$/.test(fn.program.language);
  return !overloads || (given.join() === own.join() && functionsByName(fn.program).get(fn.name)?.length === 1);
}

function recursionAt(node: Node): Match[] {
  const fn = unitOf(node);
  if (!node.name || fn.name !== node.name || isAsync(fn)) return [];
  const accessor = accessorKindOf(fn);
  const repeats =
    node.kind === 'call'
      ? !accessor && !child(fn, 'annotation') && callsItself(node, fn)
      : isThis(child(node, 'object')) && accessor === (node.role === 'target' ? 'set' : 'get');
  return repeats && alwaysRuns(node, fn) ? [matchAt(node, { function: node.name, use: node })] : [];
}

export const endlessRecursion = sourceTool('endless-recursion', 'A function calls itself on every path.', (_, code) =>
  [...code.all('call'), ...code.all('member')].flatMap(recursionAt),
);
