import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, calleeOf as calleeInProject } from '../../project/index.ts';
import { bindingOf, isLocal, isThis, unitOf } from '../../semantic/bindings.ts';
import {
  argumentsOf,
  decidedBy,
  holderOf,
  isCall,
  isCoalescing,
  isLogical,
  isNegation,
  rootOf,
  withWrappers,
} from '../../semantic/expressions.ts';
import { calleeOf, isAsync } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { isCaught, isDiscarded, neighbourOf, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, children, find } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { hasComment, isScript, judged, matchAt, quote } from '../match.ts';
import { isCallWritten, moduleTool } from '../project/change.ts';
import { libraryCall } from '../shared/library-calls.ts';
import { type PromiseUse, awaitFix, useOfPromise } from '../shared/promises.ts';
import type { Match } from '../tool.ts';

const ITERATES = /^(forEach|map|filter|some|every|find)$/;
/** What the code after it is likely to depend on. Refreshes and notices are often left to run on purpose. */
const WRITES =
  /^(save|write|insert|update|upsert|delete|remove|create|commit|validate|check|verify|assert|ensure|require|init|connect)/i;

const NOTIFIES = /^(send|emit|notify|broadcast|publish|track|log)/i;

const awaitedCallees = memo(
  (program: Program) => new Set(program.all('await').map((node) => keyOf(child(child(node, 'value'), 'callee')))),
);

/** Its call does nothing but give a promise: it is no generator, and has no decorator that may change it. */
function givesPromise(definition: Node): boolean {
  const type = typeText(child(definition, 'type'));
  const isWrapped = children(definition, 'annotation').some(({ name }) => !/^(static|class)method$/.test(name ?? ''));
  if (!(isAsync(definition) || /^Promise<[^|]*>$/.test(type)) || isWrapped || type === 'void') return false;
  return !definition.modifiers.includes('generator') && !find(definition, ({ kind }) => kind === 'yield');
}

/** The function of another file that a call runs. Reading that file is paid for only where the change wrote the call. */
function importedCallee(module: Module, call: Node): Node | undefined {
  const root = rootOf(call);
  const isOutside = isThis(root) || (bindingOf(root) ? !isLocal(bindingOf(root)) : call.program.language === 'csharp');
  return isOutside && isCallWritten({ module, node: call }) ? calleeInProject(module, call)?.node : undefined;
}

/** A variable that is only passed on may be meant to hold the promise. */
function isReadAsResult(call: Node): boolean {
  const outer = call.parent;
  const isAlternative =
    call.role === 'then' || call.role === 'else' || ((isLogical(outer) || isCoalescing(outer)) && !decidedBy(call));
  if (outer && isAlternative) return isReadAsResult(outer);
  const holder = holderOf(call);
  if (holder?.kind !== 'name') return true;
  const uses = usesAfter(holder, call);
  const isOnlyTested = uses.length > 0 && uses.every((use) => use.role === 'condition' || isNegation(use.parent));
  return uses.some((use) => use.role === 'object') || (!!holder.parent?.declares && isOnlyTested);
}

function isLast(statement: Node): boolean {
  return statement.parent?.children.at(-1) === statement;
}

/** Its value is tested, at once or through a variable. */
function isTestedResult(call: Node): boolean {
  const holder = holderOf(call);
  return (holder?.kind === 'name' ? usesAfter(holder, call) : [call]).some((use) => decidedBy(use));
}

/** It is returned from a `try` in an async function, whose handler then never sees it fail. */
function escapesHandler(call: Node): boolean {
  return isScript(call) && call.parent?.kind === 'return' && isAsync(unitOf(call)) && isCaught(call);
}

