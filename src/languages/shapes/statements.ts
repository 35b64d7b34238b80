import { type Draft, type Lowering, type Shape, draft, inRole, withRole, typeAt } from './draft.ts';
import { as, withModifiers } from './roles.ts';

/** Turns a flat run of `else if` clauses into nested ifs. */
export function branches(roles: string): Shape {
  return as('if', roles, (node) => {
    const [first, ...later] = node.children.filter((child) => child.role === 'else');
    node.children = node.children.filter((child) => !later.includes(child));
    let last = first;
    for (const clause of later) {
      last?.children.push(clause);
      last = clause;
    }
    for (let inner = first; inner?.kind === 'if'; inner = inRole(inner, 'else')) {
      Object.assign(inner, { end: node.end, endLine: node.endLine });
    }
  });
}

export const conditional = as('if', 'init=initializer condition then=consequence else=alternative');
export const returning = as('return', 'value=*');
export const throwing = as('throw', 'value=#0');

export const labelled = as('block', 'name=#0');
export const breaking = as('break', 'name=#0');
export const continuing = as('continue', 'name=#0');

/** `form` is the loop's op. */
export function loop(roles: string, form?: 'do'): Shape {
  return as('loop', roles, (node) => (node.op = form));
}

/** A loop over items whose target is a new variable. */
export function eachLoop(roles: string): Shape {
  return as('loop', roles, (node) => Object.assign(node, { op: undefined, declares: true }));
}

export function takeLabel(node: Draft): string | undefined {
  return node.children[0]?.syntax === 'label' ? node.children.shift()?.name : undefined;
}

/** For grammars that put a label inside what it labels. */
export function withLabel(shape: Shape): Shape {
  return (node, file) => {
    const name = takeLabel(node);
    shape(node, file);
    return name ? Object.assign(draft('block', 'labeled_statement', node, [node]), { name, field: node.field }) : node;
  };
}

export function breakableSwitch(roles: string, finish?: (node: Draft, file: Lowering) => unknown): Shape {
  return withModifiers('breakable', as('switch', roles, finish));
}

export function fallingCase(roles: string): Shape {
  return withModifiers('fallthrough', as('case', roles));
}

/** Marks the names in a pattern as bound by it. `binds` tells them from the constants that it compares with. */
export function bindNames(pattern: Draft | undefined, binds: (name: string) => boolean): void {
  if (!pattern || pattern.kind === 'member' || pattern.role === 'key') return;
  if (pattern.kind === 'name') pattern.declares = pattern.name !== '_' && binds(pattern.name ?? '');
  for (const inner of pattern.children) bindNames(inner, binds);
}

/** `Type name` in a pattern. */
export const typedBinding: Shape = (node, file) => {
  const [type, bound] = node.children;
  if (!type || !bound) return node.children;
  bindNames(bound, () => true);
  node.children = [withRole('type', typeAt(type, file)), withRole('value', bound)];
  return Object.assign(node, { kind: 'cast', op: undefined });
};

export function globals(op: 'global' | 'nonlocal'): Shape {
  return as('global', '', (node) => (node.op = op));
}
