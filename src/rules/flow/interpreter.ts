import { child, children, enclosing, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node } from '../../syntax/program.ts';
import { formatted, libraryResult, mapsAway, sanitises } from './calls.ts';
import type { FlowContext } from './context.ts';
import { type Guard, Guards } from './guards.ts';
import { State } from './state.ts';
import {
  CLEAN,
  GAP,
  type Value,
  allTaints,
  anyOf,
  constant,
  derived,
  either,
  element,
  field,
  identity,
  joined,
  mapTaints,
  passing,
  substituted,
  withField,
} from './value.ts';
import { Variables } from './variables.ts';
import { BUILT_IN, type Mask } from './vocabulary.ts';

/** What a function does with its arguments. */
interface Summary {
  result: Value;
  checks: Mask[];
}

interface Activation {
  state: State;
  summary: Summary;
  /** Named functions wait until the variables around them have their values. */
  waiting: Node[];
}

const MAX_CALL_DEPTH = 12;
const STOPS = /^(exit|die|abort|panic!?|bail!|Fatal\w*|halt)$/;
const ADDS_ITEM = /^(push|unshift|add(All)?|append|extend|insert|put|args?|write(String)?|push_(str|back))$/i;
const FILLS_BUFFER = /^(a?sn?printf|str[nl]?(cpy|cat))$/;
const ITERATES =
  /each|map|filter|find|some|every|reduce|then|let|use|also|apply|^on$|replace|sub$|forIn|forOwn|walk|select/i;
const ARITHMETIC = /^([-*^|&]|\*\*|[=!]==?|[<>]=?|>>+|instanceof|(not |!)?in|=~)$/;

/** Runs a file once, with values that say where their data came from. */
export class Interpreter {
  /** For each expression that holds outside data or known text. */
  readonly values = new Map<Node, Value>();
  /** For each parameter, what this file's calls pass to it. */
  readonly passed = new Map<Node, Map<Node, Value>>();
  readonly variables: Variables;
  private readonly summaries = new Map<Node, Summary>();
  private readonly running = new Map<Node, Activation>();
  private readonly guards: Guards;
  /** For each origin, the hazards that it is checked for anywhere. */
  readonly checked = new Map<string, Mask>();
  private current: Activation;
  private loops = 0;

  constructor(private readonly context: FlowContext) {
    this.guards = new Guards(context.scopes, (callee) => this.summaryOf(callee)?.checks ?? []);
    this.variables = new Variables(context, (node, state) => this.evaluate(node, state));
    this.current = { state: new State(), summary: { result: CLEAN, checks: [] }, waiting: [] };
    this.run(context.program.root, new State());
  }

  /** A callback takes `given`; any other function's parameters stand for its callers' arguments. */
  private run(scope: Node, state: State, given?: Value): Summary {
    const outer = this.current;
    const activation: Activation = { state, summary: { result: CLEAN, checks: [] }, waiting: [] };
    this.running.set(scope, (this.current = activation));
    this.summaries.set(scope, activation.summary);
    const parameters = children(scope, 'parameter');
    for (const parameter of parameters) this.variables.bindParameter(parameter, state, given);
    let last = CLEAN;
    for (const part of scope.children) if (part.role === 'body' || !part.role) last = this.evaluate(part, state);
    if (this.context.library.implicitReturn || child(scope, 'body')?.kind !== 'block') {
      const body = child(scope, 'body');
      this.returns(last, body?.kind === 'block' ? body.children.at(-1) : body);
    }
    activation.summary.checks = parameters.map((parameter) => this.checked.get(`argument@${parameter.start}`) ?? 0);
    for (const inner of activation.waiting) this.summaryOf(inner, Infinity);
    this.running.delete(scope);
    this.current = outer;
    return activation.summary;
  }

  private summaryOf(callee: Node, maxDepth = MAX_CALL_DEPTH): Summary | undefined {
    if (this.summaries.has(callee) || this.running.size > maxDepth) return this.summaries.get(callee);
    let around = enclosing(callee, 'function', 'file');
    while (around && !this.running.has(around)) around = enclosing(around, 'function', 'file');
    return this.run(callee, new State(around && this.running.get(around)?.state));
  }

