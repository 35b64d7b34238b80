import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal, unitOf } from '../../semantic/bindings.ts';
import { followPaths } from '../../semantic/paths.ts';
import { typeOf } from '../../semantic/types.ts';
import { writes } from '../../semantic/uses.ts';
import { child } from '../../syntax/nodes.ts';

const ERROR_NAME = /^\$?(err\w*|\w+Err(or)?)$/;

/** A variable that holds an error, by its type or else by its name. */
export function isErrorVariable(node: Node): boolean {
  return node.kind === 'name' && (ERROR_NAME.test(node.name ?? '') || typeOf(node)?.name === 'error');
}

/** What becomes of a value that is stored in a local variable and read on no path. Undefined if it may be read. */
export function unreadStore(variable: Node, assign: Node): 'overwritten' | 'abandoned' | undefined {
  const binding = bindingOf(variable);
  if (!binding || !isLocal(binding) || binding.references.some((use) => unitOf(use) !== unitOf(assign)))
    return undefined;
  if (binding.unit !== unitOf(assign) || binding.definitions.some(({ kind }) => kind === 'address')) return undefined;
  // A bare `return` reads Go's named results.
  const isResult = binding.definitions[0]?.node.kind === 'type';
  let [isRead, isOverwritten] = [false, false];
  const outcome = followPaths(assign, {
    passes: (node) => {
      isRead ||=
        node.kind === 'return'
          ? isResult && !child(node, 'value')
          : node.kind === 'name' && bindingOf(node) === binding;
      const overwrites = node.kind !== 'unary' && writes(node, variable);
      isRead ||= overwrites && node.kind === 'assign' && node.op !== '=';
      isOverwritten ||= overwrites;
      return !isRead && !overwrites;
    },
  });
  if (isRead || outcome === 'limit') return undefined;
  return isOverwritten ? 'overwritten' : 'abandoned';
}
