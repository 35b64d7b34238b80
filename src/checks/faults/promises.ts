import type { Fix } from '../../core/finding.ts';
import { textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import { decidedBy, isDiscarded } from './control.ts';
import { holderOf, isLogical } from './expression.ts';
import { rewrite } from '../match.ts';
import { usesAfter, writerOf } from './variables.ts';

/** What becomes of a promise. `read` is a use as if it were its result. */
export type Fate = 'handled' | 'returned' | 'passed' | 'discarded' | 'read';

const PROMISE_MEMBER =
  /^(then|catch|finally|cancel|close|send|throw|Result|Wait|Is\w+|ContinueWith|ConfigureAwait|GetAwaiter|__await__|add_done_callback|boxed|map\w*)$/;
const TAKES_PROMISES =
  /^(all|allSettled|race|any|resolve|push|add|append|gather|wait\w*|shield|create_task|ensure_future|run\w*|spawn\w*|When(All|Any)|block_on|use)$/;

export function isAsync(definition: Node): boolean {
  return definition.modifiers.includes('async');
}

export function fateOf(program: Program, promise: Node, followVariable = true): Fate {
  const outer = promise.parent;
  if (!outer || outer.kind === 'await' || outer.op === 'void' || outer.syntax.startsWith('yield')) return 'handled';
  if (outer.kind === 'return' || (outer.kind === 'function' && promise.role === 'body')) return 'returned';
  if (isDiscarded(program, promise)) return 'discarded';
  if (outer.kind === 'member') return PROMISE_MEMBER.test(outer.name ?? '') ? 'handled' : 'read';
  if (outer.kind === 'call') return TAKES_PROMISES.test(outer.name ?? '') ? 'handled' : 'passed';
  if (outer.kind === 'with' || outer.kind === 'loop' || outer.role === 'init' || outer.kind === 'list')
    return 'handled';
  if (decidedBy(promise) || outer.kind === 'index' || outer.op === '!') return 'read';
  if (outer.kind === 'if' || outer.kind === 'cast' || isLogical(outer) || outer.op === '??')
    return fateOf(program, outer, followVariable);

  const holder = holderOf(promise);
  if (!holder) return outer.kind === 'binary' || outer.kind === 'string' ? 'read' : 'passed';
  if (holder.kind === 'map' || holder.kind === 'list') return 'read';
  if (holder.kind !== 'name' || !followVariable) return 'passed';
  const uses = usesAfter(holder, promise).filter((use) => !writerOf(use));
  const fates = uses.map((use) => fateOf(program, use, false));
  if (fates.includes('handled')) return 'handled';
  return fates.every((fate) => fate === 'returned') && fates.length > 0 ? 'returned' : 'read';
}

export function awaitFix(program: Program, call: Node): Fix {
  const code = textOf(program, call);
  if (program.language === 'rust') return rewrite(program, call, `${code}.await`);
  const wrapped = call.role === 'object' && program.text[call.end] !== ')';
  return rewrite(program, call, wrapped ? `(await ${code})` : `await ${code}`);
}