  private returns(value: Value, expression: Node | undefined): void {
    // A predicate makes its checks for its callers.
    for (const guard of this.guards.of(expression)) this.apply(guard, new State());
    this.current.summary.result = either(this.current.summary.result, value);
  }

  private evaluate(node: Node | undefined, state: State): Value {
    if (!node) return CLEAN;
    const value = this.compute(node, state);
    if (value !== CLEAN) this.values.set(node, value);
    return value;
  }

  private compute(node: Node, state: State): Value {
    const each = (nodes: Node[]): Value[] => nodes.map((inner) => this.evaluate(inner, state));
    switch (node.kind) {
      case 'name':
      case 'member':
      case 'index':
        return state.afterChecks(this.variables.read(node, state));
      case 'string':
        return this.string(node, state);
      case 'list':
        return joined(
          each(node.children.filter((inner) => inner.kind !== 'loop' || (this.evaluate(inner, state), false))),
          GAP,
        );
      case 'map':
      case 'pair':
        return (node.kind === 'map' ? node.children : [node]).reduce((map, entry) => {
          const value = this.evaluate(entry.kind === 'pair' ? child(entry, 'value') : entry, state);
          return entry.kind === 'pair' && entry.name ? withField(map, [entry.name], value) : either(map, value);
        }, CLEAN);
      case 'binary':
        return this.binary(node, state);
      case 'unary':
        return /^([-+~!]|typeof)$/.test(node.op ?? '')
          ? derived(each(node.children), 0, BUILT_IN)
          : anyOf(each(node.children));
      case 'cast': {
        const value = this.evaluate(child(node, 'value'), state);
        return this.context.isHarmlessType(node) ? derived([value], 0, BUILT_IN) : value;
      }
      case 'assign':
        return this.variables.assign(node, state);
      case 'call':
        return this.call(node, state);
      case 'function':
        this.current.waiting.push(node);
        return CLEAN;
      case 'if':
        return this.branch(
          child(node, 'condition'),
          child(node, 'then'),
          child(node, 'else'),
          state,
          children(node, 'init'),
        );
      case 'switch':
      case 'try':
        return this.alternatives(node, state);
      case 'loop':
        return this.loop(node, state);
      case 'return':
      case 'throw':
      case 'continue':
      case 'break':
      case 'goto': {
        const value = anyOf(each(node.children));
        if (node.kind === 'return') this.returns(value, child(node, 'value'));
        // What a loop or a case has assigned lives on after a `break`.
        state.ended ||=
          node.kind !== 'break' || node.parent?.children.every((inner) => inner.kind !== 'assign') === true;
        return CLEAN;
      }
      case 'type':
      case 'annotation':
        return CLEAN;
      case 'block':
      case 'class':
      case 'case':
        return each(node.children).at(-1) ?? CLEAN;
      default:
        return node.syntax.startsWith('jsx') ? (each(node.children), CLEAN) : anyOf(each(node.children));
    }
  }

