import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, type Site, calleeOf as calleeInProject, callersOf } from '../../project/index.ts';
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
import { child, children, enclosing, find } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { hasComment, isScript, judged, matchAt, quote } from '../match.ts';
import { isCallWritten, moduleTool } from '../project/change.ts';
import { libraryCall } from '../shared/library-calls.ts';
import { type PromiseUse, awaitFix, useOfPromise } from '../shared/promises.ts';
import type { Match } from '../tool.ts';

const ITERATES = /^(forEach|map|filter|some|every|find)$/;
/** What the code after it is likely to depend on. Refreshes and notices are often left to run on purpose. */
const WRITES = /^(save|write|insert|update|upsert|delete|remove|create|commit|ensure|init|connect)/i;
/** These store something and are soon done, so they are no job for the background. */
const STORES = /^(save|insert|upsert|commit)/i;
const GUARDS = /^(validate|check|verify|assert|ensure|require|authori[sz]e)/i;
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
function importedCallee(module: Module, call: Node): Site | undefined {
  const root = rootOf(call);
  const isOutside = isThis(root) || (bindingOf(root) ? !isLocal(bindingOf(root)) : call.program.language === 'csharp');
  return isOutside && isCallWritten({ module, node: call }) ? calleeInProject(module, call) : undefined;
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
  if (!isScript(call) || call.parent?.kind !== 'return' || !isAsync(unitOf(call))) return false;
  // A retry runs under a handler of its own.
  return isCaught(call) && calleeOf(call) !== unitOf(call);
}

/** It stands in a `try` that waits for nothing, so the handler can only be meant for this call. */
function isCaughtInVain(call: Node): boolean {
  const body = isCaught(call) ? child(enclosing(call, 'try'), 'body') : undefined;
  return !!body && !NOTIFIES.test(call.name ?? '') && !find(body, ({ kind }) => kind === 'await');
}

/** Whether the code shows that a dropped promise was to be waited for. Many are left to run on purpose. */
function isWaitedFor(call: Node, fn: Site | undefined): boolean {
  if (hasComment(call)) return false;
  if (!fn || isCaughtInVain(call)) return true;
  const [name, next] = [call.name ?? '', neighbourOf(call, 1)];
  if (!next || (next.kind === 'return' && !child(next, 'value'))) return false;
  if (GUARDS.test(name) && find(fn.node, ({ kind }) => kind === 'throw')) return true;
  // What is done on the way out of a branch is tidying.
  if (!WRITES.test(name) || (next.kind === 'return' && call.parent?.role === 'then')) return false;
  const others = callersOf(fn).items.filter(({ node }) => node !== call);
  return others.length === 0 ? STORES.test(name) : others.every(({ node }) => useOfPromise(node) !== 'discarded');
}

/** What goes wrong if this call gives a promise, and whether that is surely a mistake. */
function consequenceOf(call: Node, use: PromiseUse, fn: Site | undefined): [effect: string, sure: boolean] | undefined {
  if (use === 'read') return ['its promise is used as if it were the result', true];
  if (use === 'returned') return ['it fails after the `try` has ended, so the `catch` never runs', true];
  // A coroutine never starts unless it is awaited. A promise does, so leaving it may be deliberate.
  if (traitsOf(call).asyncCalls === 'wait') return ['it never runs', true];
  if (!isAsync(unitOf(call)) || statementsOf(child(fn?.node, 'body')).some(({ kind }) => kind === 'try'))
    return undefined;
  return ['the code goes on before it ends, and its failure is unhandled', isWaitedFor(call, fn)];
}

function unawaited(module: Module, call: Node): Match[] {
  const callee = child(call, 'callee');
  const canAwait = isAsync(unitOf(call));
  const use = useOfPromise(call);
  const isMisused = use === 'discarded' || (use === 'read' && isReadAsResult(call)) || escapesHandler(call);
  if (!callee || call.op === 'new' || !isMisused) return [];
  const isWorthFollowing = canAwait || (use === 'read' && isTestedResult(call));
  const local = calleeOf(call);
  const fn = local ? { module, node: local } : isWorthFollowing ? importedCallee(module, call) : undefined;
  const definition = fn?.node;
  const takesCallback = argumentsOf(call).at(-1)?.kind === 'function';
  const isKnownAsync = definition ? givesPromise(definition) : !takesCallback && !!libraryCall(call, 'async');
  if (!isKnownAsync && (definition || !canAwait || !awaitedCallees(call.program).has(keyOf(callee)))) return [];
  const [effect, sure] = consequenceOf(call, use, fn) ?? [];
  const question = `Must \`${quote(call)}\` be awaited for the code after it to be right?`;
  // The returns of one function escape the same handler.
  const cause = use === 'returned' ? `${unitOf(call).start}` : undefined;
  const verdict = { ...judged(isKnownAsync && !!sure, question), cause, fix: canAwait ? awaitFix(call) : undefined };
  return effect ? [matchAt(call, { call: callee, effect }, verdict)] : [];
}

/** `forEach` does not wait for its callback, and `filter` takes any promise for true. */
function asyncCallback({ path }: Module, call: Node): Match[] {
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
  return [
    matchAt(
      call,
      { call: child(call, 'callee') ?? call, effect },
      { ...judged(sure, question), cause: `${path} ${effect}` },
    ),
  ];
}

export const missingAwait = moduleTool(
  'missing-await',
  'The promise of an asynchronous call is dropped, or used as its result.',
  (module) =>
    (traitsOf(module.program.root).asyncCalls ? changedCode(module.source).all('call') : []).flatMap((call) => {
      if (isScript(call) && isCall(call, ITERATES) && argumentsOf(call)[0]?.kind === 'function')
        return asyncCallback(module, call);
      // The grammar reads `await f<T>()` as a call of `await f`.
      return call.parent?.kind === 'await' || child(call, 'callee')?.kind === 'await' ? [] : unawaited(module, call);
    }),
);