/** What goes wrong if this call gives a promise, and whether that is surely a mistake. */
function consequenceOf(
  call: Node,
  use: PromiseUse,
  definition: Node | undefined,
): [effect: string, sure: boolean] | undefined {
  if (use === 'read') return ['its promise is used as if it were the result', true];
  if (use === 'returned') return ['it fails after the `try` has ended, so the `catch` never runs', true];
  // A coroutine never starts unless it is awaited. A promise does, so leaving it may be deliberate.
  if (traitsOf(call).asyncCalls === 'wait') return ['it never runs', true];
  if (!isAsync(unitOf(call)) || statementsOf(child(definition, 'body')).some(({ kind }) => kind === 'try'))
    return undefined;
  const next = neighbourOf(call, 1);
  const isLastStep = isLast(call) || (next?.kind === 'return' && !child(next, 'value'));
  const isNeeded =
    !definition || (isCaught(call) && !NOTIFIES.test(call.name ?? '')) || (!isLastStep && WRITES.test(call.name ?? ''));
  return ['the code goes on before it ends, and its failure is unhandled', isNeeded && !hasComment(call)];
}

function unawaited(module: Module, call: Node): Match[] {
  const callee = child(call, 'callee');
  const canAwait = isAsync(unitOf(call));
  const use = useOfPromise(call);
  const isMisused = use === 'discarded' || (use === 'read' && isReadAsResult(call)) || escapesHandler(call);
  if (!callee || call.op === 'new' || !isMisused) return [];
  const isWorthFollowing = canAwait || (use === 'read' && isTestedResult(call));
  const definition = calleeOf(call) ?? (isWorthFollowing ? importedCallee(module, call) : undefined);
  const takesCallback = argumentsOf(call).at(-1)?.kind === 'function';
  const isKnownAsync = definition ? givesPromise(definition) : !takesCallback && !!libraryCall(call, 'async');
  if (!isKnownAsync && (definition || !canAwait || !awaitedCallees(call.program).has(keyOf(callee)))) return [];
  const [effect, sure] = consequenceOf(call, use, definition) ?? [];
  const question = `Must \`${quote(call)}\` be awaited for the code after it to be right?`;
  // The returns of one function escape the same handler.
  const cause = use === 'returned' ? `${unitOf(call).start}` : undefined;
  const verdict = { ...judged(isKnownAsync && !!sure, question), cause, fix: canAwait ? awaitFix(call) : undefined };
  return effect ? [matchAt(call, { call: callee, effect }, verdict)] : [];
}

/** `forEach` does not wait for its callback, and `filter` takes any promise for true. */
function asyncCallback(call: Node): Match[] {
  const [callback] = argumentsOf(call);
  if (callback?.kind !== 'function' || !isAsync(callback) || !find(callback, ({ kind }) => kind === 'await')) return [];
  const isEach = call.name === 'forEach' || call.name === 'map';
  // Awaiting an array of promises waits for none of them.
  const isAwaited = call.parent?.kind === 'await';
  if (call.name === 'map' ? !isDiscarded(withWrappers(call)) : isAwaited && !isEach) return [];
  const effect = isEach
    ? 'nothing waits for its async callback'
    : 'the promise of its async callback always counts as true';
  const sure = !isEach || isAwaited || (isAsync(unitOf(call)) && !isLast(call));
  const question = `Must the callbacks of \`${quote(call, 40)}\` finish before the code after it?`;
  return [matchAt(call, { call: child(call, 'callee') ?? call, effect }, judged(sure, question))];
}

export const missingAwait = moduleTool(
  'missing-await',
  'The promise of an asynchronous call is dropped, or used as its result.',
  (module) =>
    (traitsOf(module.program.root).asyncCalls ? changedCode(module.source).all('call') : []).flatMap((call) => {
      if (isScript(call) && isCall(call, ITERATES) && argumentsOf(call)[0]?.kind === 'function')
        return asyncCallback(call);
      // The grammar reads `await f<T>()` as a call of `await f`.
      return call.parent?.kind === 'await' || child(call, 'callee')?.kind === 'await' ? [] : unawaited(module, call);
    }),
);
