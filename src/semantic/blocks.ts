import { append } from '../core/groups.ts';
import type { Node } from '../languages/program.ts';

/** The outcome of one test. `!`, `&&` and `||` are already taken apart. */
export interface Condition {
  test: Node;
  holds: boolean;
  /** The test is the label of a case, and is compared with this. */
  subject?: Node;
  /** The test is whether the node is not null, as in `test ?? fallback`. */
  nonNull?: boolean;
  /** The other outcome is a failed assertion. */
  asserted?: boolean;
}

/** Nodes that run one after another. */
export interface Block {
  /** Its index in the graph's blocks, or -1 if nothing leads to it. */
  id: number;
  /** The function or file whose graph it is in. */
  unit: Node | undefined;
  /** In the order of evaluation, operands first. */
  nodes: Node[];
  /** What holds on entering it. Such a block has one predecessor. */
  condition: Condition | undefined;
  /** It is entered by an exception, which the last node of a predecessor raised. */
  catches: boolean;
  successors: Block[];
  predecessors: Block[];
}

/** The moment before the node with this index runs. */
export interface Point {
  block: Block;
  index: number;
}

/** The control flow of one function, or of a file's top level. */
export interface Graph {
  unit: Node;
  /** Those that the entry leads to, in reverse postorder. */
  blocks: Block[];
  entry: Block;
  /** Where returns lead. */
  exit: Block;
  /** Where uncaught throws lead. */
  raise: Block;
  /** Where each node runs. An `if`, switch, try or block is placed where it starts. */
  points: Map<Node, Point>;
  /** The further places of nodes in a `finally`, which is built once for each kind of way out. */
  copies: Map<Node, Point[]>;
}

/** Something that a jump or an exception may go to, or must pass through. */
export type Frame =
  | { kind: 'loop'; node: Node; end: Block; next: Block }
  | { kind: 'switch'; node: Node; end: Block; bodies: Map<Node, Block> }
  | { kind: 'label'; node: Node; end: Block }
  | { kind: 'catch' | 'retry'; entry: Block }
  | { kind: 'finally'; entry: Block; thrown: Block; /** Each destination, and its depth. */ jumps: Map<Block, number> };

export function newBlock(catches = false): Block {
  return { id: -1, unit: undefined, nodes: [], condition: undefined, catches, successors: [], predecessors: [] };
}

/** A graph under construction, and the place in it that has been reached. */
export class Cursor {
  readonly entry = newBlock();
  readonly exit = newBlock();
  readonly raise = newBlock();
  readonly frames: Frame[] = [];
  current = this.entry;
  private readonly points = new Map<Node, Point>();
  private readonly copies = new Map<Node, Point[]>();

  /** Notes that a node runs here. */
  mark(node: Node): void {
    const point = { block: this.current, index: this.current.nodes.length };
    if (this.points.has(node)) append(this.copies, node, point);
    else this.points.set(node, point);
  }

  add(node: Node): void {
    this.mark(node);
    this.current.nodes.push(node);
  }

  link(to: Block, from = this.current): void {
    if (from.successors.at(-1) !== to) from.successors.push(to);
  }

  /** Goes on in another block. */
  enter(block = newBlock()): Block {
    this.link(block);
    return (this.current = block);
  }

  /** Goes to a block, and leaves the cursor where nothing leads. */
  leave(to: Block): void {
    this.link(to);
    this.current = newBlock();
  }

  /** Either goes to a block or goes on. */
  fork(to: Block): void {
    this.link(to);
    this.enter();
  }

  branch(condition: Omit<Condition, 'holds'>, whenTrue: Block, whenFalse: Block): void {
    for (const holds of [true, false]) {
      const outcome = newBlock();
      outcome.condition = { ...condition, holds };
      this.link(outcome);
      this.link(holds ? whenTrue : whenFalse, outcome);
    }
    this.current = newBlock();
  }

  within(frame: Frame, build: () => void): void {
    this.frames.push(frame);
    build();
    this.frames.pop();
  }

  /** Goes to a block outside all frames from `depth` on, by way of each `finally` among them. */
  jump(to: Block, depth = 0): void {
    const cleanup = this.frames.findLast((frame, index) => index >= depth && frame.kind === 'finally');
    if (cleanup?.kind !== 'finally') return this.leave(to);
    cleanup.jumps.set(to, depth);
    this.leave(cleanup.entry);
  }

  /** Where an exception goes, if a `try` is around. */
  handler(): Block | undefined {
    const frame = this.frames.findLast(({ kind }) => kind === 'catch' || kind === 'finally');
    return frame?.kind === 'finally' ? frame.thrown : frame?.kind === 'catch' ? frame.entry : undefined;
  }

  mayThrow(): void {
    const handler = this.handler();
    if (handler) this.fork(handler);
  }

  throws(): void {
    this.leave(this.handler() ?? this.raise);
  }

  finish(unit: Node): Graph {
    this.link(this.exit);
    const blocks = reversePostorder(this.entry);
    blocks.forEach((block, id) => {
      block.id = id;
      block.unit = unit;
      for (const next of block.successors) next.predecessors.push(block);
    });
    const { entry, exit, raise, points, copies } = this;
    return { unit, blocks, entry, exit, raise, points, copies };
  }
}

/** Successors are taken last first, so that the result follows the source. */
function reversePostorder(entry: Block): Block[] {
  const order: Block[] = [];
  const seen = new Set([entry]);
  const open = [{ block: entry, left: entry.successors.length }];
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const next = top.block.successors[--top.left];
    if (!next) {
      order.push(top.block);
      open.pop();
    } else if (!seen.has(next)) {
      seen.add(next);
      open.push({ block: next, left: next.successors.length });
    }
  }
  return order.reverse();
}
