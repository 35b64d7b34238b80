import { child, contains, enclosing } from '../../syntax/nodes.ts';
import type { Kind, Node, Program } from '../../languages/program.ts';
import { countWhile } from '../../core/order.ts';
import { isCall, isLogical } from './expression.ts';
import { memo } from '../../core/memo.ts';

const JUMPS = new Set<Kind>(['return', 'throw', 'break', 'continue', 'goto']);
const SEQUENCES = new Set<Kind>(['file', 'block', 'case', 'finally']);
const NEVER_RETURNS =
  /^(_?[eE]xit|abort|die|panic!?|Fatal(f|ln)?|Panicf?|longjmp|fatal\w*|bail!|unreachable!|[A-Z_]*(THROW|EXIT|FATAL|RETURN|GOTO)[A-Z_]*|_?throw\w*)$/;
/** There, the last expression of a block is its value. */
const VALUED_BLOCKS = new Set(['ruby', 'rust', 'kotlin']);

export function isJump(node: Node): boolean {
  return JUMPS.has(node.kind) || isCall(node, NEVER_RETURNS);
}

function isSequence(node: Node | undefined): boolean {
  return !!node && (SEQUENCES.has(node.kind) || node.syntax.startsWith('preproc_'));
}

export function statementsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return isSequence(node) ? node.children.filter((inner) => inner.role !== 'condition') : [node];
}

/** Control never reaches what follows it. */
export const exits = memo((node: Node): boolean => {
  if (isJump(node)) return true;
  if (isSequence(node)) return node.children.some(exits);
  if (node.kind === 'with') return branchExits(node, 'body');
  return node.kind === 'if' && branchExits(node, 'then') && branchExits(node, 'else');
});

export function branchExits(node: Node, role: 'then' | 'else' | 'body'): boolean {
  const branch = child(node, role);
  return !!branch && exits(branch);
}

/** An `if` with one branch, which leaves. */
export function isEarlyExit(node: Node): boolean {
  const branch = onlyBranch(node);
  return !!branch && exits(branch);
}

export function onlyBranch(node: Node): Node | undefined {
  const [then, otherwise] = node.kind === 'if' ? [child(node, 'then'), child(node, 'else')] : [];
  return then && otherwise ? undefined : (then ?? otherwise);
}

export function isStatement(node: Node): boolean {
  if (isSequence(node.parent)) return node.role !== 'condition';
  const branch = node.role === 'then' || node.role === 'else' || node.role === 'body';
  return branch && /statement|modifier/.test(node.parent?.syntax ?? '');
}

export function statementOf(node: Node): Node {
  return isStatement(node) || !node.parent ? node : statementOf(node.parent);
}

/** A statement whose value nothing takes. */
export function isDiscarded(program: Program, node: Node): boolean {
  if (!isStatement(node)) return false;
  const last = node.parent?.children.at(-1) === node;
  return !(last && VALUED_BLOCKS.has(program.language)) || program.text[node.end] === ';';
}

/** The statement or expression that this is, or is part of, the condition of. */
export function decidedBy(node: Node): Node | undefined {
  if (node.role === 'condition') return node.parent;
  const outer = node.parent;
  return outer && (isLogical(outer) || (outer.kind === 'unary' && outer.op === '!')) ? decidedBy(outer) : undefined;
}

/** Whenever `later` runs, `first` has run. Jumps to labels aside. */
export function dominates(first: Node, later: Node): boolean {
  if (first.end > later.start) return false;
  for (let inner = first; inner.parent; inner = inner.parent) {
    const outer = inner.parent;
    const optional =
      inner.role === 'then' ||
      inner.role === 'else' ||
      inner.role === 'update' ||
      (inner.role === 'body' && outer.kind !== 'with') ||
      (inner.role === 'right' && isLogical(outer)) ||
      inner.kind === 'case' ||
      inner.syntax.startsWith('preproc_');
    if (optional) return false;
    if (contains(outer, later)) return !later.syntax.startsWith('preproc_') && !isAcrossDirective(outer, later);
  }
  return false;
}

/** `#else` is a child of its `#if`, and yet excludes it. */
function isAcrossDirective(outer: Node, later: Node): boolean {
  const last = outer.children.at(-1);
  return !!last && last.syntax.startsWith('preproc_el') && contains(last, later);
}

/** It runs however the code before it ends. */
export function isCleanup(node: Node): boolean {
  return !!enclosing(node, 'finally', 'defer');
}

/** A handler in its function catches what it throws. */
export function isCaught(node: Node): boolean {
  const attempt = enclosing(node, 'try', 'function');
  if (attempt?.kind !== 'try') return false;
  const body = child(attempt, 'body');
  return (!!body && contains(body, node) && handlersOf(attempt).length > 0) || isCaught(attempt);
}

export function handlersOf(attempt: Node): Node[] {
  return attempt.children.filter((inner) => inner.kind === 'catch');
}

/** `cleanup` runs on every way out from `node`. */
export function cleansUpAfter(cleanup: Node, node: Node): boolean {
  const holder = enclosing(cleanup, 'finally', 'defer');
  return !!holder && (holder.kind === 'defer' ? dominates(holder, node) : contains(holder.parent ?? holder, node));
}

/** The statement that stands `step` places from this one in its block. */
export function neighbourOf(statement: Node, step: number): Node | undefined {
  const siblings = statement.parent?.children ?? [];
  return siblings[countWhile(siblings, (sibling) => sibling.start < statement.start) + step];
}
