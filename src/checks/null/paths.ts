import type { Node } from '../../languages/program.ts';
import { fill } from '../../project/arguments.ts';
import type { Module, Site } from '../../project/index.ts';
import { bindingOf, isLocal, isThis } from '../../semantic/bindings.ts';
import { type Property, claimsOfCondition } from '../../semantic/claims.ts';
import { conditionsAt, guardOf } from '../../semantic/conditions.ts';
import { assertedBy } from '../../semantic/exits.ts';
import { argumentsOf, baseOf, decidedBy, holderOf, isCall, rootOf, withWrappers } from '../../semantic/expressions.ts';
import type { Block } from '../../semantic/graph.ts';
import { keyOf, mentions } from '../../semantic/keys.ts';
import { findAfter } from '../../semantic/paths.ts';
import { isDiscarded } from '../../semantic/statements.ts';
import { writes } from '../../semantic/uses.ts';
import { child, contains, enclosing, find, receiverOf } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';
import { plainCallee } from '../project/wrong-arguments.ts';
import { failingUseOf, isExpected, surelyFailing } from './uses.ts';

/** Calls that tell of a failure, and return. */
const REPORTS =
  /^[^(]*(\b_?(log(ger|ging)?|console|slog|fmt|System\.(err|out))\b|\b(f?print(f|ln|StackTrace)?|puts|perror)\(|\bhttp\.Error\()|^(res|reply)\.(status|send|json|code)\b/i;
/** How many functions an argument is followed through. */
const MOST_CALLS = 5;

/** Where a null value makes the code fail. */
export interface Failure {
  /** The value, where it is used. */
  value: Node;
  use: Node;
  /** Where the use is a call: the place in the called function that fails. */
  inside?: Site;
}

export interface NullPath {
  value: Node;
  /** The step after which the value is null. */
  from: Node;
  /** The error beside the value, which is set while the value is null. */
  error?: Node;
  /** An exception may be what keeps the value from being set. */
  throughHandlers?: boolean;
  /** With a module, arguments are followed into the functions that get them. */
  module?: Module;
}

/** The place where a function of the project fails, on every path, if this argument is null. */
export function failureInCallee(module: Module, argument: Node, depth = 0): Site | undefined {
  const operand = withWrappers(argument);
  const call = operand.role === 'argument' && operand.parent?.kind === 'call' ? operand.parent : undefined;
  const fn = call && depth < MOST_CALLS ? plainCallee({ module, node: call }) : undefined;
  const [parameter] = (call && fn && [...fill(call, fn.node).given].find(([, given]) => given.includes(operand))) || [];
  if (!fn || !parameter || child(parameter, 'value') || parameter.modifiers.includes('rest')) return undefined;
  const [first] = bindingOf(parameter)?.references ?? [];
  if (!first || enclosing(first, 'function', 'loop', 'try') !== fn.node || conditionsAt(first).length > 0)
    return undefined;
  if (find(fn.node, (node) => /^(then|else)$/.test(node.role ?? '') && contains(node, first))) return undefined;
  const isAsserted = first.role === 'argument' && assertedBy(first.parent as Node) === 'nonNull';
  const use = isAsserted ? first.parent : surelyFailing(first);
  return use ? { module: fn.module, node: use } : failureInCallee(fn.module, first, depth + 1);
}

function says(block: Block, value: Node, wanted: (property: Property) => boolean): boolean {
  const claims = block.condition ? claimsOfCondition(block.condition) : [];
  return claims.some(({ subject, property }) => subject === keyOf(value) && wanted(property));
}

/** The value itself, and each object that it is reached through. */
function partsOf(value: Node | undefined): Node[] {
  return value ? [value, ...partsOf(baseOf(value))] : [];
}

/** A call may give a field a value, if it is made on the field's object or is given that object. */
function maySet(call: Node, value: Node): boolean {
  if (value.kind !== 'call' && value.kind !== 'member' && isLocal(bindingOf(value)) && !bindingOf(value)?.shared)
    return false;
  if (call.kind === 'await') return true;
  if (mentions(value, call)) return false;
  const [root, receiver] = [rootOf(value), receiverOf(call)];
  if (!receiver || isThis(receiver)) return true;
  return [receiver, ...argumentsOf(call)].some((operand) => keyOf(rootOf(operand)) === keyOf(root));
}

export function isLogging(call: Node): boolean {
  return REPORTS.test(codeOf(call)) && !/^(fatal|panic)/i.test(call.name ?? '');
}

/** A call that may not return while the value is null: it is given the value, or its test lets the call run. */
function mayStop(call: Node, { value, error, from }: NullPath): boolean {
  if (isLogging(call)) return false;
  // In `if !succeeds(err)`, the result stands for the error.
  if (!isDiscarded(withWrappers(call)))
    return !!error && !!(holderOf(call) ?? decidedBy(call)) && mentions(call, error) && !isCall(call, /^(Is|As)/);
  return (
    mentions(call, value) ||
    (!!decidedBy(from) && enclosing(call, 'if') === decidedBy(from)) ||
    !!guardOf(['null', 'falsy'], value, call) ||
    (!!error && (mentions(call, error) || !!guardOf(['nonNull', 'truthy'], error, call)))
  );
}

/** `render_error and return` is written for a call that always gives true. */
function leadsToExit({ role, parent }: Node): boolean {
  const right = role === 'left' && parent?.op === '&&' ? child(parent, 'right') : undefined;
  return right?.kind === 'return';
}

/** In Ruby, a name that stands as a statement is a call. */
function runsCode(node: Node): boolean {
  return node.kind === 'call' || node.kind === 'await' || (node.kind === 'name' && isDiscarded(node));
}

/** The first use that fails, on some path where nothing has tested or replaced a null value. */
export function firstFailure(path: NullPath): Failure | undefined {
  const { value, from, error, module } = path;
  const [key, parts] = [keyOf(value), partsOf(value)];
  let failure: Failure | undefined;
  const fails = (node: Node): boolean => {
    if ((node.kind !== value.kind && !bindingOf(node)) || keyOf(node) !== key) return false;
    const inside = module && !failingUseOf(node) ? failureInCallee(module, node) : undefined;
    const use = inside ? withWrappers(node).parent : failingUseOf(node);
    failure = use && { value: node, use, inside };
    return !!use;
  };
  findAfter(from, fails, {
    passes: (node) =>
      !parts.some((part) => writes(node, part)) &&
      !(error && writes(node, error)) &&
      !(node.kind === 'function' && value.kind === 'name' && node.name === value.name) &&
      !leadsToExit(node) &&
      !(runsCode(node) && (maySet(node, value) || mayStop(node, path))),
    enters: (block) =>
      (!block.catches || !!path.throughHandlers) &&
      !says(block, value, (property) => property !== 'null' && property !== 'falsy') &&
      !(error && says(block, error, (property) => property !== 'nonNull' && property !== 'truthy')),
  });
  return failure && !isExpected(failure.use) ? failure : undefined;
}
