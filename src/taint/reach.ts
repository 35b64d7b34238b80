import type { ChangedFile } from '../change/types.ts';
import type { Node } from '../languages/program.ts';
import { cached } from '../project/cache.ts';
import { bindingOf, definitionsBy, unitOf } from '../semantic/bindings.ts';
import { child, contains, find, functionName, walk } from '../syntax/nodes.ts';
import { editsOf, firstEditIn, isEdited, removedTextOf } from './edits.ts';
import type { Matters } from './sinks.ts';

/** A longer function with others inside it is mostly a module's wrapper, and they have little to do with one another. */
const MAX_PLAIN_LINES = 200;

/** The names in a function that an edit defines, and those of its variables that are made of them. */
function namesTouchedIn(family: Node, file: ChangedFile): Set<string | undefined> {
  const edits = editsOf(file).head;
  const touched = new Set<string | undefined>(removedTextOf(file).match(/(?<![\w$.])[\w$]+(?= ?=[^=>])/g));
  walk(family, (node) => {
    if (node.kind === 'function' && node.role !== 'argument' && isEdited(node, edits)) touched.add(functionName(node));
    if (node.kind !== 'assign' || child(node, 'value')?.kind === 'function') return;
    const isDerived = (): boolean =>
      unitOf(node) === family && !!find(node, ({ kind, name }) => kind === 'name' && touched.has(name));
    if (!isEdited(node, edits) && !isDerived()) return;
    for (const { binding } of definitionsBy(node)) if (binding.unit === family) touched.add(binding.name);
  });
  return touched;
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
  const touched = family.endLine - family.line > MAX_PLAIN_LINES && namesTouchedIn(family, file);
  const isReached: Matters = cached((inner: Node): boolean => {
    if (!touched || inner === family || isEdited(inner, edits)) return true;
    const outer = unitOf(inner);
    if (inner.role === 'argument') return isReached(outer);
    if (outer !== family && outer.endLine - outer.line <= MAX_PLAIN_LINES) return isReached(outer);
    const isOuter = (name: Node): boolean => !contains(inner, bindingOf(name)?.unit ?? inner);
    return !!find(inner, (node) => node.kind === 'name' && touched.has(node.name) && isOuter(node));
  });
  return (node) => (unitOf(node) === family ? node.endLine >= first : isReached(unitOf(node)));
}
