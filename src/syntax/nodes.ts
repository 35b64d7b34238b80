import type { Range } from '../languages/definition.ts';
import type { Kind, Node, Program, Role, Span } from '../languages/program.ts';

export function child(node: Node | undefined, role: Role): Node | undefined {
  return node?.children.find((candidate) => candidate.role === role);
}

export function children(node: Node | undefined, role: Role): Node[] {
  return node?.children.filter((candidate) => candidate.role === role) ?? [];
}

export function textOf(program: Program, node: Span): string {
  return program.text.slice(node.start, node.end);
}

/** On one line and cut short, for a message. */
export function excerpt(program: Program, node: Span, width = 60): string {
  const flat = program.text.slice(node.start, Math.min(node.end, node.start + 4 * width)).replace(/\s+/g, ' ');
  return flat.length > width ? `${flat.slice(0, width - 1)}…` : flat;
}

/** Visits a node and then its descendants, except those of a node for which `visit` returns false. */
export function walk(node: Node, visit: (node: Node) => unknown): void {
  if (visit(node) !== false) for (const inner of node.children) walk(inner, visit);
}

/** The first of a node and its descendants that passes the test. */
export function find(node: Node | undefined, test: (node: Node) => boolean): Node | undefined {
  if (!node || test(node)) return node;
  for (const inner of node.children) {
    const found = find(inner, test);
    if (found) return found;
  }
  return undefined;
}

/** The nearest ancestor of one of these kinds. */
export function enclosing(node: Node, ...kinds: Kind[]): Node | undefined {
  let outer = node.parent;
  while (outer && !kinds.includes(outer.kind)) outer = outer.parent;
  return outer;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** `a.b.c` for a name or a chain of members, however the language joins them. */
export function dottedName(node: Node | undefined): string | undefined {
  if (node?.kind === 'name') return node.name;
  const object = node?.kind === 'member' ? dottedName(child(node, 'object')) : undefined;
  return object && `${object}.${node?.name}`;
}

/** The object that a method is called on. */
export function receiverOf(call: Node): Node | undefined {
  return child(child(call, 'callee'), 'object');
}

/** A function's own name, or that of the variable or property that holds it. */
export function functionName(node: Node): string | undefined {
  if (node.name || node.role !== 'value') return node.name;
  let holder = node.parent;
  // In `const run = (module.exports = function () {})` it is `run`.
  while (holder?.role === 'value' && holder.parent?.kind === 'assign') holder = holder.parent;
  return holder?.kind === 'assign' ? child(holder, 'target')?.name : holder?.name;
}

/** A function's name after those of its classes and outer functions, such as `Cart.total`. */
export function fullFunctionName(node: Node | undefined): string {
  const names: string[] = [];
  for (let outer = node; outer; outer = outer.parent) {
    const name = outer.kind === 'function' ? functionName(outer) : outer.kind === 'class' && outer.name;
    if (name) names.unshift(name);
  }
  return names.join('.');
}
