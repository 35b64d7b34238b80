import type { Kind, Role } from '../program.ts';
import { type Draft, type Lowering, type Shape, addModifiers, draft, text } from './draft.ts';

type Test = (child: Draft, index: number, count: number) => boolean;

function testFor(selector: string): Test {
  const rest = selector.slice(1);
  if (selector === '*') return () => true;
  if (selector[0] === '@') return (child) => child.syntax === rest;
  if (selector[0] === ':') return (child) => child.kind === rest;
  if (selector[0] === '#') return (_, index, count) => index === (Number(rest) + count) % count;
  return (child) => child.field === selector;
}

interface RoleRule {
  role: string;
  fits: Test;
}

function roleRules(roles: string): RoleRule[] {
  return roles
    .split(' ')
    .filter(Boolean)
    .flatMap((word) => {
      const [role = '', selectors = role] = word.split('=');
      return selectors.split('|').map((selector) => ({ role, fits: testFor(selector) }));
    });
}

/**
 * Gives a node its kind and its children their roles. Each word of `roles` is `role=selector|selector`, or just `role`
 * for the field of that name. A selector is a field, `@syntax`, `:kind`, `#index` or `*`, and the first word that fits
 * a child wins. The roles `name` and `drop` take the child away, and `name` keeps its text.
 */
export function as(kind: Kind, roles = '', finish?: (node: Draft, file: Lowering) => unknown): Shape {
  // Every language's shapes are made at start, and most are never used.
  let parsed: RoleRule[] | undefined;
  return (node, file) => {
    const rules = (parsed ??= roleRules(roles));
    node.kind = kind;
    const count = node.children.length;
    node.children = node.children.filter((child, index) => {
      const role = rules.find((rule) => rule.fits(child, index, count))?.role;
      if (role === 'name') node.name ??= child.name ?? child.value ?? text(child, file);
      else child.role = (child.kind === 'annotation' ? 'annotation' : role) as Role | undefined;
      // Some grammars do not tell the name of a type from any other.
      if (role === 'type')
        Object.assign(child, { kind: 'type', value: child.value ?? text(child, file), children: [] });
      return role !== 'name' && role !== 'drop';
    });
    finish?.(node, file);
    return node;
  };
}

export function leaf(shape: Shape): Shape {
  return Object.assign<Shape, object>((node, file) => shape(node, file), { leaf: true });
}

export const drop = leaf(() => []);

/** Leaves only the children, in the node's place. */
export const splice: Shape = (node) => {
  if (node.field) for (const child of node.children) child.field = node.field;
  return node.children;
};

export function spliceAs(field: string, each: Shape = (node) => node): Shape {
  return (node, file) => {
    const children = node.children.flatMap((child) => each(child, file));
    for (const child of children) child.field = field;
    return children;
  };
}

/** Hands its words to the parent. */
export const modifier = leaf((node, file) => {
  node.syntax = 'modifier';
  node.modifiers = text(node, file).split(/\s+/);
  return node;
});

/** A wrapper of modifiers and annotations. */
export const modifiers: Shape = (node) => {
  const words = draft('other', 'modifier', node);
  words.modifiers = node.modifiers;
  return [words, ...node.children];
};

export function withOperator(op: string, shape: Shape): Shape {
  return (node, file) => {
    node.op = op;
    return shape(node, file);
  };
}

export function withModifiers(words: string, shape: Shape): Shape {
  const added = words.split(' ');
  return (node, file) => {
    addModifiers(node, added);
    return shape(node, file);
  };
}
