import { memo } from '../core/memo.ts';
import { cleanedByType } from '../frameworks/declarations.ts';
import { ERROR_NAME } from '../frameworks/guesses.ts';
import type { Mask } from '../frameworks/kinds.ts';
import type { Models } from '../frameworks/models.ts';
import type { Node, Program } from '../languages/program.ts';
import { bindingOf, definitionsBy, unitOf } from '../semantic/bindings.ts';
import { constantOf, isLive } from '../semantic/constants.ts';
import { parametersOf } from '../semantic/functions.ts';
import { type Block, graphOf } from '../semantic/graph.ts';
import { isKnown } from '../semantic/conditions.ts';
import { child } from '../syntax/nodes.ts';
import type { Context } from './context.ts';
import { bind, evaluate } from './expressions.ts';
import { applyGuard, guardsOf, guardsOfCase, verdictsOf } from './guards.ts';
import { remember } from './remember.ts';
import { parameterValue } from './sources.ts';
import { type Checks, type Slot, State, commonChecks } from './state.ts';
import { CLEAN, type Value, anyOf, derived, either, passing } from './value.ts';
import { Variables } from './variables.ts';

/** What one function does, in terms of its own file alone. Stand-ins mark where other code comes in. */
export interface Summary {
  result: Value;
  /** The variables and fields that it leaves written, by `Variables.slotOf`. */
  written: Map<Slot, Value>;
  variables: Variables;
  /** What it has tested when it returns at all, and when its result is true or false. Absent: that never happens. */
  checks: Partial<Record<'returns' | 'true' | 'false', Checks>>;
}

/** A loop is run again while it still spreads data, up to this many times in all. */
const MAX_PASSES = 5;
/** A function with more blocks than this gets two passes. */
const MANY_BLOCKS = 200;
/** Callbacks inside callbacks deeper than this run later, like any other function. */
const MAX_CALLBACK_DEPTH = 5;

/** The data flow of one file. Each function is analysed once, when it is first asked about. */
export class FileFlow {
  readonly values = new Map<Node, Value>();
  /** For each call that may run the project's code, its result if it does not. */
  readonly deferred = new Map<Node, Value>();
  /** For each origin, the sinks that a test anywhere in the file looked at its data for. */
  readonly tested = new Map<Node, Mask>();
  readonly handed = new Map<Node, Value>();
  readonly closures = new Map<Node, { variables: Variables; state: State }>();
  readonly summaries = new Map<Node, Summary>();

  constructor(readonly models: Models) {}

  summaryOf(unit: Node): Summary {
    const outer = unit.parent && unitOf(unit);
    // The variables at the top of a file are reached through their writers, so most files never run as a whole.
    if (outer && !this.summaries.has(unit) && (outer.kind === 'function' || unit.role === 'argument'))
      this.summaryOf(outer);
    let summary = this.summaries.get(unit);
    if (!summary) {
      const closure = outer?.kind === 'function' ? this.closures.get(unit) : undefined;
      const run = new Run(this, new Variables(unit, closure), []);
      this.summaries.set(unit, (summary = run.summarise(unit, new State(closure?.state.checks)).summary));
    }
    return summary;
  }

  valueOf(node: Node): Value {
    this.summaryOf(unitOf(node));
    return this.values.get(node) ?? CLEAN;
  }
}

const flowsOf = memo<Program, WeakMap<Models, FileFlow>>(() => new WeakMap());

export function fileFlowOf(program: Program, models: Models): FileFlow {
  return remember(flowsOf(program), models, () => new FileFlow(models));
}

/** Whether a returned expression is true or false on its face. An error counts as true. */
function truthOf(result: Node): boolean | undefined {
  const fixed = constantOf(result);
  if (fixed !== undefined) return !!fixed;
  const isError =
    result.kind === 'call' && (result.op === 'new' || /^(New|Errorf|Wrapf?)$|Err/.test(result.name ?? ''));
  return isError ||
    /^Err[A-Z]/.test(result.name ?? '') ||
    (isKnown('nonNull', result) && ERROR_NAME.test(result.name ?? ''))
    ? true
    : undefined;
}

