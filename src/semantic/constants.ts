import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, receiverOf } from '../syntax/nodes.ts';
import { type Binding, type Definition, bindingOf, definitionsBy, unitOf } from './bindings.ts';
import { bounded } from './bounded.ts';
import { blockDominates } from './dominance.ts';
import { argumentsOf, isCoalescing, isLiteral, isLogical, numberOf, sidesOf } from './expressions.ts';
import { type Block, type Condition, type Graph, graphAround, graphOf, pointOf } from './graph.ts';
import { type Constant, applyMethod, applyOperator, areEqual, decode, isTruthy } from './operations.ts';
import { reachingDefinitions } from './reaching.ts';
import { declaredType } from './types.ts';
import { writerOf } from './uses.ts';

export type { Constant } from './operations.ts';

const IMMUTABLE = /^(const|constexpr|final|readonly|val)$/;
const RUBY_MUTATOR = /!$|^(concat|replace|insert|prepend|clear)$/;

function isImmutable({ node }: Definition): boolean {
  return node.syntax.startsWith('const_') || node.modifiers.some((word) => IMMUTABLE.test(word));
}

/** The names of the fields that are written on some object other than `this`. */
const writtenOnOthers = memo(
  (program: Program) =>
    new Set(program.all('member').flatMap((member) => (!bindingOf(member) && writerOf(member) && member.name) || [])),
);

/** A call, a pointer or another file may change the variable without an assignment that this file shows. */
const mayChangeUnseen = memo((binding: Binding): boolean => {
  const { definitions, references, kind, unit, name } = binding;
  const [first] = definitions;
  if (!first || definitions.some((each) => each.kind === 'address' || each.node.modifiers.includes('volatile')))
    return true;
  if (isImmutable(first)) return false;
  const { family, scoping, sharedGlobals } = traitsOf(first.node);
  if (family === 'ruby') {
    const mutates = ({ role, parent }: Node): boolean =>
      (role === 'left' && parent?.op === '<<') ||
      (role === 'object' && (parent?.role === 'target' || RUBY_MUTATOR.test(parent?.name ?? '')));
    if (references.some(mutates)) return true;
    if (/^[A-Z]/.test(name)) return false;
  }
  if (kind === 'field') {
    const isInjected = !!child(first.node, 'annotation') || !!child(first.node, 'body');
    return !first.node.modifiers.includes('private') || isInjected || writtenOnOthers(first.node.program).has(name);
  }
  if (scoping === 'block' && !first.node.declares && kind !== 'parameter') return true;
  if (unit.kind === 'file' && sharedGlobals && !first.node.modifiers.includes('static')) return true;
  // C++ passes by reference unmarked, an array is its own address, and a macro can do anything.
  const isCpp = first.node.program.language === 'cpp';
  const mayPassByReference = ({ role, parent }: Node): boolean =>
    role === 'object' ||
    parent?.op === '>>' ||
    (role === 'argument' && (isCpp || first.value?.kind === 'string' || /^[A-Z_]+$/.test(parent?.name ?? '')));
  return family === 'c' && references.some(mayPassByReference);
});

/** The value of a constant, or of a variable or field that is assigned once. */
const fixedValue = bounded<Binding, Constant | undefined>(undefined, (binding) => {
  const [only, other] = binding.definitions.filter((each) => each.kind !== 'declaration' || !isImmutable(each));
  return only?.kind === 'assignment' && !other && only.path.length === 0 ? constantOf(only.value) : undefined;
});

/** Propagates the constants of one function in a single pass, and finds the blocks that they rule out. */
class Folding {
  private readonly live: boolean[] = [];
  private readonly assigned = new Map<Definition, Constant | undefined>();
  private readonly values = new Map<Node, Constant | undefined>();
  private started = false;

  constructor(private readonly graph: Graph) {}

