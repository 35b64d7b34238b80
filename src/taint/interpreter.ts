import { child, children } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import { Calls } from './calls.ts';
import type { FlowContext } from './context.ts';
import { Control } from './control.ts';
import { Guards } from './guards.ts';
import { State } from './state.ts';
import { appended, formatted, interpolated } from './strings.ts';
import { CLEAN, GAP, type Value, anyOf, derived, either, joined, withField } from './value.ts';
import { Variables } from './variables.ts';
import { BUILT_IN } from './vocabulary.ts';

const ARITHMETIC = /^([-*^|&]|\*\*|[=!]==?|[<>]=?|>>+|instanceof|(not |!)?in|=~)$/;
const JOINS_PATHS = new Set(['python', 'ruby', 'cpp']);
const LEAVES_NO_TEXT = /^([-+~!]|typeof)$/;

/** Runs a file once, with values that say where their data came from. */
export class Interpreter {
  readonly calls = new Calls(this);
  readonly control = new Control(this);
  readonly variables: Variables;
  readonly guards: Guards;
  private readonly values = new Map<Node, Value>();

  constructor(readonly context: FlowContext) {
    this.guards = new Guards(context.scopes, (callee) => this.calls.summaryOf(callee)?.checks ?? []);
    this.variables = new Variables(context, (node, state) => this.evaluate(node, state));
    this.calls.enter(context.program.root, new State());
  }

  /** What an expression held when it was last evaluated. */
  valueOf(node: Node | undefined): Value {
    return (node && this.values.get(node)) ?? CLEAN;
  }

  evaluate(node: Node | undefined, state: State): Value {
    if (!node) return CLEAN;
    const value = this.compute(node, state);
    if (value !== CLEAN) this.values.set(node, value);
    return value;
  }

  private each(nodes: Node[], state: State): Value[] {
    return nodes.map((node) => this.evaluate(node, state));
  }

  private compute(node: Node, state: State): Value {
    switch (node.kind) {
      case 'name':
      case 'member':
      case 'index':
        return state.afterChecks(this.variables.read(node, state));
      case 'assign':
        return this.variables.assign(node, state);
      case 'string':
        return interpolated(this.context.program, node, (inner) => this.evaluate(inner, state));
      case 'list':
        return this.list(node, state);
      case 'map':
        return this.entries(node.children, state);
      case 'pair':
        return this.entries([node], state);
      case 'binary':
        return this.binary(node, state);
      case 'unary':
      case 'cast': {
        const value = anyOf(this.each(children(node, 'value'), state));
        const isHarmless =
          node.kind === 'cast' ? this.context.isHarmlessType(node) : LEAVES_NO_TEXT.test(node.op ?? '');
        return isHarmless ? derived([value], 0, BUILT_IN) : value;
      }
      case 'call':
        return this.calls.call(node, state);
      case 'function':
        return this.calls.define(node);
      case 'if':
        this.each(children(node, 'init'), state);
        return this.control.branch(child(node, 'condition'), child(node, 'then'), child(node, 'else'), state);
      case 'switch':
      case 'try':
      case 'loop':
        return this.control[node.kind](node, state);
      case 'return':
      case 'throw':
      case 'continue':
      case 'break':
      case 'goto':
        return this.control.leave(node, state);
      case 'type':
      case 'annotation':
        return CLEAN;
      case 'block':
      case 'class':
      case 'case':
        return this.each(node.children, state).at(-1) ?? CLEAN;
      default: {
        const parts = this.each(node.children, state);
        // JSX escapes what it is given.
        return node.syntax.startsWith('jsx') ? CLEAN : anyOf(parts);
      }
    }
  }

  /** A comprehension's clauses bind names and are no items. */
  private list(node: Node, state: State): Value {
    const parts = this.each(node.children, state);
    const isComprehension = node.children[0]?.kind === 'loop';
    return joined(isComprehension ? parts.slice(-1) : parts, GAP);
  }

  private entries(entries: Node[], state: State): Value {
    return entries.reduce((map, entry) => {
      const value = this.evaluate(entry.kind === 'pair' ? child(entry, 'value') : entry, state);
      return entry.kind === 'pair' && entry.name ? withField(map, [entry.name], value) : either(map, value);
    }, CLEAN);
  }

  private binary(node: Node, state: State): Value {
    const [left, right] = [child(node, 'left'), child(node, 'right')];
    if (node.op === '&&') return this.control.branch(left, right, undefined, state);
    if (node.op === '||') return either(this.control.branch(left, undefined, right, state), this.valueOf(left));
    const sides = this.each(node.children, state);
    const [first = CLEAN, second = CLEAN] = sides;
    switch (node.op) {
      case '%':
        return formatted(first, right?.kind === 'list' ? right.children.map((item) => this.valueOf(item)) : [second]);
      case '/':
        return JOINS_PATHS.has(this.context.program.language)
          ? joined(sides, '/')
          : derived(sides, 0, this.context.numberMask);
      case '+':
      case '.':
        return left?.kind === 'list' || right?.kind === 'list' ? joined(sides, GAP) : appended(first, second);
      case '<<':
        this.variables.write(left, appended(first, second), state, node);
        return appended(first, second);
      default:
        return ARITHMETIC.test(node.op ?? '') ? derived(sides, 0, this.context.numberMask) : anyOf(sides);
    }
  }
}
