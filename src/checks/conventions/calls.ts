import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { callsByName } from '../../semantic/functions.ts';
import { receiverOf } from '../../syntax/nodes.ts';
import { wordOf, wordsOf } from '../match.ts';
import { hasWrittenLine } from '../project/change.ts';
import { nearest } from './habit.ts';

const LOGS = /\b(log\w*|console|\w{0,3}print\w*|puts|warn\w*|debug|trace|assert\w*|expect|metrics?)\b/;

/** `store.save` for `this.store.save(…)`. */
export const calleeName = memo((call: Node): string => [wordOf(receiverOf(call)), call.name].filter(Boolean).join('.'));

/** The other calls of the same function in a file, as far as its spelling tells. */
export function callsLike(call: Node): Node[] {
  const named = nearest(callsByName(call.program).get(call.name) ?? [], call);
  return named.filter((other) => calleeName(other) === calleeName(call));
}

/** The calls that begin on a line of the change. Logging follows no habit that matters. */
export const newCalls = memo((module: Module): Node[] =>
  module.program
    .all('call')
    .filter((call) => call.name && hasWrittenLine(module, call.line) && !LOGS.test(wordsOf(calleeName(call)))),
);