  /** Questions that come back here during the pass get what is known so far, which is always safe. */
  run(): this {
    if (this.started) return this;
    this.started = true;
    for (const block of this.graph.blocks) {
      const live =
        block.id === 0 ||
        (block.predecessors.some((from) => this.leadsTo(from, block)) && this.isPossible(block.condition));
      this.live[block.id] = live;
      for (const node of live ? block.nodes : []) {
        if (node.kind !== 'assign' && node.kind !== 'unary') continue;
        for (const definition of definitionsBy(node)) this.assigned.set(definition, this.valueGiven(definition));
      }
    }
    return this;
  }

  readonly isLive = ({ id }: Block): boolean => id >= 0 && this.live[id] !== false;

  valueOf(node: Node | undefined): Constant | undefined {
    if (!node) return undefined;
    if (!this.values.has(node)) this.values.set(node, this.evaluate(node));
    return this.values.get(node);
  }

  /** A loop's own way back does not keep it alive. */
  private leadsTo(from: Block, block: Block): boolean {
    return from.id < block.id ? this.isLive(from) : !blockDominates(this.graph, block, from);
  }

  private isPossible(condition: Condition | undefined): boolean {
    const value = this.valueOf(condition?.test);
    if (!condition || value === undefined) return true;
    const { test, subject, nonNull, holds } = condition;
    if (!subject) return (nonNull ? value !== null : isTruthy(value, test)) === holds;
    const compared = this.valueOf(subject);
    return compared === undefined || areEqual(compared, value, test) !== !holds;
  }

  private valueGiven({ kind, node, value, path, target }: Definition): Constant | undefined {
    if (kind === 'assignment') return path.length === 0 ? this.valueOf(value) : undefined;
    if (kind !== 'update' || !target) return undefined;
    const operand = value ? this.valueOf(value) : 1;
    const old = operand === undefined ? undefined : this.variable(target);
    return old === undefined || operand === undefined
      ? undefined
      : applyOperator(node.op?.slice(0, -1) ?? '', old, operand, node);
  }

  private variable(node: Node): Constant | undefined {
    const binding = bindingOf(node);
    if (!binding || binding.definitions.every(({ kind }) => kind !== 'assignment') || mayChangeUnseen(binding))
      return undefined;
    if (binding.shared || binding.unit !== unitOf(node)) return fixedValue(binding);
    // Most variables never hold a constant, and need no search.
    const [only, other] = binding.definitions;
    if (only && !other && this.assigned.get(only) === undefined) return undefined;
    const { definitions, complete } = reachingDefinitions(binding, node, this.isLive);
    const [first, ...rest] = complete ? definitions.map((definition) => this.assigned.get(definition)) : [];
    // PHP may fill a variable that is passed by reference.
    if (first === null && traitsOf(node).family === 'php') return undefined;
    return rest.every((value) => value === first) ? first : undefined;
  }

  private evaluate(node: Node): Constant | undefined {
    switch (node.kind) {
      case 'string':
        return this.text(node);
      case 'name':
        return this.variable(node);
      case 'member':
        return bindingOf(node) ? this.variable(node) : this.method(node, child(node, 'object'), []);
      case 'call': {
        const [receiver, all] = [receiverOf(node), argumentsOf(node)];
        return receiver ? this.method(node, receiver, all) : this.method(node, all[0], all.slice(1));
      }
      case 'index': {
        const [text, position] = node.children.length === 2 ? node.children.map((part) => this.valueOf(part)) : [];
        return typeof text === 'string' && typeof position === 'number' && !node.op ? text[position] : undefined;
      }
      case 'unary':
        return this.unary(node);
      case 'binary':
        return this.binary(node);
      case 'if': {
        const test = this.valueOf(child(node, 'condition'));
        if (test !== undefined) return this.valueOf(child(node, isTruthy(test, node) ? 'then' : 'else'));
        const then = this.valueOf(child(node, 'then'));
        return then === this.valueOf(child(node, 'else')) ? then : undefined;
      }
      case 'block':
        return traitsOf(node).valuedBlocks && node.children.length === 1 ? this.valueOf(node.children[0]) : undefined;
      case 'cast': {
        const value = this.valueOf(child(node, 'value'));
        const keeps =
          traitsOf(node).family === 'javascript' ||
          (typeof value === 'string' && /^string$/i.test(declaredType(node)?.name ?? ''));
        return keeps ? value : undefined;
      }
      case 'assign':
        return node.op === '=' && children(node, 'target').every(({ kind }) => kind === 'name')
          ? this.valueOf(child(node, 'value'))
          : undefined;
      default:
        return literalValue(node);
    }
  }

