import type { Node } from '../../languages/program.ts';
import { dominates } from '../../semantic/dominance.ts';
import { operandOf, unwrap } from '../../semantic/expressions.ts';
import type { Block } from '../../semantic/graph.ts';
import { findAfter, followPaths, reaches } from '../../semantic/paths.ts';
import { cleanupAround } from '../../semantic/statements.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { child, contains, receiverOf } from '../../syntax/nodes.ts';
import { wordsOf } from '../match.ts';

const RELEASES =
  /\b(\w{0,2}free\w*|\w?close\w*|release|dispose|destroy|unref|decref|munmap|shutdown|disconnect|rollback|unsubscribe|unregister|recycle)\b|^(cancel\w*|clear (timeout|interval|immediate)|remove (event |all )?listeners?|revoke object url)$/;
const UNLOCKS = /\b(r?w?unlock|(rd|wr)unlock|leave critical section)\b/;
const LOCKS = /(^|\b(mutex|spin|rwlock) )(r|rd|wr)?lock( interruptibly)?$|^(enter critical section|acquire)$/;
/** Names such as `isClosed` and `onClose`, which release nothing. */
const NOT_ACTIONS = /^(is|has|can|should|on|set|get|was|add|new|create|mark)\b|\b(closed|closing)\b/;

export function isLock(node: Node): boolean {
  return node.kind === 'call' && node.op !== 'new' && LOCKS.test(wordsOf(node.name));
}

export function isUnlock(node: Node): boolean {
  return node.kind === 'call' && UNLOCKS.test(wordsOf(node.name));
}

/** It gives back a resource or a lock. */
export function isRelease(node: Node): boolean {
  if (node.kind !== 'call' || node.op === 'new') return false;
  const words = wordsOf(node.name);
  if (node.syntax === 'delete_expression' || UNLOCKS.test(words)) return true;
  // Elsewhere these words are too common, but what Go defers is clean-up.
  if (node.parent?.kind === 'defer' && /^(done|stop|end|remove( all)?)$/.test(words)) return true;
  // In Ruby it deletes a record.
  if (node.program.language === 'ruby' && words.startsWith('destroy')) return false;
  return RELEASES.test(words) && !NOT_ACTIONS.test(words);
}

/** What a call locks or releases: `x` in `x.close()`, `close(x)`, `os.close(x)` and `x()`. */
export function resourceOf(call: Node): Node | undefined {
  const first = operandOf(call);
  const operand = first && unwrap(first);
  const value = operand?.kind === 'unary' && operand.op === '&' ? operand.children[0] : operand;
  const named = value && value.kind !== 'string' && value.kind !== 'boolean' && value.kind !== 'number';
  return (named ? value : receiverOf(call)) ?? child(call, 'callee');
}

/** The release runs on every way out from the node. */
export function cleansUpAfter(release: Node, node: Node): boolean {
  const cleanup = cleanupAround(release);
  return !!cleanup && (cleanup.kind === 'defer' ? dominates(cleanup, node) : contains(cleanup.parent ?? cleanup, node));
}

/**
 * A return above the last release that no path from `taken` reaches with a release, and that has none in a `finally`.
 * A path ends where `isHeld` is false.
 */
export function returnSkipping(
  taken: Node,
  releases: Node[],
  isHeld: (step: Node | Block) => boolean = () => true,
): Node | undefined {
  // A release in a closure counts from where the closure is made.
  const steps = new Set(
    releases.map((release) => {
      let step = release;
      while (unitOf(step) !== unitOf(taken) && step.kind !== 'file') step = unitOf(step);
      return step;
    }),
  );
  const passes = (node: Node): boolean => !steps.has(node) && node !== taken && isHeld(node);
  const last = releases.at(-1)?.start ?? 0;
  const skips = (exit: Node): boolean =>
    exit.kind === 'return' &&
    exit.start < last &&
    dominates(taken, exit) &&
    followPaths(exit, { passes }) === 'exit' &&
    ![...steps].some((step) => reaches(step, exit, (node) => node === taken) || cleansUpAfter(step, exit));
  return findAfter(taken, skips, { passes, enters: (block) => !block.catches && isHeld(block) });
}
