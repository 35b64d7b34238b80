import { roleOf } from '../../change/role.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { fill } from '../../project/arguments.ts';
import { isAbstract, resolveCall } from '../../project/calls.ts';
import { type Module, type Site, callersOf } from '../../project/index.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { unitOf } from '../../semantic/scopes.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { child, children, enclosing, functionName, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, quote } from '../match.ts';
import type { Match } from '../tool.ts';
import { mistypedArgument } from './argument-types.ts';
import { codeAt, isCallWritten, moduleTool, placeAt, stepAt, writtenCalls } from './change.ts';

/** Any other decorator may change what a function takes. */
const KEEPS_SIGNATURE =
  /^(staticmethod|classmethod|override|abstractmethod|final|lru_cache|cache|atomic|(async)?contextmanager)$/;
const READS_ARGUMENTS = /\barguments\b|\bfunc_(get|num)_arg/;

export function hasPlainSignature({ module, node }: Site): boolean {
  const isDecorated = children(node, 'annotation').some(({ name = '' }) => !KEEPS_SIGNATURE.test(name));
  const isBroken = module.program.errors.some(({ start }) => node.start <= start && start <= node.end);
  return !isBroken && !(isDecorated && traitsOf(node).family !== 'php') && !READS_ARGUMENTS.test(codeOf(node));
}

/** A class's method and an instance's can have one name, and `self` may be either. */
function hasRubyNamesake({ name = '', program }: Node): boolean {
  return program.language === 'ruby' && (functionsByName(program).get(name)?.length ?? 0) > 1;
}

/** A test's stand-in for a library's function, or in Ruby an instance's method for a call in the class's body. */
function isOutOfReach(call: Site, fn: Site): boolean {
  if (roleOf(fn.module.path) === 'test' && roleOf(call.module.path) !== 'test') return true;
  const isInClassBody = !receiverOf(call.node) && enclosing(call.node, 'class', 'function')?.kind === 'class';
  return call.node.program.language === 'ruby' && isInClassBody && !fn.node.modifiers.includes('static');
}

/** The one function that a call names, if what it takes can be read from its parameters. */
export function plainCallee(call: Site): Site | undefined {
  const { sites, meaning, receiver } = resolveCall(call);
  const [only, other] = sites;
  if (!only || other || !hasPlainSignature(only) || isOutOfReach(call, only)) return undefined;
  if (meaning.kind === 'function') {
    // One of several definitions may hold, and a stand-in is replaced by a function that takes more.
    const isRedefined = (meaning.sites.length > 1 && traitsOf(only.node).dynamic) || hasRubyNamesake(only.node);
    const isReplaced =
      only.node.role === 'value' &&
      (isEmpty(only.node) ||
        (meaning.variable?.node.parent?.parent?.kind === 'class' && traitsOf(only.node).family === 'python'));
    if (
      isRedefined ||
      isReplaced ||
      (traitsOf(only.node).dynamic &&
        (receiver ? !receiver.exact : only.node.program.language === 'ruby') &&
        (isAbstract(only.node) || isEmpty(only.node)))
    )
      return undefined;
  }
  return only;
}

function isEmpty(fn: Node): boolean {
  const body = child(fn, 'body');
  return !body || body.children.length === 0;
}

/** JavaScript passes `undefined` for what is left out, which fails only where the function goes straight into it. */
function failsWithout(parameter: Node): boolean {
  if (child(parameter, 'target')) return true;
  const [first] = bindingOf(parameter)?.references ?? [];
  const isUsed = first && (first.role === 'object' || first.role === 'callee') && first.parent?.op !== '?.';
  return (
    !!isUsed &&
    unitOf(first) === parameter.parent &&
    !enclosing(first, 'try', 'loop') &&
    conditionsAt(first).length === 0
  );
}

/** JavaScript and PHP drop an argument that no parameter takes. */
export function dropsSurplus(fn: Node): boolean {
  return /^(javascript|php)$/.test(traitsOf(fn).family);
}

/** Why a call of a function fails, if it does. */
export function misfit(call: Node, fn: Node): string | undefined {
  const { missing, extra, spread } = fill(call, fn);
  const [surplus] = extra;
  if (surplus?.kind === 'pair') return surplus.name && `passes \`${surplus.name}\`, which is not a parameter`;
  if (spread) return undefined;
  if (surplus && !dropsSurplus(fn))
    return `passes ${extra.length === 1 ? 'one argument' : `${extra.length} arguments`} too many`;
  const needed = missing.find((parameter) => fn.program.language !== 'javascript' || failsWithout(parameter));
  return needed && `passes nothing for \`${needed.name ?? quote(needed, 30)}\``;
}

/** A call that was there before does not fit either, so something wraps or replaces the function. */
export function hasOldMisfit(fn: Site, isMisfit: (call: Node) => boolean): boolean {
  return callersOf(fn).items.some((call) => !isCallWritten(call) && isMisfit(call.node));
}

function search(module: Module): Match[] {
  if (!traitsOf(module.program.root).dynamic) return [];
  return writtenCalls(module).flatMap((node) => {
    const call = { module, node };
    const fn = plainCallee(call);
    const reason = fn && traitsOf(fn.node).dynamic && (misfit(node, fn.node) ?? mistypedArgument(call, fn.node));
    if (!fn || !reason || conditionsAt(node).some(({ test }) => /\barity\b/.test(codeOf(test)))) return [];
    if (hasOldMisfit(fn, (other) => misfit(other, fn.node) === reason)) return [];
    const name =
      (fn.node.modifiers.includes('constructor') ? undefined : functionName(fn.node)) ??
      quote(child(node, 'callee') ?? node);
    const captures = { call: codeAt(call), reason, function: name, place: placeAt(fn, module) };
    return { line: node.line, captures, certainty: 'likely', flow: [stepAt(fn, module, 'is what the call runs')] };
  });
}

export const wrongArguments = moduleTool(
  'wrong-arguments',
  'A call does not fit the parameters of the function that it runs.',
  search,
);