  private text(node: Node): string | undefined {
    if (node.children.length === 0) return decode(node, node.value ?? '');
    const { text } = node.program;
    const written = node.value ?? '';
    const start = text.slice(node.start, node.end).indexOf(written) + node.start;
    let [result, from] = ['', start];
    for (const part of node.children) {
      const value = this.valueOf(part);
      const before = text.slice(from, part.start);
      const opening = /[$#]?\{$/.exec(before)?.[0] ?? '';
      const isPlain = start >= node.start && part.start >= from && (!opening || text[part.end] === '}');
      if (!isPlain || !(typeof value === 'string' || Number.isInteger(value))) return undefined;
      result += decode(node, before.slice(0, before.length - opening.length)) + value;
      from = part.end + (opening ? 1 : 0);
    }
    result += decode(node, text.slice(from, start + written.length));
    return applyOperator('.', result, '', node) as string | undefined;
  }

  private method(node: Node, receiver: Node | undefined, all: Node[]): Constant | undefined {
    if (
      node.kind === 'member'
        ? !/^length$/i.test(node.name ?? '') || node.role === 'callee'
        : bindingOf(child(node, 'callee'))
    )
      return undefined;
    const text = this.valueOf(receiver);
    if (typeof text !== 'string') return undefined;
    const values = all.map((argument) => this.valueOf(argument));
    return values.includes(undefined) ? undefined : applyMethod(node.name ?? '', text, values as Constant[], node);
  }

  private unary(node: Node): Constant | undefined {
    if (!/^(!!?|[-+])$/.test(node.op ?? '')) return undefined;
    const value = this.valueOf(node.children[0]);
    if (value === undefined || node.op === '!!') return value;
    if (node.op === '!') return !isTruthy(value, node);
    return typeof value === 'number' ? (node.op === '-' ? 0 - value : value) : undefined;
  }

  private binary(node: Node): Constant | undefined {
    const [leftSide, rightSide] = sidesOf(node);
    const left = this.valueOf(leftSide);
    if (left === undefined) return undefined;
    if (isCoalescing(node)) return left ?? this.valueOf(rightSide);
    if (isLogical(node)) {
      const value = isTruthy(left, node) === (node.op === '&&') ? this.valueOf(rightSide) : left;
      return traitsOf(node).looseScalars && value !== undefined ? isTruthy(value, node) : value;
    }
    const right = this.valueOf(rightSide);
    return right === undefined ? undefined : applyOperator(node.op ?? '', left, right, node);
  }
}

function literalValue(node: Node): Constant | undefined {
  if (node.kind === 'string') return decode(node, node.value ?? '');
  if (node.kind === 'boolean') return /^true$/i.test(node.value ?? '');
  return node.kind === 'null' ? null : numberOf(node);
}

const foldingOf = memo((graph: Graph) => new Folding(graph));

/** The value that an expression always has. A character is a string of one. */
export function constantOf(node: Node | undefined): Constant | undefined {
  if (!node || isLiteral(node)) return node && literalValue(node);
  return foldingOf(graphAround(node)).run().valueOf(node);
}

/** Some path leads to the block, and no constant rules it out. */
export function isLive(block: Block): boolean {
  return !!block.unit && foldingOf(graphOf(block.unit)).run().isLive(block);
}

export function isReachable(node: Node): boolean {
  return isLive(pointOf(node).block);
}
