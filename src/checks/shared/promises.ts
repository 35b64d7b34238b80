import type { Fix } from '../../core/finding.ts';
import type { Node } from '../../languages/program.ts';
import { decidedBy, holderOf, isCoalescing, isLogical, isNegation } from '../../semantic/expressions.ts';
import { isDiscarded } from '../../semantic/statements.ts';
import { usesAfter, writerOf } from '../../semantic/uses.ts';
import { codeOf, replacing } from '../match.ts';

/** What the code does with a promise. `read` is a use as if it were its result. */
export type PromiseUse = 'handled' | 'returned' | 'passed' | 'discarded' | 'read';

const PROMISE_MEMBER =
  /^(then|catch|finally|cancel|close|send|throw|Result|Wait|Is\w+|ContinueWith|ConfigureAwait|GetAwaiter|__await__|add_done_callback|boxed|map\w*)$/;
const TAKES_PROMISES =
  /^(all|allSettled|race|any|resolve|push|add|append|gather|wait\w*|shield|create_task|ensure_future|run\w*|spawn\w*|When(All|Any)|block_on|use)$/;

export function useOfPromise(promise: Node, followsVariable = true): PromiseUse {
  const outer = promise.parent;
  if (!outer || outer.kind === 'await' || outer.kind === 'yield' || outer.op === 'void') return 'handled';
  if (outer.kind === 'return' || (outer.kind === 'function' && promise.role === 'body')) return 'returned';
  if (isDiscarded(promise)) return 'discarded';
  if (outer.kind === 'member') return PROMISE_MEMBER.test(outer.name ?? '') ? 'handled' : 'read';
  if (outer.kind === 'call') return TAKES_PROMISES.test(outer.name ?? '') ? 'handled' : 'passed';
  if (outer.kind === 'with' || outer.kind === 'loop' || outer.role === 'init' || outer.kind === 'list')
    return 'handled';
  if (decidedBy(promise) || outer.kind === 'index' || isNegation(outer)) return 'read';
  if (outer.kind === 'if' || outer.kind === 'cast' || isLogical(outer) || isCoalescing(outer)) {
    return useOfPromise(outer, followsVariable);
  }

  const holder = holderOf(promise);
  if (!holder) return outer.kind === 'binary' || outer.kind === 'string' ? 'read' : 'passed';
  if (holder.kind === 'map' || holder.kind === 'list') return 'read';
  if (holder.kind !== 'name' || !followsVariable) return 'passed';
  const uses = usesAfter(holder, promise).flatMap((use) => (writerOf(use) ? [] : useOfPromise(use, false)));
  if (uses.includes('handled')) return 'handled';
  return uses.length > 0 && uses.every((use) => use === 'returned') ? 'returned' : 'read';
}

export function awaitFix(call: Node): Fix {
  const { language, text } = call.program;
  if (language === 'rust') return replacing(call, `${codeOf(call)}.await`);
  const needsBrackets = call.role === 'object' && text[call.end] !== ')';
  return replacing(call, needsBrackets ? `(await ${codeOf(call)})` : `await ${codeOf(call)}`);
}
