import type { Kind, Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children } from '../syntax/nodes.ts';
import { isIncrement, isPlace } from './expressions.ts';

/** What destructuring picks from a value: keys and positions, `...` for a rest, and `?` where it is not known. */
export type Path = (string | number)[];

export interface Target {
  target: Node;
  path: Path;
}

/** A variable, field or element that a node writes. */
export interface Write extends Target {
  value: Node | undefined;
}

const WRITERS = new Set<Kind>(['assign', 'parameter', 'loop', 'switch']);
const NO_WRITES: readonly Write[] = [];

function collect(pattern: Node, path: Path, found: Target[]): void {
  const add = (inner: Node | undefined, ...steps: Path): void => {
    if (inner && inner.role !== 'type') collect(inner, [...path, ...steps], found);
  };
  if (isPlace(pattern)) found.push({ target: pattern, path });
  else if (pattern.kind === 'assign') add(child(pattern, 'target'));
  else if (pattern.kind === 'pair') add(child(pattern, 'value'), pattern.name ?? '?');
  else if (pattern.kind === 'call') for (const inner of children(pattern, 'argument')) add(inner, '?');
  else if (pattern.kind === 'list' || pattern.kind === 'map') {
    const items = pattern.children.filter(({ role }) => role !== 'type');
    let position = 0;
    items.forEach((item, index) => {
      // A hole, as in `[, b]`, leaves only its comma.
      const gap = pattern.program.text.slice(items[index - 1]?.end ?? pattern.start, item.start);
      position += Math.max(index > 0 ? 1 : 0, gap.split(',').length - 1);
      const shorthand = pattern.kind === 'map' && item.kind === 'assign' ? child(item, 'target') : undefined;
      if (item.kind === 'pair' || shorthand?.kind === 'pair') add(item);
      else if (item.op === '...') add(item, '...');
      else add(item, pattern.kind === 'map' ? (shorthand?.name ?? '?') : position);
    });
  } else for (const inner of pattern.children) add(inner);
}

/** The names, members and indexes that a pattern writes. */
export function targetsOf(pattern: Node | undefined): Target[] {
  const found: Target[] = [];
  if (pattern) collect(pattern, [], found);
  return found;
}

/** A default inside a pattern is written like an assignment, and is part of the outer one. */
export function isInPattern(node: Node): boolean {
  let inner = node;
  while (inner.role !== 'target' && /^(list|map|pair)$/.test(inner.parent?.kind ?? '')) inner = inner.parent as Node;
  return inner.role === 'target';
}

/** A name that a case, a type test or `out var` binds. */
export function isPatternVariable(node: Node): boolean {
  return node.kind === 'name' && node.declares;
}

/** The value that a pattern variable is matched against, and the part of it that the variable gets. */
function matchedBy(variable: Node): Write {
  let pattern = variable;
  while (pattern.parent && !/^(condition|argument)$/.test(pattern.role ?? '') && !isTestedPattern(pattern)) {
    pattern = pattern.parent;
  }
  const holder = pattern.parent;
  const value = holder?.kind === 'case' ? child(holder.parent, 'value') : child(holder, 'left');
  return { target: variable, value, path: targetsOf(pattern).find(({ target }) => target === variable)?.path ?? ['?'] };
}

function isTestedPattern(node: Node): boolean {
  return node.role === 'right' && /instanceof|^in$|=>/.test(node.parent?.op ?? '');
}

/** `&x` and `out x` let a call write `x`. */
export function isAddress(node: Node): boolean {
  return node.kind === 'unary' && /^(&|out|ref)$/.test(node.op ?? '') && isPlace(node.children[0]) && !isBorrow(node);
}

/** Rust's `&x` cannot write. */
function isBorrow(node: Node): boolean {
  return traitsOf(node).family === 'rust' && !node.modifiers.includes('mut');
}

/** `a, b = 1, 2` gives each target its own value. */
function paired({ target, path }: Target, value: Node | undefined): Write {
  const [first, ...rest] = path;
  const items = value?.kind === 'list' && !value.children.some(({ op, kind }) => op === '...' || kind === 'loop');
  const item = items && typeof first === 'number' ? value.children[first] : undefined;
  return item ? { target, path: rest, value: item } : { target, path, value };
}

/** What an assignment, a parameter's pattern, a loop, a pattern variable, an increment or an address may write. */
export function writesOf(node: Node): readonly Write[] {
  if (isIncrement(node) || isAddress(node)) {
    return targetsOf(node.children[0]).map((target) => ({ ...target, value: undefined }));
  }
  if (isPatternVariable(node)) return [matchedBy(node)];
  if (!WRITERS.has(node.kind)) return NO_WRITES;
  if (node.kind === 'assign' && isInPattern(node)) return NO_WRITES;

  const value = node.kind === 'parameter' ? undefined : child(node, 'value');
  const patterns = children(node, 'target');
  return patterns
    .flatMap((pattern, index) => {
      const found: Target[] = [];
      // PHP's `foreach ($items as $key => $value)`.
      if (pattern.kind === 'pair') pattern.children.forEach((part, at) => collect(part, [at], found));
      else collect(pattern, patterns.length > 1 ? [index] : [], found);
      return found;
    })
    .filter(({ target }) => !(node.syntax.startsWith('let_') && /^[A-Z]/.test(target.name ?? '')))
    .map((target) => (node.kind === 'assign' ? paired(target, value) : { ...target, value }));
}
