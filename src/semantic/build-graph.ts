import type { Kind, Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children } from '../syntax/nodes.ts';
import { type Block, Cursor, type Frame, type Graph, newBlock } from './blocks.ts';
import {
  type Builder,
  buildCase,
  buildComprehension,
  buildDirective,
  buildIf,
  buildLoop,
  buildSwitch,
  buildTry,
  buildWith,
} from './build-statements.ts';
import { assertedBy, isExitCall } from './exits.ts';
import { isCoalescing, isLogical, isNegation, isPlace, sidesOf } from './expressions.ts';
import { neighbourOf } from './statements.ts';

const MAY_THROW = new Set<Kind>(['call', 'await', 'yield', 'member', 'index', 'cast', 'import', 'binary']);
const COMPOUND: Partial<Record<Kind, (builder: Builder, node: Node) => void>> = {
  if: buildIf,
  switch: buildSwitch,
  try: buildTry,
  with: buildWith,
};

/** `#if` can part a jump from the `if` that it belongs to. Code that follows a jump there is not dead. */
function isConditionalJump(node: Node): boolean {
  if (node.role || !/^(return|goto|break|continue)$/.test(node.kind) || !traitsOf(node).preprocessor) return false;
  const next = neighbourOf(node, 1);
  return (
    !!neighbourOf(node, -1)?.syntax.startsWith('preproc_') && !!next && next.kind !== 'block' && next.kind !== 'case'
  );
}

class GraphBuilder implements Builder {
  readonly cursor = new Cursor();
  private readonly labels = new Map<string, Block>();

  visit(node: Node | undefined): void {
    if (!node) return;
    const { cursor } = this;
    const compound = COMPOUND[node.kind];
    if (compound || node.kind === 'block' || isLogical(node) || isCoalescing(node)) {
      // Go's type switch is a step of its own, which defines its variable.
      const isStep = node.kind === 'switch' && !!child(node, 'target');
      if (!isStep) cursor.mark(node);
      if (compound) compound(this, node);
      else if (node.kind === 'block') this.block(node);
      else this.shortCircuit(node);
      if (!isStep) cursor.current.nodes.push(node);
    } else if (node.kind === 'loop') buildLoop(this, node);
    else if (node.kind === 'case') buildCase(this, node);
    else if (node.kind === 'function') cursor.add(node);
    else if (node.kind === 'assign' || node.kind === 'parameter') this.assignment(node);
    else if (node.kind === 'call' && assertedBy(node)) this.assertion(node);
    else {
      if (node.op === 'comprehension') buildComprehension(this, node);
      else if (/^preproc_(if|elif)/.test(node.syntax)) buildDirective(this, node);
      else for (const inner of node.children) this.visit(inner);
      cursor.add(node);
      this.transfer(node);
    }
  }

  test(node: Node, whenTrue: Block, whenFalse: Block, asserted?: boolean): void {
    const { cursor } = this;
    const [operand] = node.children;
    if (operand && isNegation(node)) {
      cursor.mark(node);
      return this.test(operand, whenFalse, whenTrue, asserted);
    }
    if (!operand || !isLogical(node)) {
      this.visit(node);
      return cursor.branch({ test: node, asserted }, whenTrue, whenFalse);
    }
    cursor.mark(node);
    node.children.forEach((term, index) => {
      const next = index < node.children.length - 1 ? newBlock() : undefined;
      if (node.op === '&&') this.test(term, next ?? whenTrue, whenFalse, asserted);
      else this.test(term, whenTrue, next ?? whenFalse, asserted);
      if (next) cursor.current = next;
    });
  }

  visitTarget(target: Node): void {
    if (target.kind === 'name') return;
    for (const inner of target.children) {
      const isDefault = target.kind === 'assign' && inner.role === 'value';
      if (isPlace(target) || isDefault || inner.role === 'key') this.visit(inner);
      else this.visitTarget(inner);
    }
  }

  private block(node: Node): void {
    const statements = (): void => node.children.forEach((inner) => this.visit(inner));
    if (!node.name) return statements();
    const end = newBlock();
    this.cursor.enter(this.label(node.name));
    this.cursor.within({ kind: 'label', node, end }, statements);
    this.cursor.enter(end);
    // Only a `goto` can reach a label from outside it, and JavaScript, which reuses labels, has none.
    if (node.program.all('goto').length === 0) this.labels.delete(node.name);
  }

  private label(name: string): Block {
    const block = this.labels.get(name) ?? newBlock();
    this.labels.set(name, block);
    return block;
  }

