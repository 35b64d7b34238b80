import type { ChangedFile } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { bindingOf, definitionsBy, unitOf } from '../semantic/bindings.ts';
import { contains, find, functionName, walk } from '../syntax/nodes.ts';
import { editsOf, firstEditIn, isEdited } from './edits.ts';
import type { Matters } from './sinks.ts';

/** Such a line may decide what runs without naming any data. */
const JUMP = /\b(return|throw|raise|break|continue|next|exit|die|abort|panic|else|try|catch|except|rescue)\b|\/\*|\*\//;

const editedText = memo((file: ChangedFile): string =>
  file.hunks.flatMap(({ lines }) => lines.flatMap(({ kind, text }) => (kind === 'context' ? [] : text))).join('\n'),
);

const editedWords = memo((file: ChangedFile) => new Set(editedText(file).match(/[$@]?\w+/g)));

/** The names in a function that an edit mentions, or that hold something which does. */
function namesTouchedIn(family: Node, file: ChangedFile): (name: string | undefined) => boolean {
  const derived = new Set<string | undefined>();
  const isTouched = (name = ''): boolean => editedWords(file).has(name) || derived.has(name);
  walk(family, (node) => {
    if (node.kind === 'function' && isEdited(node, editsOf(file).head)) derived.add(functionName(node));
    const isDerived =
      node.kind === 'assign' && find(node, (it) => it.kind === 'name' && isTouched(it.name) && !!bindingOf(it));
    if (isDerived) for (const { binding } of definitionsBy(node)) derived.add(binding.name);
  });
  return isTouched;
}

/**
 * False for the nodes of an edited function whose data no edit can change: those that run before the first edit, and those
 * in an inner function that has no edit and uses nothing that one touches. It needs no summary.
 */
export function withinReachOfEdits(family: Node, file: ChangedFile): Matters {
  if (family.kind === 'file') return () => true;
  const edits = editsOf(file).head;
  const loop = find(family, (node) => node.kind === 'loop' && isEdited(node, edits));
  const first = Math.min(firstEditIn(family, edits) ?? Infinity, loop?.line ?? Infinity);
  const touchedIn = memo((code: Node) => namesTouchedIn(code, file));
  const isReached = memo((inner: Node): boolean => {
    if (inner === family || isEdited(inner, edits)) return true;
    if (inner.role === 'argument') return isReached(unitOf(inner));
    const isOuter = (name: Node): boolean => !contains(inner, bindingOf(name)?.unit ?? inner);
    const usesTouched = (node: Node): boolean => node.kind === 'name' && touchedIn(family)(node.name) && isOuter(node);
    return JUMP.test(editedText(file)) || !!find(inner, usesTouched);
  });
  return (node) => (unitOf(node) === family ? node.endLine >= first : isReached(unitOf(node)));
}
