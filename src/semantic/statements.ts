import { memo } from '../core/memo.ts';
import { countWhile } from '../core/order.ts';
import type { Kind, Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, contains, enclosing } from '../syntax/nodes.ts';
import { isExitCall } from './exits.ts';

const JUMPS = new Set<Kind>(['return', 'throw', 'break', 'continue', 'goto']);
const CATCHES_ALL = /^\\?(Exception|BaseException|Throwable|StandardError|\.\.\.|)$/;
const SEQUENCES = new Set<Kind>(['file', 'block', 'case', 'finally']);

export function isJump(node: Node): boolean {
  return JUMPS.has(node.kind) || isExitCall(node);
}

function isSequence(node: Node | undefined): boolean {
  return !!node && (SEQUENCES.has(node.kind) || node.syntax.startsWith('preproc_'));
}

function isHeader({ role }: Node): boolean {
  return role === 'condition' || role === 'guard';
}

/** The statements of a block or a case, or else the one statement that stands in its place. */
export function statementsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return isSequence(node) ? node.children.filter((inner) => !isHeader(inner)) : [node];
}

export function isStatement(node: Node): boolean {
  if (isSequence(node.parent)) return !isHeader(node);
  const isBranch = node.role === 'then' || node.role === 'else' || node.role === 'body';
  return isBranch && /statement|modifier/.test(node.parent?.syntax ?? '');
}

export function statementOf(node: Node): Node {
  return isStatement(node) || !node.parent ? node : statementOf(node.parent);
}

/** The statement that stands `step` places from this one in its block. */
export function neighbourOf(statement: Node, step: number): Node | undefined {
  const siblings = statement.parent?.children ?? [];
  return siblings[countWhile(siblings, (sibling) => sibling.start < statement.start) + step];
}

/** A statement whose value nothing takes. */
export function isDiscarded(node: Node): boolean {
  if (!isStatement(node)) return false;
  const { parent } = node;
  const isLast = parent?.children.at(-1) === node;
  // An arm of a `switch` that is an expression gives it its value.
  if (isLast && parent.kind === 'case' && parent.parent?.kind === 'switch' && !isStatement(parent.parent)) return false;
  // So does the branch in Ruby's `a unless b`.
  if (parent?.kind === 'if' && traitsOf(node).valuedBlocks) return isDiscarded(parent);
  return !(isLast && traitsOf(node).valuedBlocks) || node.program.text[node.end] === ';';
}

const endsInJump = memo((node: Node): boolean => {
  if (isJump(node)) return true;
  if (isSequence(node)) return !node.syntax.startsWith('preproc_') && node.children.some(leaves);
  if (node.kind === 'with') return leaves(child(node, 'body'));
  return node.kind === 'if' && leaves(child(node, 'then')) && leaves(child(node, 'else'));
});

/** Each of its branches is written to end in a jump. */
export function leaves(node: Node | undefined): boolean {
  return !!node && endsInJump(node);
}

/** The branch of an `if` that has only one. */
export function onlyBranch(node: Node): Node | undefined {
  const [then, otherwise] = node.kind === 'if' ? [child(node, 'then'), child(node, 'else')] : [];
  return then && otherwise ? undefined : (then ?? otherwise);
}

/** An `if` with one branch, which leaves. */
export function isEarlyExit(node: Node): boolean {
  return leaves(onlyBranch(node));
}

export function handlersOf(attempt: Node): Node[] {
  return attempt.children.filter((inner) => inner.kind === 'catch');
}

/** A handler with no type, or with the type of all ordinary errors. */
export function catchesEverything(handler: Node): boolean {
  const types = [handler, ...children(handler, 'parameter')].flatMap((holder) => children(holder, 'type'));
  if (child(handler, 'guard')) return false;
  if (types.length === 0 || traitsOf(handler).family === 'javascript') return true;
  return types.some((type) => CATCHES_ALL.test(type.value ?? type.name ?? 'several'));
}

/** A handler in its function may catch what it throws. */
export function isCaught(node: Node): boolean {
  const attempt = enclosing(node, 'try', 'function');
  if (attempt?.kind !== 'try') return false;
  const body = child(attempt, 'body');
  return (!!body && contains(body, node) && handlersOf(attempt).length > 0) || isCaught(attempt);
}

/** The `finally` or `defer` that runs this node however the code before it ends. */
export function cleanupAround(node: Node): Node | undefined {
  return enclosing(node, 'finally', 'defer');
}
