import type { Kind, Node } from '../languages/program.ts';
import { child, children, find, receiverOf } from '../syntax/nodes.ts';

const LITERALS = new Set<Kind>(['string', 'number', 'boolean', 'null', 'regex']);
const PLACES = new Set<Kind>(['name', 'member', 'index']);
const SIZE = /^(len|length|size|count|strlen|wcslen|strnlen|mb_strlen|byteLength|bytesize|getLength|getSize)$/i;

/** Without a non-null assertion, which changes no value. */
export function withoutAssertion(node: Node): Node {
  return node.kind === 'unary' && node.op === '!!' && node.children[0] ? withoutAssertion(node.children[0]) : node;
}

function wraps(node: Node): boolean {
  return node.kind === 'cast' || node.kind === 'await' || (node.kind === 'unary' && node.op === '!!');
}

/** Without the casts, non-null assertions and awaits around it. */
export function unwrap(node: Node): Node {
  const inner = wraps(node) && child(node, 'value');
  return inner ? unwrap(inner) : node;
}

/** The outermost node that `unwrap` reduces to this one. */
export function withWrappers(node: Node): Node {
  return node.parent && node.role === 'value' && wraps(node.parent) ? withWrappers(node.parent) : node;
}

export function isLiteral(node: Node | undefined): boolean {
  return !!node && LITERALS.has(node.kind) && node.children.length === 0;
}

/** Something that can be assigned to. */
export function isPlace(node: Node | undefined): boolean {
  return !!node && (PLACES.has(node.kind) || (node.kind === 'unary' && node.op === '*'));
}

export function isIncrement(node: Node | undefined): boolean {
  return node?.kind === 'unary' && (node.op === '++' || node.op === '--');
}

/** Nothing in it calls or changes anything. */
export function isPure(node: Node): boolean {
  return !find(
    node,
    (inner) =>
      (inner.kind === 'call' && !sizedBy(inner)) ||
      inner.kind === 'assign' ||
      inner.kind === 'other' ||
      isIncrement(inner) ||
      inner.op === '<-',
  );
}

/** The value of a number literal, with its sign. */
export function numberOf(node: Node | undefined): number | undefined {
  if (node?.kind === 'unary' && node.op === '-') return -(numberOf(node.children[0]) ?? NaN) || undefined;
  if (node?.kind !== 'number') return undefined;
  const digits = (node.value ?? '').replace(/[_']/g, '');
  const suffix = /^0x/i.test(digits) ? /([uUlL]+|[iu](8|16|32|64|size))$/ : /([uUlLfFdDmMn]+|[iuf](\d+|size))$/;
  const value = Number(digits.replace(suffix, '').replace(/^0(?=[0-7]+$)/, '0o'));
  return Number.isNaN(value) ? undefined : value;
}

export function argumentsOf(call: Node | undefined): Node[] {
  return children(call, 'argument');
}

export function isCall(node: Node | undefined, name: RegExp): boolean {
  return node?.kind === 'call' && name.test(node.name ?? '');
}

/** What a call is about: its first argument, or else its receiver. */
export function operandOf(call: Node): Node | undefined {
  return child(call, 'argument') ?? receiverOf(call);
}

/** The call of the method that is called on this value. */
export function methodCalledOn(node: Node): Node | undefined {
  return node.role === 'object' && node.parent?.role === 'callee' ? node.parent.parent : undefined;
}

/** The collection or string of which this is the size. */
export function sizedBy(node: Node | undefined): Node | undefined {
  if (!node?.name || !SIZE.test(node.name)) return undefined;
  if (node.kind === 'member') return child(node, 'object');
  return node.kind === 'call' && !(receiverOf(node) && child(node, 'argument')) ? operandOf(node) : undefined;
}

/** `a.b` in `a.b.c`, `a.b[0]`, `a.b()` and `*a.b`. */
export function baseOf(node: Node): Node | undefined {
  if (node.kind === 'function') return undefined;
  const inner = child(node, 'object') ?? child(node, 'callee') ?? (node.kind === 'unary' && node.children[0]);
  return inner ? unwrap(inner) : undefined;
}

/** The variable that a chain of members, indexes and calls starts from. */
export function rootOf(node: Node): Node {
  let root = node;
  for (let inner = baseOf(root); inner; inner = baseOf(root)) root = inner;
  return root;
}

export function sidesOf(node: Node | undefined): [Node, Node] | [] {
  const [left, right, third] = node?.kind === 'binary' ? node.children : [];
  return left && right && !third ? [left, right] : [];
}

/** `a < b` and `b > a` in one form. */
export function orderOf(node: Node | undefined): { low: Node; high: Node; strict: boolean } | undefined {
  const [left, right] = sidesOf(node);
  const op = node?.op ?? '';
  if (!left || !right || !/^[<>]=?$/.test(op)) return undefined;
  const [low, high] = op.startsWith('<') ? [left, right] : [right, left];
  return { low: unwrap(low), high: unwrap(high), strict: op.length === 1 };
}

/** The terms of a chain such as `a && b && c`. */
export function termsOf(node: Node, op: string | undefined): Node[] {
  return node.kind === 'binary' && node.op === op ? node.children.flatMap((inner) => termsOf(inner, op)) : [node];
}

export function isLogical(node: Node | undefined): boolean {
  return node?.kind === 'binary' && (node.op === '&&' || node.op === '||');
}

export function isNegation(node: Node | undefined): boolean {
  return node?.kind === 'unary' && node.op === '!';
}

/** `a ?? b` and `a ?: b`. */
export function isCoalescing(node: Node | undefined): boolean {
  return node?.kind === 'binary' && (node.op === '??' || node.op === '?:');
}

/** The variable, field or pattern that a value is assigned to. */
export function holderOf(value: Node): Node | undefined {
  const outer = withWrappers(value);
  return outer.role === 'value' && outer.parent?.kind === 'assign' ? child(outer.parent, 'target') : undefined;
}

/** The `if`, loop or case that has this as its condition, or as a term of it. */
export function decidedBy(node: Node): Node | undefined {
  if (node.role === 'condition') return node.parent;
  const outer = node.parent;
  return outer && (isLogical(outer) || isNegation(outer)) ? decidedBy(outer) : undefined;
}

/** `x` in `x`, `!x`, `x == null` and `x < 0`. */
export function testedIn(condition: Node | undefined): Node | undefined {
  const [left, right] = sidesOf(condition);
  if (right) return right.kind === 'null' || numberOf(right) !== undefined ? left : undefined;
  return isNegation(condition) ? condition?.children[0] : condition;
}
