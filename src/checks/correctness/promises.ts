import { groupBy } from '../../core/groups.ts';
import { child, dottedName, enclosing, excerpt, find } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { isCaught, statementsOf } from '../faults/control.ts';
import { argumentsOf, holderOf, isCall } from '../faults/expression.ts';
import { isScript, judged, matchAt, sourceTool } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { definitionOf } from '../faults/nullness.ts';
import { awaitFix, fateOf, isAsync } from '../faults/promises.ts';
import { typeOf, usesAfter } from '../faults/variables.ts';

const ASYNC_LIBRARY = /^(fetch|asyncio\.sleep|fs\.promises\.\w+|bcrypt\.compare|Task\.Delay)$/;

const awaitedCallees = memo((program: Program) =>
  groupBy(program.all('await'), (node) => dottedName(child(child(node, 'value'), 'callee'))),
);

/** An async function whose call does nothing but give a promise: no generator, and no decorator that may change it. */
function givesPromise(program: Program, definition: Node): boolean {
  const generates =
    /\*/.test(definition.op ?? '') ||
    /generator/.test(definition.syntax) ||
    (program.language === 'python' && !!find(definition, ({ syntax }) => syntax === 'yield'));
  return (
    isAsync(definition) &&
    !generates &&
    !child(definition, 'annotation') &&
    !(program.language === 'csharp' && typeOf(definition) === 'void')
  );
}

/** A variable that is only tested or passed on may be meant to hold the promise. */
function isReadAsResult(call: Node): boolean {
  const holder = holderOf(call);
  if (holder?.kind !== 'name') return true;
  const uses = usesAfter(holder, call);
  return (
    uses.some((use) => use.role === 'object') ||
    (!!holder.parent?.declares &&
      uses.length > 0 &&
      uses.every((use) => use.role === 'condition' || use.parent?.op === '!'))
  );
}

function unawaited(program: Program, call: Node): Match[] {
  const callee = dottedName(child(call, 'callee')) ?? '';
  const definition = definitionOf(program, call);
  const known = definition
    ? givesPromise(program, definition)
    : ASYNC_LIBRARY.test(callee) && (isScript(program) || callee !== 'fetch');
  if (!known && (definition || !awaitedCallees(program).has(callee))) return [];
  const fate = fateOf(program, call);
  const owner = enclosing(call, 'function');
  const canAwait = !!owner && isAsync(owner);
  // A coroutine never starts unless it is awaited. A promise does, so leaving it may be deliberate.
  const isLazy = program.language === 'python' || program.language === 'rust';
  const handlesItself = !!definition && statementsOf(child(definition, 'body')).some(({ kind }) => kind === 'try');
  let sure = known;
  let effect = 'its promise is used as if it were the result';
  if (fate === 'discarded') {
    if (!(isLazy && known) && (!canAwait || handlesItself)) return [];
    effect = isLazy ? 'it never runs' : 'the code goes on before it ends, and its failure is unhandled';
    sure &&= isLazy || isCaught(call) || call.parent?.children.at(-1) !== call;
  } else if (fate !== 'read' || !isReadAsResult(call) || (!known && !canAwait)) return [];
  const question = `Must \`${excerpt(program, call)}\` be awaited for the code after it to be right?`;
  return [
    matchAt(
      program,
      call,
      { call: callee, effect },
      { ...judged(sure, question), fix: canAwait ? awaitFix(program, call) : undefined },
    ),
  ];
}

/** `forEach` does not wait for its callback, and `filter` takes any promise for true. */
function asyncCallback(program: Program, call: Node): Match[] {
  const [callback] = argumentsOf(call);
  if (callback?.kind !== 'function' || !isAsync(callback) || !find(callback, ({ kind }) => kind === 'await')) return [];
  const owner = enclosing(call, 'function');
  const each = call.name === 'forEach';
  const effect = each
    ? 'nothing waits for its async callback'
    : 'the promise of its async callback always counts as true';
  const sure = !each || (!!owner && isAsync(owner) && call.parent?.children.at(-1) !== call);
  return [
    matchAt(
      program,
      call,
      { call: child(call, 'callee') ?? call, effect },
      judged(sure, `Must the callbacks of \`${excerpt(program, call, 40)}\` finish before the code after it?`),
    ),
  ];
}

export const missingAwait = sourceTool(
  'missing-await',
  'The promise of an asynchronous call is dropped, or used as its result.',
  (program) => {
    if (!/\basync\b/.test(program.text) || !/script|python|csharp|rust/.test(program.language)) return [];
    return program.all('call').flatMap((call) => {
      if (call.parent?.kind === 'await') return [];
      return isScript(program) && isCall(call, /^(forEach|filter|some|every|find)$/)
        ? asyncCallback(program, call)
        : unawaited(program, call);
    });
  },
);