/** The blocks in order, cut so that each outermost loop is one piece. Only such a piece needs to run again. */
const segmentsOf = memo((blocks: readonly Block[]): Block[][] => {
  const segments: Block[][] = [];
  let end = -1;
  for (const block of blocks) {
    if (block.id > end) segments.push([]);
    segments.at(-1)?.push(block);
    for (const { id } of block.predecessors) end = Math.max(end, id);
  }
  return segments;
});

/** One pass after another over a function's control-flow graph. */
class Run implements Context {
  state = new State();
  readonly models: Models;

  constructor(
    private readonly file: FileFlow,
    readonly variables: Variables,
    /** The callbacks that are running, outermost first. */
    private readonly stack: readonly Node[],
  ) {
    this.models = file.models;
  }

  valueOf(node: Node | undefined): Value {
    return (node && this.file.values.get(node)) ?? CLEAN;
  }

  hand(callback: Node, input: Value): void {
    this.file.handed.set(callback, input);
  }

  defer(call: Node, otherwise: Value): void {
    this.file.deferred.set(call, otherwise);
  }

  noteTest(origin: Node, mask: Mask): void {
    this.file.tested.set(origin, (this.file.tested.get(origin) ?? 0) | mask);
  }

  isDeferred(call: Node): boolean {
    return this.file.deferred.has(call);
  }

  runCallback(callback: Node, input: Value): Value {
    if (callback.role !== 'argument') return this.applyNamed(callback, input);
    if (this.stack.length >= MAX_CALLBACK_DEPTH) {
      this.hand(callback, input);
      return derived([input], 2);
    }
    const run = new Run(this.file, this.variables, [...this.stack, callback]);
    const { summary, exit } = run.summarise(callback, this.state.copy(), input);
    this.file.summaries.set(callback, summary);
    if (exit) {
      this.state.join(exit);
      this.state.keepItemChecks(exit);
    }
    return summary.result;
  }

  /** A function with a summary of its own is run on a scratch copy, only for its result. */
  private applyNamed(callback: Node, input: Value): Value {
    this.hand(callback, either(this.file.handed.get(callback) ?? CLEAN, input));
    if (this.stack.length >= 2) return derived([input], 1);
    const scratch = new FileFlow(this.models);
    const { result } = new Run(scratch, new Variables(callback), [...this.stack, callback]).summarise(
      callback,
      new State(),
      input,
    ).summary;
    const isOpen = scratch.deferred.size > 0;
    return isOpen ? derived([input], 2) : result;
  }

  summarise(unit: Node, start: State, input?: Value): { summary: Summary; exit: State | undefined } {
    const { blocks, entry, exit } = graphOf(unit);
    const verdicts = new Set(unit.kind === 'function' ? verdictsOf(unit) : []);
    const returned = new Map<Node, State>();
    const after = new Map<Block, State>();
    const beforeLast = new Map<Block, State>();
    const passes = this.stack.length > 2 || blocks.length > MANY_BLOCKS ? 2 : MAX_PASSES;

    const run = (block: Block): void => {
      const state = block === entry ? start.copy() : this.stateEntering(block, block.catches ? beforeLast : after);
      if (!state) return;
      this.state = state;
      this.assume(block);
      const mayRaise = block.successors.some(({ catches }) => catches);
      if (mayRaise) beforeLast.set(block, state.copy());
      for (const node of block.nodes) {
        if (mayRaise && node === block.nodes.at(-1)) beforeLast.set(block, state.copy());
        this.step(node, unit, input);
        if (verdicts.has(node)) returned.set(node, state.copy());
      }
      after.set(block, state);
    };
    for (const segment of segmentsOf(blocks)) {
      const loopEnds = segment.filter((block) => block.successors.some(({ id }) => id <= block.id));
      for (let pass = 0, size = -1; pass < passes; pass++) {
        segment.forEach(run);
        const grown = loopEnds.reduce((sum, block) => sum + (after.get(block)?.size() ?? 0), 0);
        if (loopEnds.length === 0 || grown === size) break;
        size = grown;
      }
    }

    const last = after.get(exit);
    const yielded = unit.modifiers.includes('generator')
      ? blocks.flatMap(({ nodes }) => nodes.filter(({ kind }) => kind === 'yield'))
      : [];
    const result = anyOf(
      [...returned.keys(), ...yielded].map((node) =>
        passing(this.valueOf(node), node.parent?.kind === 'return' ? node.parent : node),
      ),
    );
    const checks = { returns: last?.checks, ...this.checksByVerdict(returned) };
    const fallsOff = exit.predecessors.filter(
      ({ nodes }) => !nodes.some((node) => verdicts.has(node) || (child(node, 'value') && node.kind === 'return')),
    );
    if (child(unit, 'body')?.kind === 'block' && [...verdicts].every(({ parent }) => parent?.kind === 'return')) {
      for (const state of fallsOff.flatMap((block) => after.get(block) ?? []))
        checks.false = commonChecks(checks.false ?? state.checks, state.checks);
    }
    return { summary: { result, checks, variables: this.variables, written: new Map(last?.written()) }, exit: last };
  }

