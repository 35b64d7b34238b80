import { child, children, enclosing, find, receiverOf } from '../syntax/nodes.ts';
import type { Node } from '../languages/program.ts';
import type { Interpreter } from './interpreter.ts';
import { libraryResult } from './library-calls.ts';
import { ADDS_ITEM, COSMETIC, FILLS_BUFFER, HARMLESS, ITERATES, NEVER_RETURNS, sanitises } from './names.ts';
import { State } from './state.ts';
import {
  CLEAN,
  type Value,
  allTaints,
  anyOf,
  derived,
  either,
  element,
  field,
  isStandIn,
  mapTaints,
  passing,
  substituted,
} from './value.ts';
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

/** Functions and their calls. Each function is run once, with stand-ins for its arguments. */
export class Calls {
  /** For each parameter, what each of this file's calls passes to it. */
  readonly passed = new Map<Node, Map<Node, Value>>();
  private readonly summaries = new Map<Node, Summary>();
  private readonly running = new Map<Node, Activation>();
  private current: Activation | undefined;

  constructor(private readonly run: Interpreter) {}

  /** Runs the file or a function. A callback's parameters take `given`. */
  enter(scope: Node, state: State, given?: Value): Summary {
    const { run } = this;
    const outer = this.current;
    const summary: Summary = { result: CLEAN, checks: [] };
    const activation = (this.current = { state, summary, waiting: [] });
    this.running.set(scope, activation);
    this.summaries.set(scope, summary);

    const parameters = children(scope, 'parameter');
    for (const parameter of parameters) run.variables.bindParameter(parameter, state, given);
    let last = CLEAN;
    for (const part of scope.children) if (part.role === 'body' || !part.role) last = run.evaluate(part, state);
    const body = child(scope, 'body');
    if (body?.kind !== 'block') this.returns(last, body);
    else if (run.context.library.implicitReturn || scope.syntax === 'lambda_literal')
      this.returns(last, body.children.at(-1));
    summary.checks = parameters.map((parameter) => run.control.checked.get(`argument@${parameter.start}`) ?? 0);

    for (const inner of activation.waiting) this.summaryOf(inner, Infinity);
    this.running.delete(scope);
    this.current = outer;
    return summary;
  }

  define(callable: Node): Value {
    this.current?.waiting.push(callable);
    return CLEAN;
  }

  returns(value: Value, expression: Node | undefined): void {
    // A predicate makes its checks for its callers.
    for (const guard of this.run.guards.of(expression)) this.run.control.apply(guard, new State());
    if (this.current) this.current.summary.result = either(this.current.summary.result, value);
  }

  summaryOf(callee: Node, maxDepth = MAX_CALL_DEPTH): Summary | undefined {
    if (this.summaries.has(callee) || this.running.size > maxDepth) return this.summaries.get(callee);
    let around = enclosing(callee, 'function', 'file');
    while (around && !this.running.has(around)) around = enclosing(around, 'function', 'file');
    return this.enter(callee, new State(around && this.running.get(around)?.state));
  }

  call(node: Node, state: State): Value {
    const { run } = this;
    const { context, variables } = run;
    const { name = '' } = node;
    const [callee, owner, written] = [child(node, 'callee'), receiverOf(node), children(node, 'argument')];
    const receiver = run.evaluate(owner ?? (callee?.kind === 'call' ? callee : undefined), state);
    const given = written.map((argument) => (argument.kind === 'function' ? CLEAN : run.evaluate(argument, state)));
    for (const classBody of node.children) if (!classBody.role) run.evaluate(classBody, state);
    const source = context.sourceAt(node, receiver);
    const produced = anyOf(
      written.map((argument) => this.callback(node, argument, source, [receiver, ...given], state)),
    );

    for (const guard of run.guards.ofStatement(node)) run.control.apply(guard, state);
    state.ended ||= NEVER_RETURNS.test(name);
    const bound = context.library.binders && context.boundAt(node, receiver);
    if (bound) variables.write(written.at(-1), bound, state, node);
    const cleaned = context.sanitiserAt(node);
    if (cleaned) return derived([source ?? receiver, ...given], 1, cleaned);
    if (source) return state.afterChecks(source);
    const local = context.scopes.functionOf(callee, written.length);
    const result = local && this.resultOf(node, local, given);
    if (result) return sanitises(name) && !doesNothingToText(local) ? without(sanitises(name), result) : result;
    if (!owner && context.library.fillsBuffers && FILLS_BUFFER.test(name)) return variables.fill(node, given, state);
    if (owner && ADDS_ITEM.test(name)) return variables.extend(node, receiver, given, state);
    const checked = /^(filter|select|where)$/i.test(name)
      ? run.guards.of(node).reduce((mask, { cleans }) => mask | cleans, 0)
      : 0;
    return without(
      checked,
      libraryResult({ node, name, owner, receiver, given, produced, replacesAll: context.replacesAll }),
    );
  }

  /** Runs an argument that is a function, and returns what it produces. */
  private callback(call: Node, argument: Node, source: Value | undefined, inputs: Value[], state: State): Value {
    const isInline = argument.kind === 'function';
    if (!isInline && argument.kind !== 'name' && argument.kind !== 'member') return CLEAN;
    const iterates = ITERATES.test(call.name ?? '');
    if (!isInline && !iterates) return CLEAN;
    const input =
      source ??
      (iterates
        ? element(inputs.find((value) => allTaints(value).length > 0) ?? CLEAN)
        : derived(inputs.filter(holdsSource), 2));

    if (isInline) {
      const inner = new State(state);
      // One that is only handed over, as to a module loader, is run like any other function.
      const { result } = this.enter(argument, inner, iterates || input !== CLEAN ? input : undefined);
      state.joinOptional(inner);
      return result;
    }
    const { name = '' } = argument;
    const local = this.run.context.scopes.functionOf(argument);
    const result =
      (local && this.resultOf(call, local, [input])) ?? (/map/i.test(call.name ?? '') ? derived([input], 1) : CLEAN);
    return without(HARMLESS.test(name) ? BUILT_IN : sanitises(name), result);
  }

  private resultOf(call: Node, callee: Node, given: Value[]): Value | undefined {
    const written = children(call, 'argument');
    for (const [index, parameter] of children(callee, 'parameter').entries()) {
      const byName = given.find((_, at) => written[at]?.kind === 'pair' && written[at].name === parameter.name);
      const byPlace = written[index]?.kind === 'pair' ? undefined : given[index];
      const value = byName ? field(byName, parameter.name ?? '') : (byPlace ?? CLEAN);
      this.passed.set(parameter, (this.passed.get(parameter) ?? new Map()).set(call, passing(value, call)));
    }
    const result = this.summaryOf(callee)?.result;
    return (
      result &&
      mapTaints(result, (taint) => {
        const actual =
          taint.origin.parent === callee && isStandIn(taint) ? this.passed.get(taint.origin)?.get(call) : undefined;
        return actual ? substituted(taint, actual) : taint;
      })
    );
  }
}

function without(hazards: Mask, value: Value): Value {
  return hazards ? derived([value], 0, hazards) : value;
}

/** Such a function is no sanitiser, whatever it is called. */
function doesNothingToText(callable: Node): boolean {
  return !find(callable, (node) =>
    node.kind === 'call' ? !COSMETIC.test(node.name ?? '') : ['if', 'loop', 'switch', 'index'].includes(node.kind),
  );
}

function holdsSource(value: Value): boolean {
  return !value.taints.every(isStandIn);
}
