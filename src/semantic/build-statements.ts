import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, walk } from '../syntax/nodes.ts';
import { type Block, type Cursor, type Frame, newBlock } from './blocks.ts';
import { isCall, numberOf } from './expressions.ts';
import { catchesEverything, handlersOf } from './statements.ts';

/** What the builders of statements need from the builder of the whole graph. */
export interface Builder {
  cursor: Cursor;
  visit(node: Node | undefined): void;
  /** Evaluates a condition, and goes to one of two blocks. */
  test(node: Node, whenTrue: Block, whenFalse: Block): void;
  /** Evaluates the operands and defaults inside an assignment's target. */
  visitTarget(target: Node): void;
}

const SWALLOWS = /^(suppress|raises|assertRaises\w*)$/;
/** Each `finally` inside another doubles the copies, so deeper ones are built once. */
const MOST_NESTED_FINALLY = 3;

function visitAll(builder: Builder, nodes: Node[]): void {
  for (const node of nodes) builder.visit(node);
}

export function buildIf(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const [then, otherwise, end] = [newBlock(), newBlock(), newBlock()];
  visitAll(builder, children(node, 'init'));
  const condition = child(node, 'condition');
  if (condition) builder.test(condition, then, otherwise);
  else for (const branch of [then, otherwise]) cursor.link(branch);
  for (const role of ['then', 'else'] as const) {
    cursor.current = role === 'then' ? then : otherwise;
    visitAll(builder, children(node, role));
    cursor.link(end);
  }
  cursor.current = end;
}

/** `#if` may leave out its text, or take that of its `#else`. */
export function buildDirective(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const [skipped, end] = [newBlock(), newBlock()];
  const alternative = node.children.find(({ syntax }) => syntax.startsWith('preproc_el'));
  cursor.fork(skipped);
  visitAll(
    builder,
    node.children.filter((inner) => inner !== alternative),
  );
  cursor.link(end);
  cursor.current = skipped;
  builder.visit(alternative);
  cursor.enter(end);
}

/** Starts a round of a loop over items, or goes to `done`. Gives the block that starts each round. */
function buildIteration(builder: Builder, loop: Node, done: Block): Block {
  const { cursor } = builder;
  builder.visit(child(loop, 'value'));
  const head = cursor.enter();
  cursor.enter();
  cursor.link(done, head);
  for (const target of children(loop, 'target')) builder.visitTarget(target);
  cursor.add(loop);
  return head;
}

function buildLoopTest(builder: Builder, loop: Node, body: Block, done: Block): void {
  const conditions = children(loop, 'condition');
  const condition = conditions.pop();
  visitAll(builder, conditions);
  const literal = condition?.kind === 'boolean' ? /true/i.test(condition.value ?? '') : numberOf(condition);
  if (condition && literal === undefined) return builder.test(condition, body, done);
  builder.visit(condition);
  builder.cursor.leave(!condition || literal ? body : done);
}

export function buildLoop(builder: Builder, loop: Node): void {
  const { cursor } = builder;
  const [body, next, done, end] = [newBlock(), newBlock(), newBlock(), newBlock()];
  visitAll(builder, children(loop, 'init'));
  let head = body;
  if (child(loop, 'value')) head = buildIteration(builder, loop, done);
  else {
    cursor.mark(loop);
    if (loop.op === 'do') cursor.enter(body);
    else {
      head = cursor.enter();
      buildLoopTest(builder, loop, body, done);
      cursor.current = body;
    }
  }
  const statements = loop.children.filter(({ role }) => !role || role === 'body');
  cursor.within({ kind: 'loop', node: loop, end, next }, () => visitAll(builder, statements));
  cursor.enter(next);
  visitAll(builder, children(loop, 'update'));
  if (loop.op === 'do') buildLoopTest(builder, loop, body, done);
  else cursor.link(head);
  cursor.current = done;
  builder.visit(child(loop, 'else'));
  cursor.enter(end);
}

export function buildComprehension(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const end = newBlock();
  let next = end;
  for (const part of node.children) {
    if (part.kind === 'loop') next = buildIteration(builder, part, next);
    else if (part.role === 'condition') {
      const passed = newBlock();
      builder.test(part.kind === 'other' ? (part.children[0] ?? part) : part, passed, next);
      cursor.current = passed;
    } else builder.visit(part);
  }
  cursor.link(next);
  cursor.current = end;
}

/** Goes to `body` if the case applies, and otherwise goes on. */
function buildCaseTest(builder: Builder, node: Node, subject: Node | undefined, body: Block): void {
  const { cursor } = builder;
  const guard = child(node, 'guard');
  const matched = guard ? newBlock() : body;
  const labels = children(node, 'condition');
  for (const test of labels) {
    const failed = newBlock();
    // Go's `select` waits for whichever channel is ready.
    const waits = node.parent?.syntax === 'select_statement';
    if (subject || waits) builder.visit(test);
    if (waits) for (const to of [matched, failed]) cursor.link(to);
    else if (subject) cursor.branch({ test, subject }, matched, failed);
    else builder.test(test, matched, failed);
    cursor.current = failed;
  }
  if (!guard) return;
  const failed = newBlock();
  cursor.link(labels.length > 0 ? failed : matched);
  cursor.current = matched;
  builder.test(guard, body, failed);
  cursor.current = failed;
}