  private shortCircuit(node: Node): void {
    const { cursor } = this;
    const end = newBlock();
    for (const term of node.children.slice(0, -1)) {
      const next = newBlock();
      if (isCoalescing(node)) {
        this.visit(term);
        cursor.branch({ test: term, nonNull: true }, end, next);
      } else if (node.op === '&&') this.test(term, next, end);
      else this.test(term, end, next);
      cursor.current = next;
    }
    this.visit(node.children.at(-1));
    cursor.enter(end);
  }

  private assignment(node: Node): void {
    const { cursor } = this;
    const isOptional = /^(\|\||&&|\?\?)=$/.test(node.op ?? '');
    const end = isOptional ? newBlock() : undefined;
    if (end) cursor.fork(end);
    for (const inner of node.children) if (inner.role !== 'target' && inner.role !== 'else') this.visit(inner);
    if (end) cursor.enter(end);
    for (const target of children(node, 'target')) this.visitTarget(target);
    // Rust's `let … else` must leave.
    const otherwise = child(node, 'else');
    if (otherwise) {
      const matched = newBlock();
      cursor.fork(matched);
      this.visit(otherwise);
      cursor.link(cursor.raise);
      cursor.current = matched;
    }
    cursor.add(node);
  }

  private assertion(call: Node): void {
    const { cursor } = this;
    const [passed, failed] = [newBlock(), newBlock()];
    const test = child(call, 'argument') as Node;
    this.visit(child(call, 'callee'));
    if (assertedBy(call) === 'true') this.test(test, passed, failed, true);
    else {
      this.visit(test);
      cursor.branch({ test, nonNull: true, asserted: true }, passed, failed);
    }
    cursor.current = failed;
    for (const inner of call.children) if (inner !== test && inner.role !== 'callee') this.visit(inner);
    cursor.throws();
    cursor.current = passed;
    cursor.add(call);
  }

  /** Where control goes after a node that has no branches of its own. */
  private transfer(node: Node): void {
    const { cursor } = this;
    if (isConditionalJump(node)) return;
    if (node.kind === 'return') cursor.jump(cursor.exit);
    else if (node.kind === 'throw' || isExitCall(node)) cursor.throws();
    else if (node.kind === 'goto') cursor.leave(this.gotoTarget(node));
    else if (node.kind === 'break' || node.kind === 'continue') this.leaveLoop(node);
    else if (node.syntax === 'retry') {
      const frame = cursor.frames.findLast(({ kind }) => kind === 'retry');
      if (frame?.kind === 'retry') cursor.leave(frame.entry);
    } else if (node.kind === 'unary' && node.op === '?') cursor.fork(cursor.exit);
    else if (MAY_THROW.has(node.kind) && (sidesOf(node).length === 0 || /^[/%]/.test(node.op ?? ''))) cursor.mayThrow();
  }

  /** C#'s `goto case 1` and a computed `goto` name no label. */
  private gotoTarget({ name }: Node): Block {
    const isLabel = !!name && /^[A-Za-z_]\w*$/.test(name);
    const frame = this.cursor.frames.findLast(({ kind }) => kind === 'switch');
    return isLabel ? this.label(name) : frame?.kind === 'switch' ? frame.end : this.cursor.exit;
  }

  private leaveLoop(node: Node): void {
    const { cursor } = this;
    const levels = /^\d+$/.test(node.name ?? '') ? Number(node.name) : 1;
    const label = /^\d+$/.test(node.name ?? '') ? undefined : node.name;
    const fits = (frame: Frame): boolean => {
      if (frame.kind === 'label') return node.kind === 'break' && frame.node.name === label;
      if (frame.kind === 'loop') return node.op !== 'yield' && (!label || frame.node.parent?.name === label);
      if (frame.kind !== 'switch' || label) return false;
      // In PHP, a switch counts as a loop for `continue` too.
      const counts = node.kind === 'break' || node.program.language === 'php';
      return node.op === 'yield' || (counts && frame.node.modifiers.includes('breakable'));
    };
    const frame = cursor.frames.filter(fits).at(-levels);
    // Ruby's `next` and `break` leave a block, which is a function here.
    if (!frame || !('end' in frame)) return cursor.jump(cursor.exit);
    cursor.jump(
      node.kind === 'continue' && frame.kind === 'loop' ? frame.next : frame.end,
      cursor.frames.indexOf(frame),
    );
  }
}

export function buildGraph(unit: Node): Graph {
  const builder = new GraphBuilder();
  for (const part of unit.children) if (part.role !== 'body') builder.visit(part);
  for (const part of children(unit, 'body')) builder.visit(part);
  return builder.cursor.finish(unit);
}
