import { shortHash } from '../../core/hash.ts';
import { child, children, find, receiverOf } from '../../syntax/nodes.ts';
import type { Kind, Node } from '../../languages/program.ts';
import { memo } from '../../core/memo.ts';

const LONGEST_KEY = 240;
const LITERALS = new Set<Kind>(['string', 'number', 'boolean', 'null', 'regex']);
const PLACES = new Set<Kind>(['name', 'member', 'index']);
const SIZE = /^(len|length|size|count|strlen|wcslen|strnlen|mb_strlen|byteLength|bytesize|getLength|getSize)$/i;

/** Without a non-null assertion, which changes no value. */
export function unasserted(node: Node): Node {
  return node.kind === 'unary' && node.op === '!!' && node.children[0] ? unasserted(node.children[0]) : node;
}

/** Without the casts, assertions and awaits around it. */
export function bare(node: Node): Node {
  const wraps = node.kind === 'cast' || node.kind === 'await' || (node.kind === 'unary' && node.op === '!!');
  const inner = wraps && child(node, 'value');
  return inner ? bare(inner) : node;
}

/** The outermost node that `bare` reduces to this one. */
export function dressed(node: Node): Node {
  return node.parent && node.role === 'value' && bare(node.parent) !== node.parent ? dressed(node.parent) : node;
}

const storedKey = memo((node: Node): string => {
  const inner = node.children.map(keyOf).join();
  const named = node.name ?? node.value ?? '';
  let key: string;
  if (node.kind === 'member') key = `${inner}.${named}`;
  else if (node.kind === 'index') key = `[${inner}]`;
  else if (node.kind === 'call') key = `(${inner})`;
  else {
    const operator = node.kind === 'binary' || node.kind === 'unary' || node.kind === 'assign' ? node.op : '';
    // `if` and `unless` differ only in the role of their branch.
    const shape = node.kind === 'other' ? node.syntax + node.op : child(node, 'else') ? 'else' : node.kind;
    key = `{${shape} ${operator} ${named} ${inner}}`;
  }
  return key.length > LONGEST_KEY ? `#${shortHash(key)}` : key;
});

/** Equal for code that differs only in layout, comments, `?.` and non-null assertions. */
export function keyOf(node: Node | undefined): string {
  if (!node) return '';
  if (node.kind === 'name') return node.name ?? '';
  return unasserted(node) === node ? storedKey(node) : keyOf(unasserted(node));
}

export function same(one: Node | undefined, other: Node | undefined): boolean {
  return !!one && !!other && keyOf(bare(one)) === keyOf(bare(other));
}

export function mentions(node: Node | undefined, key: string): boolean {
  return !!find(node, (inner) => keyOf(inner) === key);
}

export function isLiteral(node: Node | undefined): boolean {
  return !!node && LITERALS.has(node.kind) && node.children.length === 0;
}

/** Something that can be assigned to. */
export function isPlace(node: Node | undefined): boolean {
  return !!node && (PLACES.has(node.kind) || (node.kind === 'unary' && node.op === '*'));
}

/** Nothing in it calls or changes anything. */
export function isPure(node: Node): boolean {
  return !find(
    node,
    (inner) =>
      (inner.kind === 'call' && !sizedBy(inner)) ||
      inner.kind === 'assign' ||
      inner.kind === 'other' ||
      (inner.kind === 'unary' && /\+\+|--|<-/.test(inner.op ?? '')),
  );
}

export function numberOf(node: Node | undefined): number | undefined {
  if (node?.kind === 'unary' && node.op === '-') return -(numberOf(node.children[0]) ?? NaN) || undefined;
  const value = node?.kind === 'number' ? Number(node.value?.replace(/_|[uUlL]+$/g, '')) : NaN;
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

/** The variable that a chain of members, indexes and calls starts from. */
export function rootOf(node: Node): Node {
  const inner = child(node, 'object') ?? child(node, 'callee') ?? (node.kind === 'unary' && node.children[0]);
  return inner ? rootOf(bare(inner)) : node;
}

/** The last identifier in it, by which other code would speak of the same thing. */
export function wordOf(node: Node | undefined): string {
  if (!node) return '';
  return node.name?.replace(/\W/g, '') ?? wordOf(node.children.find((inner) => inner.kind !== 'type'));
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
  return { low: bare(low), high: bare(high), strict: op.length === 1 };
}

/** The terms of a chain such as `a && b && c`. */
export function termsOf(node: Node, op: string | undefined): Node[] {
  return node.kind === 'binary' && node.op === op ? node.children.flatMap((inner) => termsOf(inner, op)) : [node];
}

export function isLogical(node: Node | undefined): boolean {
  return node?.kind === 'binary' && (node.op === '&&' || node.op === '||');
}

/** The variable that a value is assigned to. */
export function holderOf(value: Node): Node | undefined {
  const outer = dressed(value);
  return outer.role === 'value' && outer.parent?.kind === 'assign' ? child(outer.parent, 'target') : undefined;
}

/** `x` in `x`, `!x`, `x == null` and `x < 0`. */
export function testedIn(condition: Node | undefined): Node | undefined {
  const [left, right] = sidesOf(condition);
  if (right) return right.kind === 'null' || numberOf(right) !== undefined ? left : undefined;
  return condition?.op === '!' ? condition.children[0] : condition;
}
