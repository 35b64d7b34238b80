import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { argumentsOf, holderOf, isCall, isNegation } from '../../semantic/expressions.ts';
import { calleeOf, isAsync } from '../../semantic/functions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { isCaught, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, find } from '../../syntax/nodes.ts';
import { isScript, judged, matchAt, quote, sourceTool } from '../match.ts';
import { awaitFix, useOfPromise } from '../shared/promises.ts';
import type { Match } from '../tool.ts';

const ASYNC_LIBRARY: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^((node-)?fetch|fs[./]promises\.\w+|bcrypt(js)?\.compare)$/,
  python: /^asyncio\.sleep$/,
  csharp: /^Task\.Delay$/,
};

const awaitedCallees = memo(
  (program: Program) => new Set(program.all('await').map((node) => keyOf(child(child(node, 'value'), 'callee')))),
);

/** An async function whose call does nothing but give a promise: no generator, and no decorator that may change it. */
function givesPromise(definition: Node): boolean {
  if (!isAsync(definition) || child(definition, 'annotation') || typeText(child(definition, 'type')) === 'void')
    return false;
  return !definition.modifiers.includes('generator') && !find(definition, ({ kind }) => kind === 'yield');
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

function unawaited(call: Node): Match[] {
  const { family, asyncCalls } = traitsOf(call);
  const callee = child(call, 'callee');
  const definition = calleeOf(call);
  const takesCallback = argumentsOf(call).at(-1)?.kind === 'function';
  const isKnownAsync = definition
    ? givesPromise(definition)
    : !takesCallback && !!ASYNC_LIBRARY[family]?.test(qualifiedName(callee) ?? '');
  if (!callee || (!isKnownAsync && (definition || !awaitedCallees(call.program).has(keyOf(callee))))) return [];
  const use = useOfPromise(call);
  const canAwait = isAsync(unitOf(call));
  let sure = isKnownAsync;
  let effect = 'its promise is used as if it were the result';
  if (use === 'discarded') {
    // A coroutine never starts unless it is awaited. A promise does, so leaving it may be deliberate.
    const isLazy = asyncCalls === 'wait';
    const handlesItself = statementsOf(child(definition, 'body')).some(({ kind }) => kind === 'try');
    if (!(isLazy && isKnownAsync) && (!canAwait || handlesItself)) return [];
    effect = isLazy ? 'it never runs' : 'the code goes on before it ends, and its failure is unhandled';
    sure &&= isLazy || isCaught(call) || !isLast(call);
  } else if (use !== 'read' || !isReadAsResult(call) || (!isKnownAsync && !canAwait)) return [];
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

export const missingAwait = sourceTool(
  'missing-await',
  'The promise of an asynchronous call is dropped, or used as its result.',
  (program, code) => {
    if (!traitsOf(program.root).asyncCalls || !/\basync\b/.test(program.text)) return [];
    return code.all('call').flatMap((call) => {
      if (call.parent?.kind === 'await') return [];
      return isScript(call) && isCall(call, /^(forEach|filter|some|every|find)$/)
        ? asyncCallback(call)
        : unawaited(call);
    });
  },
);
