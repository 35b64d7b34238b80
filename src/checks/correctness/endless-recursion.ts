import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { classOf, isThis, unitOf } from '../../semantic/bindings.ts';
import { argumentsOf, isIncrement } from '../../semantic/expressions.ts';
import { calleeOf, functionsByName, isAsync, parametersOf } from '../../semantic/functions.ts';
import { isJump } from '../../semantic/statements.ts';
import { child, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isC, matchAt, sourceTool } from '../match.ts';
import { accessorKindOf } from '../shared/accessors.ts';
import type { Match } from '../tool.ts';

/** No branch, loop or handler stands around it in its function. */
function isUnconditional(node: Node, fn: Node): boolean {
  const outer = node.parent;
  if (node === fn || !outer) return true;
  const isOptional =
    /^(if|loop|switch|try|catch|defer)$/.test(outer.kind) ||
    /^(&&|\|\||\?\?|\?:|\?\.|go)=?$/.test(outer.op ?? '') ||
    outer.syntax.startsWith('preproc');
  // In C, a block in a block is the body of a macro that loops.
  const isMacroBody = isC(outer) && outer.kind === 'block' && outer.parent?.kind === 'block';
  return !isOptional && !isMacroBody && isUnconditional(outer, fn);
}

function passesOwnParameters(call: Node, fn: Node): boolean {
  const own = parametersOf(fn).map(({ name }) => name);
  return argumentsOf(call).map(codeOf).join() === own.join();
}

/** A return above can end the recursion, unless each round has the same arguments and changes nothing. */
function canStop(node: Node, fn: Node): boolean {
  const above = (test: (other: Node) => boolean): boolean =>
    !!find(fn, (other) => other.end <= node.start && test(other));
  if (find(fn, ({ kind }) => kind === 'yield')) return true;
  if (!above((other) => isJump(other) || other.op === '?')) return false;
  const changes = (other: Node): boolean => other.kind === 'call' || other.kind === 'assign' || isIncrement(other);
  return node.kind !== 'call' || !passesOwnParameters(node, fn) || above(changes);
}

function callsItself(call: Node, fn: Node): boolean {
  const receiver = receiverOf(call);
  const isOwn = receiver ? isThis(receiver) : !child(fn, 'object') && (!classOf(fn) || traitsOf(fn).implicitThis);
  if (!isOwn || call.op === 'new' || calleeOf(call) !== fn) return false;
  // Rust's `(self.run)()` calls a field, which may have a method's name.
  if (fn.program.language === 'rust' && codeOf(call).startsWith('(')) return false;
  // Where functions are overloaded, one with other types may be inherited or imported.
  const overloads = /^(java|kotlin|csharp|cpp)$/.test(fn.program.language);
  return !overloads || (passesOwnParameters(call, fn) && functionsByName(fn.program).get(fn.name)?.length === 1);
}

function recursionAt(node: Node): Match[] {
  const fn = unitOf(node);
  if (!node.name || fn.name !== node.name || isAsync(fn)) return [];
  const accessor = accessorKindOf(fn);
  const repeats =
    node.kind === 'call'
      ? !accessor && !child(fn, 'annotation') && callsItself(node, fn)
      : isThis(child(node, 'object')) && accessor === (node.role === 'target' ? 'set' : 'get');
  return repeats && isUnconditional(node, fn) && !canStop(node, fn)
    ? [matchAt(node, { function: node.name, use: node })]
    : [];
}

export const endlessRecursion = sourceTool(
  'endless-recursion',
  'A function calls itself with no way to stop.',
  (_, code) => [...code.all('call'), ...code.all('member')].flatMap(recursionAt),
);
