import { roleOf } from '../../change/role.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, type Site, calleeOf } from '../../project/index.ts';
import { parameterOf } from '../../semantic/bindings.ts';
import { conditionsAt, isTested } from '../../semantic/conditions.ts';
import { isReachable } from '../../semantic/constants.ts';
import { originOf } from '../../semantic/definitions.ts';
import { rootOf, unwrap } from '../../semantic/expressions.ts';
import { branchValues, isAsync, resultsOf } from '../../semantic/functions.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { typeText } from '../../semantic/types.ts';
import { child, contains, enclosing, find } from '../../syntax/nodes.ts';
import { quote } from '../match.ts';
import { hasPlainSignature } from '../project/wrong-arguments.ts';
import { lookUpOf } from './library.ts';
import { nullTestOf } from './uses.ts';

/** How many functions that only pass a result on are followed. */
const MOST_CALLS = 3;

/** A place where a function gives null. */
export interface NullReturn extends Site {
  /** Ends the sentence "It returns null …". Empty where the code does not say. */
  when: string;
  /** Only its signature says so. */
  isDeclared?: boolean;
}

/** The function gives null for a null argument, which is the caller's business. */
function mirrorsArgument(result: Node): boolean {
  return !!find(
    conditionsAt(result)[0]?.test ?? child(enclosing(result, 'if'), 'condition'),
    (node) => (!!nullTestOf(node) || /blank|empty/i.test(node.name ?? '')) && !!parameterOf(rootOf(node)),
  );
}

function conditionOf(result: Node): string {
  const around = enclosing(result, 'if', 'loop', 'catch', 'function');
  const [condition, then] = [child(around, 'condition'), child(around, 'then')];
  // The secrets of another file are not masked, so none of its strings is quoted.
  if (!condition || !then || !contains(then, result) || find(condition, ({ kind }) => kind === 'string')) return '';
  return `when \`${quote(condition, 40)}\``;
}

/** Of Go's results, the first where the error beside it is nil, or with `failed` where it is not. */
function valuesOf(result: Node, failed: boolean): Node[] {
  if (!traitsOf(result).pairedResults || result.kind !== 'list') return failed ? [] : branchValues(result);
  const last = result.children.at(-1);
  const isFailure = last?.kind !== 'null';
  return isFailure === failed && last?.kind !== 'boolean' ? result.children.slice(0, 1) : [];
}

interface Question {
  /** Asks where a Go function gives nil together with an error. */
  failed?: boolean;
  isAwaited?: boolean;
  depth?: number;
}

/** The project has the code that a call runs, which counts for more than a name like that of a library's look-up. */
export function isOwnFunction({ module, node }: Site): boolean {
  return !!child(calleeOf(module, node)?.node, 'body');
}

function nullIn(module: Module, value: Node, { isAwaited, depth = 0 }: Question): NullReturn | undefined {
  if (value.kind === 'null')
    return isReachable(value) && !mirrorsArgument(value)
      ? { module, node: value, when: conditionOf(value) }
      : undefined;
  const call = originOf(value);
  if (call.kind !== 'call' || value.parent?.kind === 'binary' || value.op === '!!' || isTested(unwrap(value)))
    return undefined;
  const lookUp = lookUpOf(call, isAwaited || call.parent?.kind === 'await');
  if (lookUp && !isOwnFunction({ module, node: call }))
    return lookUp.needs === 'test' ? undefined : { module, node: call, when: `when ${lookUp.when}` };
  return depth < MOST_CALLS ? nullReturnOf({ module, node: call }, { isAwaited, depth: depth + 1 }) : undefined;
}

/** Where a function gives null. */
export function nullReturnIn(fn: Site, question: Question): NullReturn | undefined {
  const { module, node } = fn;
  const { failed = false, isAwaited, depth } = question;
  if (node.modifiers.some((word) => word === 'constructor' || word === 'generator')) return undefined;
  // A generated getter gives null for any field that is not set, and its own methods allow for that.
  if (roleOf(module.path, module.source.text) === 'generated') return undefined;
  if ((isAsync(node) && !isAwaited) || (traitsOf(node).dynamic && !hasPlainSignature(fn))) return undefined;
  // A nil slice or map can be used, and a named type may be either.
  if (traitsOf(node).readsNullCollections && !/^\(?(\w+ )?\*/.test(typeText(child(node, 'type')))) return undefined;
  const [declared, results] = [declaredNullness(node), resultsOf(node)];
  // One that gives nothing else is a default for others to override.
  if (declared === 'never' || (results.length > 0 && results.every(({ kind }) => kind === 'null'))) return undefined;
  for (const value of results.flatMap((result) => valuesOf(result, failed))) {
    const found = nullIn(module, value, question);
    if (found) return found;
  }
  // A search that ends with its loop gives nothing when it finds nothing.
  const last = child(node, 'body')?.children.at(-1);
  const endsInSearch = last?.kind === 'loop' && !!child(last, 'value') && !child(last, 'else') && results.length > 0;
  if (endsInSearch && traitsOf(node).dynamic && !traitsOf(node).implicitReturn)
    return { module, node: last, when: 'when its loop finds nothing' };
  const signature = child(node, 'type') ?? node;
  return declared === 'nullable' && !depth ? { module, node: signature, when: '', isDeclared: true } : undefined;
}

/** Where the function of the project that a call runs gives null. */
export function nullReturnOf({ module, node }: Site, question: Question = {}): NullReturn | undefined {
  const fn = node.op === 'new' ? undefined : calleeOf(module, node);
  const isAwaited = question.isAwaited || node.parent?.kind === 'await';
  return fn?.kind === 'function' ? nullReturnIn(fn, { ...question, isAwaited }) : undefined;
}