  private string(node: Node, state: State): Value {
    const whole = node.value ?? '';
    if (node.children.length === 0) return constant(whole);
    const parts: Value[] = [];
    let at = 0;
    for (const inner of node.children.toSorted((a, b) => a.start - b.start)) {
      const written = textOf(this.context.program, inner);
      const start = Math.max(at, holeAt(whole, written, at));
      parts.push(constant(whole.slice(at, start).replace(/^\}|[$#]?\{\s*$/g, '')), this.evaluate(inner, state));
      at = start + written.length;
    }
    return joined([...parts, constant(whole.slice(at).replace(/^\}/, ''))]);
  }

  private binary(node: Node, state: State): Value {
    const [left, right] = [child(node, 'left'), child(node, 'right')];
    if (node.op === '&&') return this.branch(left, right, undefined, state);
    if (node.op === '||')
      return either(this.branch(left, undefined, right, state), (left && this.values.get(left)) ?? CLEAN);
    const sides = node.children.map((side) => this.evaluate(side, state));
    const [first = CLEAN, second = CLEAN] = sides;
    if (node.op === '%')
      return formatted(
        first,
        right?.kind === 'list' ? right.children.map((item) => this.values.get(item) ?? CLEAN) : [second],
      );
    if (node.op === '/') return joined(sides, '/');
    if (node.op === '+' || node.op === '.' || node.op === '<<') {
      const isList = node.op !== '.' && (first.text?.includes(GAP) || left?.kind === 'list' || right?.kind === 'list');
      const value = joined(sides, isList ? GAP : '');
      if (node.op === '<<' && left) this.variables.write(left, value, state, node);
      return value;
    }
    return ARITHMETIC.test(node.op ?? '') ? derived(sides, 0, this.context.numberMask) : anyOf(sides);
  }

  private branch(
    condition: Node | undefined,
    then: Node | undefined,
    otherwise: Node | undefined,
    state: State,
    init: Node[] = [],
  ): Value {
    for (const part of [...init, condition]) this.evaluate(part, state);
    const guards = this.guards.of(condition);
    const branches = [new State(state), new State(state)] as const;
    for (const guard of guards) {
      if (guard.when !== false) this.apply(guard, branches[0]);
      // With no `else`, a check that is not known to pass must stop or mend the bad case to be worth anything.
      if (guard.when === false || (guard.when === undefined && otherwise)) this.apply(guard, branches[1]);
    }
    const results = [this.evaluate(then, branches[0]), this.evaluate(otherwise, branches[1])];
    for (const guard of guards) {
      const mended = guard.subject.kind === 'name' && this.variables.differs(guard.subject, branches[0], state);
      if (guard.when === undefined && (branches[0].ended || mended)) this.apply(guard, branches[1]);
    }
    state.join([...branches]);
    return anyOf(results);
  }

  private apply({ subject, cleans, reachesOrigin }: Guard, state: State): void {
    const value = this.values.get(subject) ?? CLEAN;
    for (const taint of allTaints(value)) {
      const mask = taint.direct ? cleans : reachesOrigin;
      state.check(identity(taint), mask);
      if (cleans !== BUILT_IN || reachesOrigin) this.checked.set(taint.key, (this.checked.get(taint.key) ?? 0) | mask);
    }
    if (subject.kind === 'name' || subject.kind === 'member') this.variables.clean(subject, cleans, state);
  }

  /** A switch's cases, or a try's body and its handlers. */
  private alternatives(node: Node, state: State): Value {
    const subject = child(node, 'value');
    const isArm = (part: Node): boolean => part.kind === 'case' || part.kind === 'catch' || part.role === 'body';
    for (const part of node.children) if (!isArm(part) && part.kind !== 'finally') this.evaluate(part, state);
    const arms = node.children.filter(isArm);
    const branches: State[] = [];
    const results = arms.map((arm) => {
      // A second body is Python's `else`, which follows the first.
      const branch = (arm.role === 'body' && branches[0]) || (branches[branches.push(new State(state)) - 1] as State);
      const label = child(arm, 'condition');
      if (subject && label?.kind === 'string')
        this.apply({ subject, cleans: BUILT_IN, when: true, reachesOrigin: 0 }, branch);
      else if (subject && label?.syntax === 'match_pattern')
        this.variables.write(label, this.values.get(subject) ?? CLEAN, branch, arm);
      const result = this.evaluate(arm, branch);
      if (arm.children.at(-1)?.kind === 'break') branch.ended = false;
      return result;
    });
    const exhaustive = node.kind === 'try' || arms.some((arm) => !child(arm, 'condition'));
    state.join(exhaustive ? branches : [...branches, new State(state)]);
    for (const part of node.children) if (part.kind === 'finally') this.evaluate(part, state);
    return anyOf(results);
  }

  private loop(node: Node, state: State): Value {
    for (const part of children(node, 'init')) this.evaluate(part, state);
    const items = element(this.evaluate(child(node, 'value'), state));
    for (const target of children(node, 'target')) this.variables.write(target, items, state, node);
    // A second round carries values backwards. Only the outermost loop gets one, or nesting would cost exponentially.
    for (let rounds = this.loops++ === 0 ? 2 : 1; rounds > 0; rounds--) {
      const body = new State(state);
      for (const role of ['condition', 'body', 'update', 'else'] as const) this.evaluate(child(node, role), body);
      body.ended = false;
      state.join([body, new State(state)]);
      // A loop that checks each item has checked the whole.
      for (const taint of items.taints) state.check(identity(taint), body.checksOn(taint));
    }
    this.loops--;
    return CLEAN;
  }

  private call(node: Node, state: State): Value {
    const callee = child(node, 'callee');
    const owner = receiverOf(node);
    const written = children(node, 'argument');
    const receiver = this.evaluate(owner ?? (callee?.kind === 'call' ? callee : undefined), state);
    const given = written.map((argument) => (argument.kind === 'function' ? CLEAN : this.evaluate(argument, state)));
    for (const body of node.children) if (!body.role) this.evaluate(body, state);
    const source = this.context.sourceAt(node, receiver);
    const local = this.context.scopes.functionOf(callee, written.length);
    const produced = this.callbacks(node, source ?? this.callbackInput(node, receiver, given), state);

    for (const guard of this.guards.ofStatement(node)) this.apply(guard, state);
    if (STOPS.test(node.name ?? '')) state.ended = true;
    const cleaned = this.context.sanitiserAt(node);
    if (cleaned) return derived([source ?? receiver, ...given], 1, cleaned);
    if (source) return state.afterChecks(source);
    const result = local && this.localResult(node, local, given);
    if (result) return derivedIf(sanitises(node.name ?? ''), result);
    if (!owner && FILLS_BUFFER.test(node.name ?? '') && this.context.library.fillsBuffers)
      return this.variables.fill(node, given, state);
    if (owner && ADDS_ITEM.test(node.name ?? '')) return this.variables.extend(node, receiver, given, state);
    return libraryResult({ node, receiver, given, produced }, this.context.replacesAll);
  }

  private callbackInput(node: Node, receiver: Value, given: Value[]): Value {
    if (!ITERATES.test(node.name ?? '')) return derived([receiver, ...given].filter(holdsSource), 2);
    return element(
      allTaints(receiver).length > 0 ? receiver : (given.find((value) => allTaints(value).length > 0) ?? CLEAN),
    );
  }

  /** Runs the functions among a call's arguments, and returns what they produce. */
  private callbacks(node: Node, input: Value, state: State): Value {
    const iterates = ITERATES.test(node.name ?? '');
    const results = children(node, 'argument').map((argument) => {
      if (argument.kind === 'function') {
        const inner = new State(state);
        // One that is only handed over, as to a module loader, is called from outside like any other function.
        const { result } = this.run(argument, inner, iterates || allTaints(input).length > 0 ? input : undefined);
        inner.ended = false;
        state.join([inner, new State(state)]);
        return result;
      }
      if (!iterates || (argument.kind !== 'name' && argument.kind !== 'member')) return CLEAN;
      const local = this.context.scopes.functionOf(argument);
      const result =
        (local && this.localResult(node, local, [input])) ??
        (/map/i.test(node.name ?? '') ? derived([input], 1) : CLEAN);
      return derivedIf(mapsAway(argument.name ?? ''), result);
    });
    return anyOf(results);
  }

  private localResult(call: Node, callee: Node, given: Value[]): Value | undefined {
    const byParameter = new Map<Node, Value>();
    const written = children(call, 'argument');
    for (const [index, parameter] of children(callee, 'parameter').entries()) {
      const byName = given.find((_, at) => written[at]?.kind === 'pair' && written[at].name === parameter.name);
      const value = byName
        ? field(byName, parameter.name ?? '')
        : written[index]?.kind === 'pair'
          ? CLEAN
          : (given[index] ?? CLEAN);
      byParameter.set(parameter, passing(value, call));
      this.passed.set(parameter, (this.passed.get(parameter) ?? new Map()).set(call, byParameter.get(parameter)));
    }
    const summary = this.summaryOf(callee);
    return (
      summary &&
      mapTaints(summary.result, (taint) => {
        const actual = taint.kind === 'argument' ? byParameter.get(taint.origin) : undefined;
        return actual ? substituted(taint, actual) : taint;
      })
    );
  }
}

function derivedIf(cleaned: Mask, value: Value): Value {
  return cleaned ? derived([value], 0, cleaned) : value;
}

/** Where an interpolated expression stands in its string, passing over the same word in the text around it. */
function holeAt(whole: string, written: string, from: number): number {
  const braced = whole.indexOf(`{${written}`, from);
  return braced >= 0 && !written.startsWith('$') ? braced + 1 : whole.indexOf(written, from);
}

function holdsSource(value: Value): boolean {
  return value.taints.some((taint) => taint.kind !== 'argument' && taint.kind !== 'shared');
}
