import { memo } from '../core/memo.ts';
import { BUILT_FOR, NUMBER } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, targetsOf } from '../project/index.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { calleeOf, parametersOf } from '../semantic/functions.ts';
import { contains, receiverOf } from '../syntax/nodes.ts';
import { type Analysis, type Frame, enter } from './analysis.ts';
import { familyOf, inputsAt, nodesIn } from './families.ts';
import { isLive, provenanceOf, restsOn } from './inputs.ts';
import { remember } from './remember.ts';
import { type Sink, builtSinksIn, namedSinksIn } from './sinks.ts';
import { MAX_CALL_DEPTH, trace } from './trace.ts';
import { type Taint, type Value, allTaints } from './value.ts';

/** A sink, the calls that lead to it, and which of the data there came through them. */
export interface Reached {
  sink: Sink;
  frame: Frame;
  isPassed(taint: Taint): boolean;
}

/** The bounds for all the calls of one changed file: with data that is untrusted, and with data that callers choose. */
const FROM_SOURCE = { depth: MAX_CALL_DEPTH, files: 48, calls: 2000, fromOneCall: 250 };
const FROM_PARAMETER = { depth: 3, files: 2, calls: 60, fromOneCall: 30 };

function isWithin(frame: Frame | undefined, definition: Node): boolean {
  return !!frame && (frame.callee.node === definition || isWithin(frame.caller, definition));
}

/** Follows data into the functions that it is passed to. */
class Descent {
  private readonly files = new Set<Module>();
  /** The functions in which data from these parameters is known to reach no sink. */
  private readonly harmless = new Set<string>();
  private calls = 0;
  /** The count at which the search from the current first call ends. */
  private lastCall = 0;
  /** Grows wherever a bound or a recursion leaves a call unread. */
  private unread = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly bounds: typeof FROM_SOURCE,
    private readonly onBound?: (call: Site, frame: Frame | undefined) => void,
  ) {}

  /** `carries` tells which data is worth following. */
  into(call: Site, carries: (taint: Taint) => boolean, caller?: Frame): Reached[] {
    const { analysis, bounds } = this;
    const holds = (value: Value): boolean => allTaints(value).some(carries);
    if (!caller) this.lastCall = Math.min(bounds.calls, this.calls + bounds.fromOneCall);
    // A function in the same file costs no parsing.
    const isFull = (this.files.size >= bounds.files || analysis.budget.isSpent) && !calleeOf(call.node);
    const targets = isFull || this.calls >= this.lastCall ? undefined : targetsOf(call.module, call.node).items;
    if (targets?.length) this.calls++;
    if (!targets || (targets.length > 0 && (caller?.depth ?? 0) >= bounds.depth)) {
      this.unread++;
      this.onBound?.(call, caller);
      return [];
    }
    return targets.flatMap((callee) => {
      if (isWithin(caller, callee.node)) {
        this.unread++;
        return [];
      }
      if (callee.module !== analysis.home) this.files.add(callee.module);
      const frame = enter(call, callee, caller);
      const live = parametersOf(callee.node).filter((parameter) => holds(analysis.argumentOf(frame, parameter)));
      return this.within(frame, live, holds(analysis.valueOf(call.module, receiverOf(call.node))));
    });
  }

  private within(frame: Frame, parameters: Node[], onObject: boolean): Reached[] {
    const { analysis, unread } = this;
    const { module, node: definition } = frame.callee;
    const key = `${module.path} ${definition.start} ${onObject} ${parameters.map(({ start }) => start)}`;
    if (this.harmless.has(key) || (parameters.length === 0 && !onObject)) return [];
    const isGiven = ({ kind, origin }: Taint): boolean => (kind === 'shared' ? onObject : parameters.includes(origin));
    const isPassed = (taint: Taint): boolean => restsOn(analysis, module, taint, isGiven);
    const matters = (node: Node): boolean =>
      contains(definition, node) &&
      inputsAt(node).some((input) => allTaints(analysis.valueOf(module, input)).some(isPassed));
    const family = { module, node: familyOf(definition) };
    // Text that is only put together in another file is that file's to report.
    const built = builtSinksIn(analysis, family, matters).filter(
      ({ kind }) => module === analysis.home || !(kind in BUILT_FOR),
    );
    const reached = [...namedSinksIn(analysis, family, matters), ...built].map((sink) => ({ sink, frame, isPassed }));
    for (const node of nodesIn(family.node)) {
      if (node.kind === 'call' && matters(node) && analysis.flowOf(module).deferred.has(node))
        reached.push(...this.into({ module, node }, isPassed, frame));
    }
    if (reached.length === 0 && this.unread === unread) this.harmless.add(key);
    return reached;
  }
}

/** The sinks in other functions that the calls of one changed file lead to. */
class Descents {
  private readonly fromSource: Descent;
  private readonly fromParameter: Descent;
  private readonly known = new Map<Node, Reached[]>();

  constructor(private readonly analysis: Analysis) {
    this.fromSource = new Descent(analysis, FROM_SOURCE, (call, frame) => this.noteBound(call, frame));
    // A path that the search misses in the base would look new.
    this.fromParameter = new Descent(analysis, analysis.home.project.change ? FROM_PARAMETER : FROM_SOURCE);
  }

  /** `matters` may analyse the base, so it is asked only about calls that pass data on. */
  below({ module, node }: Site, matters: () => boolean): Reached[] {
    const given = inputsAt(node).map((input) => ({ input, value: this.analysis.valueOf(module, input) }));
    // Following a field back would read every method that writes it, for each call of a method on it.
    const passed = given.flatMap(({ input, value }) =>
      allTaints(value).filter((taint) => isLive(taint) && (taint.kind !== 'shared' || input.role === 'argument')),
    );
    if (passed.length === 0 || !this.analysis.flowOf(module).deferred.has(node) || !matters()) return [];
    const provenances = passed.map((taint) => provenanceOf(this.analysis, module, taint));
    const live = passed.filter((_, at) => provenances[at]);
    const isUntrusted = provenances.includes('untrusted');
    // A method without arguments mostly reads its object.
    if (live.length === 0 || !(isUntrusted || argumentsOf(node).length > 0)) return [];
    const carries = (taint: Taint): boolean => isLive(taint) && live.some(({ key }) => key === taint.key);
    const descent = isUntrusted ? this.fromSource : this.fromParameter;
    return remember(this.known, node, () => descent.into({ module, node }, carries));
  }

  /** A search that stops with request data in hand is no proof that the data is harmless. */
  private noteBound({ module, node }: Site, frame: Frame | undefined): void {
    const { analysis } = this;
    let first = frame;
    while (first?.caller) first = first.caller;
    const start = first?.call ?? { module, node };
    if (analysis.hasGapAt(start)) return;
    const options = { mask: NUMBER, stopsAtParameters: true, readsObjects: true, depth: (frame?.depth ?? 0) + 1 };
    const flows = argumentsOf(node).flatMap((it) =>
      trace(analysis, analysis.valueOf(module, it), module, frame, options),
    );
    if (flows.some(({ kind, doubt }) => doubt === 0 && kind !== 'parameter' && kind !== 'stored'))
      analysis.noteGap(
        start,
        `untrusted data was not followed to its end, past the call of \`${node.name}\` in ${module.path}`,
      );
  }
}

const descentsOf = memo((analysis: Analysis) => new Descents(analysis));

/** The sinks in other functions that one call's data may reach. */
export function sinksBelow(analysis: Analysis, call: Site, matters: () => boolean): Reached[] {
  return descentsOf(analysis).below(call, matters);
}
