import { child, excerpt, functionName, receiverOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { isStatement, statementsOf } from '../faults/control.ts';
import { isCall, same, wordOf } from '../faults/expression.ts';
import { judged } from '../match.ts';
import { nodesAfter } from '../faults/scope.ts';
import { typeOf } from '../faults/variables.ts';
import { isLock, isRelease, resourceOf, wordsOf } from '../faults/vocabulary.ts';
import { type Edit, editTool, isAddedElsewhere, isSlight, isSmall, lossOf, wordsIn } from './edit.ts';

const A_LOCK = /\b(r?lock|mutex|semaphore|mu)\b/;
const LOCKED_BLOCK = /^(synchronized?|with_?lock|mon_synchronize|runExclusive)$/i;
const SCOPED_LOCK = /lock_guard|unique_lock|scoped_lock|MutexLock/;

interface Section {
  lock: Node;
  statements: Node[];
}

/** The lock that a node takes, and the code that runs under it. */
function sectionOf(node: Node): Section | undefined {
  const head = node.kind === 'with' ? child(node, 'init') : undefined;
  if (head && (/^(lock|synchronized)_/.test(node.syntax) || A_LOCK.test(wordsOf(wordOf(head))))) {
    return { lock: head, statements: statementsOf(child(node, 'body')) };
  }
  if (isCall(node, LOCKED_BLOCK)) {
    const lock = receiverOf(node) ?? child(node, 'argument') ?? node;
    return { lock, statements: statementsOf(child(node.children.at(-1), 'body')) };
  }
  if (!isStatement(node) || !(isLock(node) || SCOPED_LOCK.test(typeOf(node)))) return undefined;
  const lock = (isLock(node) ? resourceOf(node) : node.children.at(-1)) ?? node;
  const later = nodesAfter(node, node.parent?.end).filter((other) => other.parent === node.parent);
  const end = later.findIndex((statement) => isRelease(statement) && same(resourceOf(statement), lock));
  return { lock, statements: (end < 0 ? later : later.slice(0, end)).filter(({ kind }) => kind !== 'defer') };
}

function protectsAnew(node: Node): boolean {
  return !!sectionOf(node) || isLock(node) || /atomic|concurrent/i.test(node.name ?? '');
}

function report(edit: Edit, lost: Node, lock: string, isRetired: boolean): Match {
  const name = functionName(edit.newer) ?? 'this code';
  // New calls of the function may be made under the lock.
  const moved = [name, ...(lock.match(/\w+$/) ?? [])].some((word) => isAddedElsewhere(edit, word));
  const question = `Can two threads or tasks run \`${name}\` at once, on data that they share?`;
  return lossOf(edit, lost, {
    captures: { lock, function: name },
    ...judged(isSlight(edit) && !moved && !isRetired, question),
  });
}

export const droppedLock = editTool('dropped-lock', 'Code that ran under a lock now runs without it.', (edit) => {
  if (edit.newer.modifiers.includes('synchronized') || edit.fresh.some(protectsAnew)) return [];
  if (edit.older.modifiers.includes('synchronized')) return [report(edit, edit.older, 'synchronized', !isSmall(edit))];
  return edit.gone.flatMap((node) => {
    const section = sectionOf(node);
    if (!section?.statements.some((statement) => edit.twins.has(statement))) return [];
    const isRetired = !wordsIn(edit.after).has(wordOf(section.lock)) && !isSmall(edit);
    return [report(edit, node, excerpt(edit.before, section.lock), isRetired)];
  });
});