/** With no default case, a value that matches none is an error, or does not compile. */
function isExhaustive(node: Node): boolean {
  const { family } = traitsOf(node);
  if (family === 'rust' || node.syntax === 'match_expression') return true;
  if (node.syntax === 'select_statement') return true;
  return family !== 'ruby' && (node.role === 'value' || node.role === 'argument');
}

/** Its cases, also those under an `#if` or inside another statement. */
function casesOf(node: Node): Node[] {
  const { preprocessor } = traitsOf(node);
  const cases: Node[] = [];
  for (const part of node.children) {
    walk(part, (inner) => {
      if (inner.kind === 'case') cases.push(inner);
      return preprocessor && inner.kind !== 'switch' && inner.kind !== 'function';
    });
  }
  return cases;
}

export function buildSwitch(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const value = child(node, 'value');
  visitAll(
    builder,
    node.children.filter(({ role }) => role === 'init' || role === 'value'),
  );
  if (child(node, 'target')) cursor.add(node);
  // `switch (true)` is a chain of tests.
  const subject = value?.kind === 'boolean' && /true/i.test(value.value ?? '') ? undefined : value;
  const bodies = new Map(casesOf(node).map((each) => [each, newBlock()]));
  const end = newBlock();
  let fallback: Block | undefined;
  for (const [each, body] of bodies) {
    if (child(each, 'condition') || child(each, 'guard')) buildCaseTest(builder, each, subject, body);
    else fallback ??= body;
  }
  cursor.leave(fallback ?? (isExhaustive(node) && bodies.size > 0 ? cursor.raise : end));
  cursor.within({ kind: 'switch', node, end, bodies }, () =>
    visitAll(
      builder,
      node.children.filter(({ role }) => !role || role === 'body'),
    ),
  );
  cursor.enter(end);
}

/** The statements of a case, whose test its switch has built. */
export function buildCase(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const frame = cursor.frames.findLast((each) => each.kind === 'switch');
  cursor.enter(frame?.bodies.get(node));
  cursor.add(node);
  visitAll(
    builder,
    node.children.filter(({ role }) => role !== 'condition' && role !== 'guard'),
  );
  if (frame && !node.modifiers.includes('fallthrough')) cursor.leave(frame.end);
}

function buildHandled(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const handlers = handlersOf(node);
  const [start, thrown, end] = [cursor.enter(), newBlock(true), newBlock()];
  const attempt = (): void => {
    cursor.mayThrow();
    visitAll(
      builder,
      node.children.filter(({ kind, role }) => kind !== 'catch' && kind !== 'finally' && role !== 'else'),
    );
  };
  if (handlers.length > 0) cursor.within({ kind: 'catch', entry: thrown }, attempt);
  else attempt();
  builder.visit(child(node, 'else'));
  cursor.link(end);
  for (const handler of handlers) {
    cursor.current = thrown;
    cursor.enter();
    cursor.add(handler);
    cursor.within({ kind: 'retry', entry: start }, () => visitAll(builder, handler.children));
    cursor.link(end);
  }
  cursor.current = thrown;
  if (!handlers.some(catchesEverything)) cursor.throws();
  cursor.current = end;
}

function finallyDepth(node: Node): number {
  let depth = 0;
  for (let outer = node.parent; outer; outer = outer.parent) if (outer.kind === 'finally') depth++;
  return depth;
}

export function buildTry(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const cleanup = node.children.find(({ kind }) => kind === 'finally');
  if (!cleanup) return buildHandled(builder, node);
  const frame: Frame = { kind: 'finally', entry: newBlock(), thrown: newBlock(true), jumps: new Map() };
  cursor.within(frame, () => buildHandled(builder, node));
  const completed = cursor.current;

  // The first copy is entered in every way, so what is known in it is always true.
  cursor.link(frame.entry, frame.thrown);
  cursor.enter(frame.entry);
  builder.visit(cleanup);
  const cleaned = cursor.current;
  for (const [to, depth] of frame.jumps) {
    cursor.jump(to, depth);
    cursor.current = cleaned;
  }
  cursor.throws();

  // The second keeps what the normal way knew for the code that follows.
  const isCopied = finallyDepth(node) < MOST_NESTED_FINALLY;
  cursor.current = isCopied ? completed : cleaned;
  cursor.enter();
  if (isCopied) builder.visit(cleanup);
}

export function buildWith(builder: Builder, node: Node): void {
  const { cursor } = builder;
  const resources = children(node, 'init');
  visitAll(builder, resources);
  const body = (): void =>
    visitAll(
      builder,
      node.children.filter(({ role }) => role !== 'init'),
    );
  if (!resources.some((resource) => isCall(child(resource, 'value') ?? resource, SWALLOWS))) return body();
  const [thrown, end] = [newBlock(true), newBlock()];
  cursor.within({ kind: 'catch', entry: thrown }, body);
  cursor.link(end, thrown);
  cursor.enter(end);
}
