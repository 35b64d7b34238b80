import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Module, calleeOf as calleeInProject } from '../../project/index.ts';
import { bindingOf, isLocal, isThis, unitOf } from '../../semantic/bindings.ts';
import { argumentsOf, decidedBy, holderOf, isCall, isNegation, rootOf } from '../../semantic/expressions.ts';
import { calleeOf, isAsync } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { isCaught, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, children, find } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { isScript, judged, matchAt, quote } from '../match.ts';
import { isCallWritten, moduleTool } from '../project/change.ts';
import { libraryCall } from '../shared/library-calls.ts';
import { awaitFix, useOfPromise } from '../shared/promises.ts';
import type { Match } from '../tool.ts';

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

function unawaited(module: Module, call: Node): Match[] {
  const { asyncCalls } = traitsOf(call);
  const callee = child(call, 'callee');
  const canAwait = isAsync(unitOf(call));
  const use = useOfPromise(call);
  if (!callee || call.op === 'new' || (use !== 'discarded' && (use !== 'read' || !isReadAsResult(call)))) return [];
  const definition =
    calleeOf(call) ?? (canAwait || (use === 'read' && isTestedResult(call)) ? importedCallee(module, call) : undefined);
  const takesCallback = argumentsOf(call).at(-1)?.kind === 'function';
  const isKnownAsync = definition
    ? givesPromise(definition)
    : !takesCallback && libraryCall(call, 'async')?.guess === false;
  if (!isKnownAsync && (definition || !canAwait || !awaitedCallees(call.program).has(keyOf(callee)))) return [];
  let sure = isKnownAsync;
  let effect = 'its promise is used as if it were the result';
  if (use === 'discarded') {
    // A coroutine never starts unless it is awaited. A promise does, so leaving it may be deliberate.
    const isLazy = asyncCalls === 'wait';
    const handlesItself = statementsOf(child(definition, 'body')).some(({ kind }) => kind === 'try');
    if (!(isLazy && isKnownAsync) && (!canAwait || handlesItself)) return [];
    effect = isLazy ? 'it never runs' : 'the code goes on before it ends, and its failure is unhandled';
    sure &&= isLazy || isCaught(call) || !isLast(call);
  }
  const question = `Must \`${quote(call)}\` be awaited for the code after it to be right?`;
  return [
    matchAt(call, { call: callee, effect }, { ...judged(sure, question), fix: canAwait ? awaitFix(call) : undefined }),
  ];
}

/** `forEach` does not wait for its callback, and `filter` takes any promise for true. */
function asyncCallback(call: Node): Match[] {
  const [callback] = argumentsOf(call);
  if (callback?.kind !== 'function' || !isAsync(callback) || !find(callback, ({ kind }) => kind === 'await')) return [];
  const isEach = call.name === 'forEach';
  const effect = isEach
    ? 'nothing waits for its async callback'
    : 'the promise of its async callback always counts as true';
  const sure = !isEach || (isAsync(unitOf(call)) && !isLast(call));
  const question = `Must the callbacks of \`${quote(call, 40)}\` finish before the code after it?`;
  return [matchAt(call, { call: child(call, 'callee') ?? call, effect }, judged(sure, question))];
}

export const missingAwait = moduleTool(
  'missing-await',
  'The promise of an asynchronous call is dropped, or used as its result.',
  (module) =>
    (traitsOf(module.program.root).asyncCalls ? changedCode(module.source).all('call') : []).flatMap((call) => {
      // The grammar reads `await f<T>()` as a call of `await f`.
      if (call.parent?.kind === 'await' || child(call, 'callee')?.kind === 'await') return [];
      const iterates = isScript(call) && isCall(call, /^(forEach|filter|some|every|find)$/);
      return iterates && argumentsOf(call)[0]?.kind === 'function' ? asyncCallback(call) : unawaited(module, call);
    }),
);
