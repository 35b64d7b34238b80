import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module, Site } from '../../project/index.ts';
import { definitionsBy } from '../../semantic/bindings.ts';
import { conditionsAt, isTested } from '../../semantic/conditions.ts';
import {
  argumentsOf,
  holderOf,
  isCall,
  isPlace,
  methodCalledOn,
  sizedBy,
  withWrappers,
} from '../../semantic/expressions.ts';
import { callsByName, parametersOf } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { MOST_USES, usesAfter } from '../../semantic/uses.ts';
import { child, enclosing, receiverOf } from '../../syntax/nodes.ts';
import { isScript } from '../match.ts';
import { isWritten } from '../project/change.ts';
import { valuesIn } from '../regression/replacement.ts';
import { mayBeRuledOut } from './correlation.ts';
import { type Failure, type NullPath, firstFailure } from './paths.ts';
import { type NullTest, failingUseOf, isExpected, nullTestOf } from './uses.ts';

// What the code around a call does with its result.

/** The variable or field that gets a result, or in Go the first of several. */
function variableOf(result: Node): Node | undefined {
  const holder = holderOf(result);
  const variable = holder?.kind === 'list' && traitsOf(result).pairedResults ? holder.children[0] : holder;
  return variable?.kind !== 'index' && isPlace(variable) && holder?.parent?.op === '=' ? variable : undefined;
}

/** The variable that gets what a promise gives: in the pattern of a `Promise.all`, or as a parameter of a callback. */
function laterVariableOf(result: Node): Node | undefined {
  if (!isScript(result) || result.kind !== 'call') return undefined;
  const [list, then] = [result.parent, methodCalledOn(result)];
  const all = list?.kind === 'list' && list.role === 'argument' ? list.parent : undefined;
  let variable: Node | undefined;
  if (list && isCall(all, /^all$/) && all?.parent?.kind === 'await') {
    const at = list.children.indexOf(result);
    const assign = holderOf(all)?.parent;
    const isPlaced = !list.children.slice(0, at).some(({ op }) => op === '...');
    variable =
      assign && isPlaced
        ? definitionsBy(assign).find(({ path }) => path.length === 1 && path[0] === at)?.target
        : undefined;
  } else {
    const callback = isCall(then, /^then$/) ? child(then, 'argument') : argumentsOf(result).at(-1);
    const [first, second] = callback?.kind === 'function' ? parametersOf(callback) : [];
    variable = isCall(then, /^then$/) ? first : first && /^err(or)?$/.test(first.name ?? '') ? second : undefined;
  }
  return variable?.name && !child(variable, 'value') ? variable : undefined;
}

/** Where the result of a promise is used before anything has tested it. */
export function laterFailureOf(result: Node): Failure | undefined {
  const value = laterVariableOf(result);
  const from = value?.kind === 'parameter' ? value : value && enclosing(value, 'assign');
  return value && from && firstFailure({ value, from });
}

/** Where a result is used before anything has tested it. */
export function failureOfResult(result: Node, options: Pick<NullPath, 'error' | 'module'> = {}): Failure | undefined {
  const [variable, assign] = [variableOf(result), holderOf(result)?.parent];
  if (!variable || !assign) {
    const use = failingUseOf(result);
    return use && !isExpected(use) && !isTested(result) ? { value: result, use } : undefined;
  }
  const mayFail = (use: Node): boolean => !!failingUseOf(use) || (!!options.module && use.role === 'argument');
  if (!usesAfter(variable, assign).some(mayFail) || isTested(result)) return undefined;
  const failure = firstFailure({ value: variable, from: assign, ...options });
  return failure && (options.error || !mayBeRuledOut(assign, failure.value)) ? failure : undefined;
}

/** The test that a result gets, at once or in its variable. */
export function testOfResult(result: Node): NullTest | undefined {
  const variable = variableOf(result);
  const uses = [withWrappers(result), ...(variable ? [holderOf(result)?.parent, usesAfter(variable, result)[0]] : [])];
  return uses.map((use) => use && nullTestOf(use)).find(Boolean);
}

/** The other calls of the same function in the same file. */
export function likeCalls(call: Node): Node[] {
  const namesakes = (callsByName(call.program).get(call.name) ?? []).slice(0, MOST_USES);
  return namesakes.filter((other) => other !== call && keyOf(child(other, 'callee')) === keyOf(child(call, 'callee')));
}

/** How calls treat their result. */
export interface Habit {
  tests: (NullTest & { module: Module })[];
  /** How many use it with no test. */
  untested: number;
}

/** New code may repeat its own mistake, so its untested calls do not count. */
export function habitOf(others: Site[]): Habit {
  const calls = others.slice(0, MOST_USES);
  const tests = calls.flatMap(({ module, node }) => {
    const test = testOfResult(node);
    return test ? { ...test, module } : [];
  });
  const isNew = (site: Site): boolean =>
    !!site.module.project.change?.file(site.module.path)?.before && isWritten(site);
  const isTrusting = (site: Site): boolean => !isNew(site) && !testOfResult(site.node) && !!failureOfResult(site.node);
  return { tests, untested: calls.filter(isTrusting).length };
}

/**
 * A condition around the call speaks of what it is given, and so may have made sure that it finds something. So may the
 * error that its handler has caught, as one for a duplicate does.
 */
export function isPrepared(call: Node): boolean {
  if (enclosing(call, 'catch', 'function')?.kind === 'catch') return true;
  const operands = new Set(
    [receiverOf(call), ...argumentsOf(call)].flatMap((node) => (node ? valuesIn(node) : [])).map(keyOf),
  );
  const isPresenceTest = (node: Node): boolean =>
    !!nullTestOf(node) || (node.role === 'object' && node.parent?.role !== 'callee' && !sizedBy(node.parent));
  return conditionsAt(call).some(
    ({ test, subject }) =>
      // An id that is well formed may still name nothing.
      !isCall(test, /valid/i) &&
      valuesIn(subject ?? test).some((node) => operands.has(keyOf(node)) && !isPresenceTest(node)),
  );
}
