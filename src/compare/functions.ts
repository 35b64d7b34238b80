import { append } from '../core/groups.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { children, fullFunctionName, functionName, textOf, walk } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';

export interface StructuralChange {
  kind: 'added' | 'removed' | 'changed' | 'signature';
  /** With its classes and outer functions, such as `Cart.total`. */
  name: string;
  before?: Node;
  after?: Node;
}

/** The named functions with a body, by qualified name. Overloads share a name. */
export function namedFunctions(program: Program | undefined): Map<string, Node[]> {
  const found = new Map<string, Node[]>();
  for (const node of program?.all('function') ?? []) {
    if (!functionName(node) || children(node, 'body').length === 0) continue;
    append(found, fullFunctionName(node), node);
  }
  return found;
}

function signature(program: Program | undefined, node: Node): string {
  const parts = children(node, 'parameter').flatMap((parameter) => [parameter, ...children(parameter, 'type')]);
  return program ? withoutLayout(parts.map((part) => textOf(program, part)).join()) : '';
}

/** What a node does, without its layout and comments. */
function meaning(node: Node): string {
  const parts: unknown[] = [];
  walk(node, ({ kind, role, name, op, value, modifiers }) => parts.push(kind, role, name, op, value, modifiers));
  return parts.join();
}

/** The functions that differ between two versions of a file. */
export function structuralChanges(before: Program | undefined, after: Program | undefined): StructuralChange[] {
  const [older, newer] = [namedFunctions(before), namedFunctions(after)];
  return [...new Set([...newer.keys(), ...older.keys()])].flatMap((name) => {
    const left = [...(older.get(name) ?? [])];
    const changes: StructuralChange[] = [];
    const unmatched = (newer.get(name) ?? []).filter((node) => {
      const at = left.findIndex((old) => signature(before, old) === signature(after, node));
      const [old] = at < 0 ? [] : left.splice(at, 1);
      if (old && textOf(old.program, old) !== textOf(node.program, node) && meaning(old) !== meaning(node))
        changes.push({ kind: 'changed', name, before: old, after: node });
      return !old;
    });
    for (const node of unmatched) {
      const old = left.shift();
      changes.push({ kind: old ? 'signature' : 'added', name, before: old, after: node });
    }
    return [...changes, ...left.map((old) => ({ kind: 'removed' as const, name, before: old }))];
  });
}
