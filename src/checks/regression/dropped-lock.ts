import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { isCall } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { isStatement, neighbourOf, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { MOST_USES } from '../../semantic/uses.ts';
import { child, functionName, receiverOf } from '../../syntax/nodes.ts';
import { capture, judged, wordOf, wordsOf } from '../match.ts';
import { isLock, isRelease, resourceOf } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { changedElsewhere, isAddedElsewhere, valuesIn } from './replacement.ts';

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
  if (!isStatement(node) || !(isLock(node) || SCOPED_LOCK.test(typeText(child(node, 'type'))))) return undefined;
  const lock = (isLock(node) ? resourceOf(node) : node.children.at(-1)) ?? node;
  const statements: Node[] = [];
  for (let next = neighbourOf(node, 1); next && statements.length < MOST_USES; next = neighbourOf(next, 1)) {
    if (isRelease(next) && same(resourceOf(next), lock)) break;
    if (next.kind !== 'defer') statements.push(next);
  }
  return { lock, statements };
}

function synchronises(node: Node): boolean {
  return !!sectionOf(node) || isLock(node) || /atomic|concurrent/i.test(node.name ?? '');
}

/** The change deals with locking in other places too, so the lock may have moved or become needless. */
function isLockingReworked(edit: Edit, word: string): boolean {
  const words = [word, functionName(edit.after) ?? '', 'synchronized', 'volatile', 'atomic'];
  return words.some((each) => isAddedElsewhere(edit, each)) || changedElsewhere(edit, 'removed', word).length > 0;
}

/** The change gives a new type or value to a field that the code uses. */
function isDataReplaced(edit: Edit, statements: Node[]): boolean {
  return statements
    .flatMap(valuesIn)
    .some((value) => !isLocal(bindingOf(value)) && isAddedElsewhere(edit, wordOf(value)));
}

function report(edit: Edit, removed: Node, lock: Node | string, statements: Node[]): Match {
  const captures = capture({ lock, function: functionName(edit.after) ?? 'this code' });
  const sure =
    !isLockingReworked(edit, typeof lock === 'string' ? lock : wordOf(lock)) &&
    statements.every(edit.isKept) &&
    !isDataReplaced(edit, statements);
  const question = `Can two threads or tasks run \`${captures.function}\` at once, on data that they share?`;
  return removalOf(edit, removed, { captures, ...judged(sure, question) });
}

export const droppedLock = editTool('dropped-lock', 'Code that ran under a lock now runs without it.', (edit) => {
  if (edit.after.modifiers.includes('synchronized') || edit.added.some(synchronises)) return [];
  if (edit.before.modifiers.includes('synchronized'))
    return [report(edit, edit.before, 'synchronized', statementsOf(child(edit.before, 'body')))];
  return edit.removed.flatMap((node) => {
    const section = sectionOf(node);
    return section?.statements.some(edit.isKept) ? [report(edit, node, section.lock, section.statements)] : [];
  });
});
