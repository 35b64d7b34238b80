import { shortHash } from '../core/hash.ts';
import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { child, find } from '../syntax/nodes.ts';
import { bindingOf, isThis } from './bindings.ts';
import { unwrap, withoutAssertion } from './expressions.ts';

const LONGEST_KEY = 240;

/** A key for a node, made from its name and the keys of its children. It ignores layout, comments and `?.`. */
export function composeKey(
  node: Node,
  keyOfChild: (node: Node) => string,
  name = node.name ?? node.value ?? '',
): string {
  if (node.kind === 'name') return name;
  if (withoutAssertion(node) !== node) return keyOfChild(withoutAssertion(node));
  const inner = node.children.map(keyOfChild).join();
  let key: string;
  if (node.kind === 'member') key = `${inner}.${name}`;
  else if (node.kind === 'index') key = `[${inner}]`;
  else if (node.kind === 'call') key = `(${inner})`;
  else {
    const operator = node.kind === 'binary' || node.kind === 'unary' || node.kind === 'assign' ? node.op : '';
    // `if` and `unless` differ only in the role of their branch.
    const shape = node.kind === 'other' ? node.syntax + node.op : child(node, 'else') ? 'else' : node.kind;
    key = `{${shape} ${operator} ${name} ${inner}}`;
  }
  return key.length > LONGEST_KEY ? `#${shortHash(key)}` : key;
}

const storedKey = memo((node: Node): string => composeKey(node, keyOf));

/** Equal for the same expression over the same bindings, within one program. A field's is the same with `this` or without. */
export function keyOf(node: Node | undefined): string {
  if (!node) return '';
  if (node.kind !== 'name' && node.kind !== 'member' && node.kind !== 'parameter') return storedKey(node);
  const binding = bindingOf(node);
  if (binding) return `${binding.name}#${binding.id}`;
  if (node.kind === 'name') return node.name ?? '';
  return isThis(child(node, 'object')) ? `this.${node.name}` : storedKey(node);
}

/** The same value, apart from casts and awaits. */
export function same(one: Node | undefined, other: Node | undefined): boolean {
  return !!one && !!other && keyOf(unwrap(one)) === keyOf(unwrap(other));
}

export function mentions(node: Node | undefined, value: Node): boolean {
  const key = keyOf(value);
  return !!find(node, (inner) => (inner.kind === value.kind || !!bindingOf(inner)) && keyOf(inner) === key);
}