  private checksByVerdict(returned: Map<Node, State>): Summary['checks'] {
    const checks: Summary['checks'] = {};
    for (const [node, state] of returned) {
      // Of Go's several results, the last says whether the call succeeded.
      const verdict = (node.kind === 'list' && node.program.language === 'go' && node.children.at(-1)) || node;
      const truth = truthOf(verdict);
      for (const outcome of truth === undefined ? [true, false] : [truth]) {
        this.state = state.copy();
        for (const guard of guardsOf(this, verdict, outcome)) applyGuard(this, guard);
        checks[`${outcome}`] = commonChecks(checks[`${outcome}`] ?? this.state.checks, this.state.checks);
      }
    }
    return checks;
  }

  private stateEntering(block: Block, leaving: Map<Block, State>): State | undefined {
    if (!isLive(block)) return undefined;
    const [first, ...others] = block.predecessors.flatMap((it) => leaving.get(it) ?? []);
    const state = first?.copy();
    for (const other of others) state?.join(other);
    for (const it of block.predecessors) {
      const round = it.id >= block.id && leaving.get(it);
      if (round) state?.keepItemChecks(round);
    }
    return state;
  }

  private assume({ condition }: Block): void {
    if (!condition) return;
    const { test, holds, subject } = condition;
    for (const guard of subject ? guardsOfCase(subject, test, holds) : guardsOf(this, test, holds))
      applyGuard(this, guard);
  }

  private step(node: Node, unit: Node, input: Value | undefined): void {
    if (node.kind === 'parameter') return this.bindParameter(node, unit, input);
    if (node.kind === 'function') this.file.closures.set(node, { variables: this.variables, state: this.state.copy() });
    const value = evaluate(this, node);
    if (value === CLEAN) this.file.values.delete(node);
    else this.file.values.set(node, value);
  }

  private bindParameter(parameter: Node, unit: Node, input: Value | undefined): void {
    if (parameter.parent !== unit || parameter.role === 'object') return;
    const all = parametersOf(unit);
    // In JavaScript, `map` and its kin pass each item's position after it.
    const isPosition =
      input &&
      all[0] !== parameter &&
      /script$/.test(unit.program.language) &&
      /^(map|flatMap|forEach|filter)$/.test(unit.parent?.name ?? '');
    const given = isPosition ? CLEAN : (input ?? parameterValue(parameter));
    const cleaned = cleanedByType(parameter);
    const value = cleaned ? derived([given], 0, cleaned) : given;
    // A parameter such as TypeScript's `private name` is a field too.
    for (const { binding: field } of definitionsBy(parameter))
      if (field.kind === 'field') this.state.set(this.variables.slotOf(field, parameter), value);
    const binding = parameter.name ? bindingOf(parameter) : undefined;
    if (binding) this.state.set(this.variables.slotOf(binding, parameter), value);
    else bind(this, parameter, () => value);
  }
}
