import { child, receiverOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { bare, isCall, operandOf } from './expression.ts';

/** `closeAll`, `close_all` and `CloseAll` as `close all`. */
export function wordsOf(name: string | undefined): string {
  return (name ?? '')
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\W_]+/g, ' ')
    .trim()
    .toLowerCase();
}

const RELEASES =
  /\b(\w{0,2}free\w*|\w?close\w*|release|dispose|destroy|unref|decref|munmap|shutdown|disconnect|rollback|unsubscribe|unregister|recycle)\b|^(cancel\w*|clear (timeout|interval|immediate)|remove (event |all )?listeners?|revoke object url)$/;
const UNLOCKS = /\b(r?w?unlock|(rd|wr)unlock|leave critical section)\b/;
const LOCKS = /(^|\b(mutex|spin|rwlock) )(r|rd|wr)?lock( interruptibly)?$|^(enter critical section|acquire)$/;
const ASKS = /^(is|has|can|should|on|set|get|was|add|new|create|mark)\b|\b(closed|closing)\b/;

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
  return RELEASES.test(words) && !ASKS.test(words);
}

/** What a call locks or releases: `x` in `x.close()`, `close(x)`, `os.close(x)` and `x()`. */
export function resourceOf(call: Node): Node | undefined {
  const first = operandOf(call);
  const operand = first && bare(first);
  const value = operand?.kind === 'unary' && operand.op === '&' ? operand.children[0] : operand;
  const named = value && value.kind !== 'string' && value.kind !== 'boolean' && value.kind !== 'number';
  return (named ? value : receiverOf(call)) ?? child(call, 'callee');
}

const READS_INPUT =
  /^(atoi|atol|strtou?l+|ntoh[sl]|f?getc(har)?|[bl]e\d\dtoh)$|^(read|get)_?(u?int\d*|u\d+|byte|short|long|[bl]e\d\d)$/i;

/** A C call that gives a number from text, a stream or the network. */
export function isInput(node: Node): boolean {
  return isCall(node, READS_INPUT);
}

export function isAllocation(node: Node | undefined): boolean {
  return isCall(node, /(^|_|^[xkv])(m|c|re)alloc$/);
}
