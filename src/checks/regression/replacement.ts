import { type ChangedLine, changedLinesWith } from '../../compare/changed-words.ts';
import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { bindingOf, isThis } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { methodCalledOn, rootOf, withWrappers } from '../../semantic/expressions.ts';
import { isStatement } from '../../semantic/statements.ts';
import { MOST_USES, nodesOf, routineOf, writerOf } from '../../semantic/uses.ts';
import { child, contains, receiverOf, walk } from '../../syntax/nodes.ts';
import { wordOf } from '../match.ts';

// Code that a change removes is often replaced by code that does its job another way. These tests look for that code.

const linesOf = memo((routine: Node) => new Set([routine, ...nodesOf(routine)].map((node) => node.line)));

/** The lines with this word that the change adds or removes outside the edited routine, in any file. */
export function changedElsewhere(edit: Edit, kind: 'added' | 'removed', word: string): ChangedLine[] {
  const [routine, file] = kind === 'added' ? [edit.after, edit.file] : [edit.before, edit.origin];
  const own = linesOf(routine);
  return changedLinesWith(edit.siblings, kind, word).filter(
    ({ path, oldLine, newLine }) => path !== file.path || !own.has(kind === 'added' ? newLine : oldLine),
  );
}

/** The names used in the routines that stand inside this one. */
const innerWordsOf = memo((routine: Node) => {
  const words = new Set<string | undefined>();
  for (const part of routine.children) walk(part, (node) => void (routineOf(node) !== routine && words.add(node.name)));
  return words;
});

/** A callback that gains a name becomes a routine of its own, though its lines are at most indented anew. */
export function hasMovedInside(edit: Edit, word: string): boolean {
  return innerWordsOf(edit.after).has(word) && !innerWordsOf(edit.before).has(word);
}

/** New code outside the edited routine has this word, so what was removed may only have moved. */
export function isAddedElsewhere(edit: Edit, word: string): boolean {
  return changedElsewhere(edit, 'added', word).length > 0 || hasMovedInside(edit, word);
}

const wordsIn = memo((program: Program) => new Set(program.text.match(/\w+/g)));

/** The head of the file no longer has the name of this variable or member of the base. */
export function hasVanished(edit: Edit, value: Node): boolean {
  return edit.inHead(value).length === 0 && !wordsIn(edit.after.program).has(wordOf(value));
}

function isOperation({ kind }: Node): boolean {
  return kind === 'call' || kind === 'member' || kind === 'index';
}

/** What an operation does, apart from its operands: a call whose argument changed is still the same call. */
function operationKey(node: Node): string {
  return `${node.kind} ${node.name}`;
}

/** The calls, members and indexes of the head that the base did not have, even with other operands. */
export const newOperations = memo((edit: Edit): Node[] => {
  const old = groupBy(edit.removed.filter(isOperation), operationKey);
  return edit.added.filter((node) => isOperation(node) && !old.get(operationKey(node))?.pop());
});

const newCallSet = memo((edit: Edit) => new Set(newOperations(edit).filter(({ kind }) => kind === 'call')));

/** New code assigns a value of either side, or hands it to a call or a method that it did not reach before. */
export function isUsedAnew(edit: Edit, value: Node): boolean {
  return edit
    .inHead(value)
    .slice(0, MOST_USES)
    .some((use) => {
      const operand = use.parent?.op === '&' || use.parent?.kind === 'pair' ? use.parent : withWrappers(use);
      const call = operand.role === 'argument' ? operand.parent : methodCalledOn(operand);
      const writer = writerOf(use);
      if (writer)
        return (
          writer.kind === 'assign' &&
          !edit.isKept(writer) &&
          edit.counterpart(child(writer, 'value'))?.parent?.kind !== 'assign'
        );
      return !!call && newCallSet(edit).has(call);
    });
}

/** The variables and fields in a piece of code, without the functions that it calls. */
export function valuesIn(code: Node): Node[] {
  const values: Node[] = [];
  walk(code, (node) => {
    const isValue = (node.kind === 'name' || node.kind === 'member') && node.role !== 'callee' && !isThis(node);
    if (isValue && bindingOf(rootOf(node))?.kind !== 'import' && values.length < MOST_USES) values.push(node);
    return node.kind !== 'function';
  });
  return values;
}

/** New code works with a value that the removed code had. */
export function isTakenOver(edit: Edit, removed: Node): boolean {
  return valuesIn(removed).some((value) => isUsedAnew(edit, value));
}

/** A test that the base did not have decides whether this node of the head runs. */
export function isNewlyConditional(edit: Edit, place: Node, counts: (test: Node) => boolean = () => true): boolean {
  return conditionsAt(place).some(({ test }) => contains(edit.after, test) && !edit.isKept(test) && counts(test));
}

/** A call of a function of the same class or file. */
export function isOwnCall(call: Node): boolean {
  return isThis(receiverOf(call)) || bindingOf(child(call, 'callee'))?.kind === 'function';
}

/** A new call of the routine's own class or file runs before this node of the head, and may do the removed work. */
export function followsNewHelper(edit: Edit, place: Node): boolean {
  return [...newCallSet(edit)].slice(0, MOST_USES).some((call) => isOwnCall(call) && dominates(call, place));
}

/** The expression around a node of the head has a name or a literal that it did not have, so it was rewritten. */
export function isRewritten(edit: Edit, node: Node): boolean {
  let whole = node;
  while (
    whole.parent &&
    !isStatement(whole) &&
    !/^(function|loop|switch)$/.test(whole.parent.kind) &&
    !(whole.parent.kind === 'if' && isStatement(whole.parent))
  ) {
    whole = whole.parent;
  }
  let isNew = false;
  walk(whole, (inner) => {
    isNew ||= inner.children.length === 0 && /^(name|string|number)$/.test(inner.kind) && !edit.isKept(inner);
    return inner.kind !== 'function' && !edit.isKept(inner);
  });
  return isNew;
}
