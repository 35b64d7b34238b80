import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, dottedName, find, functionName } from '../syntax/nodes.ts';
import { bindingOf } from './bindings.ts';
import { calleeOf, isAsync } from './functions.ts';

const ASSERTS_NON_NULL = /^(requireNonNull|(check|require|assert)NotNull|assertIsNotNone|notNull|ThrowIfNull)$/;

function isStandardExit(node: Node): boolean {
  const { neverReturn, bareCalls } = traitsOf(node);
  const isBare = node.kind === 'name' && bareCalls && !/^(callee|object|key|argument)$/.test(node.role ?? '');
  const callee = isBare ? node : node.kind === 'call' && node.op !== 'new' ? child(node, 'callee') : undefined;
  const name = dottedName(callee);
  if (!name || !(neverReturn.test(name) || (isBare && name === 'raise'))) return false;
  const binding = bindingOf(callee);
  return (
    !binding ||
    binding.kind === 'import' ||
    (binding.kind === 'function' && !child(binding.definitions[0]?.node, 'body'))
  );
}

/** It ends in a throw or an exit, and has no return. A method that only throws may be meant to be overridden. */
function alwaysThrows(definition: Node): boolean {
  const body = child(definition, 'body');
  const last = body?.kind === 'block' ? body.children.at(-1) : body;
  if (!last || !(last.kind === 'throw' || isStandardExit(last)) || isAsync(definition)) return false;
  const mayBeOverridden =
    bindingOf(definition)?.owner && !definition.modifiers.some((word) => /^(private|static)$/.test(word));
  return !mayBeOverridden && !find(body, ({ kind }) => kind === 'return' || kind === 'yield');
}

const throwingNames = memo(
  (program: Program) => new Set(program.all('function').filter(alwaysThrows).map(functionName)),
);

/** A call that ends the program or always throws. */
export function isExitCall(node: Node): boolean {
  if ((node.kind !== 'call' && node.kind !== 'name') || node.parent?.kind === 'defer' || node.parent?.op === 'go')
    return false;
  if (isStandardExit(node)) return true;
  const callee = node.kind === 'call' && throwingNames(node.program).has(node.name) ? calleeOf(node) : undefined;
  return !!callee && alwaysThrows(callee);
}

/** What a call makes sure of about its first argument, by failing otherwise. */
export function assertedBy(call: Node): 'true' | 'nonNull' | undefined {
  if (!child(call, 'argument')) return undefined;
  if (ASSERTS_NON_NULL.test(call.name ?? '')) return 'nonNull';
  return traitsOf(call).asserts?.test(dottedName(child(call, 'callee')) ?? '') ? 'true' : undefined;
}
