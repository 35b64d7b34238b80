import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, enclosing, find, receiverOf, walk } from '../syntax/nodes.ts';
import { bindingOf } from './bindings.ts';
import type { Property } from './claims.ts';
import { argumentsOf, isCall, isLiteral, isPlace, unwrap, withWrappers } from './expressions.ts';

/** What an operation takes for granted about one of its operands. */
export interface Precondition {
  property: Extract<Property, 'nonNull' | 'hasKey' | 'nonEmpty' | 'lowerBound' | 'upperBound' | 'nonZero' | 'typed'>;
  value: Node;
}

const TAKES_AN_ELEMENT =
  /^(first|last|front|back|top|pop(left|_back|_front)?|getFirst|getLast|get|charAt|substring|next|max|min|remove)$/;
const TAKES_A_POSITION =
  /^(mem(cpy|move|set|cmp)|strn(cpy|cat)|\w*alloc|make|get|set|at|charAt|sub(str|string|List)|slice|splice|split_at|remove(At)?|repeat|arraycopy)$/i;

/** The value that this node reaches through, and that must not be null. */
function dereferenced(node: Node): Node | undefined {
  const { family, safeOnNull, readsNullCollections } = traitsOf(node);
  // In C, only `->` goes through a pointer.
  if (node.op === '?.' || node.op === '::' || (node.op === '.' && family === 'c')) return undefined;
  switch (node.kind) {
    case 'member':
      return safeOnNull?.test(node.name ?? '') ? undefined : child(node, 'object');
    case 'index':
      return readsNullCollections ? undefined : child(node, 'object');
    case 'call':
      return child(node, 'callee');
    case 'unary':
      return node.op === '*' ? child(node, 'value') : undefined;
    case 'loop':
      return readsNullCollections || node.op === 'in' ? undefined : child(node, 'value');
    case 'assign':
      return child(node, 'target')?.kind === 'map' ? child(node, 'value') : undefined;
    default:
      return undefined;
  }
}

/** The operation that reaches through this occurrence of a value, if one does. */
export function dereferenceOf(value: Node): Node | undefined {
  const operand = withWrappers(value);
  const use = operand.parent;
  // `sizeof` reads nothing.
  return use && dereferenced(use) === operand && !isCall(enclosing(use, 'call'), /^sizeof$/) ? use : undefined;
}

/** The variables in a piece of arithmetic. */
function variablesIn(expression: Node): Node[] {
  const found: Node[] = [];
  walk(expression, (node) => {
    if (isPlace(node) || node.kind === 'call') found.push(node);
    return !isPlace(node) && node.kind !== 'call' && node.kind !== 'function';
  });
  return found;
}

/** Not a key, and not the variable of a loop, which an empty collection never starts. */
function isFixedPosition(key: Node): boolean {
  const first = bindingOf(key)?.definitions[0];
  return key.kind !== 'string' && key.syntax !== 'slice' && first?.kind !== 'element' && first?.node.role !== 'init';
}

export function divisorOf(node: Node): Node | undefined {
  const formats = node.op === '%' && find(node.children[0], ({ kind }) => kind === 'string');
  const divisor = /^(\/\/?|%)=?$/.test(node.op ?? '') && !formats && (child(node, 'right') ?? child(node, 'value'));
  return divisor ? unwrap(divisor) : undefined;
}

/** What must hold for this node not to fail. */
export function preconditionsOf(node: Node): Precondition[] {
  const found: Precondition[] = [];
  const needs = (property: Precondition['property'], ...values: (Node | undefined)[]): void => {
    for (const value of values) if (value && !isLiteral(value)) found.push({ property, value: unwrap(value) });
  };
  const needsBounds = (positions: Node[]): void => {
    for (const bound of ['lowerBound', 'upperBound'] as const) needs(bound, ...positions.flatMap(variablesIn));
  };
  needs('nonNull', dereferenced(node));
  if (node.kind === 'index') {
    if (children(node, 'key').some(isFixedPosition)) needs('nonEmpty', child(node, 'object'));
    needsBounds(children(node, 'key'));
    if (node.role !== 'target' && traitsOf(node).missingKeyFails) needs('hasKey', node);
  } else if (node.kind === 'call') {
    if (isCall(node, TAKES_AN_ELEMENT)) needs('nonEmpty', receiverOf(node));
    if (isCall(node, TAKES_A_POSITION)) needsBounds(argumentsOf(node));
  } else if (node.kind === 'cast') needs('typed', child(node, 'value'));
  else needs('nonZero', divisorOf(node));
  return found;
}
