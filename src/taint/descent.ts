import { memo } from '../core/memo.ts';
import { NUMBER } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, targetsOf } from '../project/index.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { contains, receiverOf } from '../syntax/nodes.ts';
import { type Analysis, type Frame, enter } from './analysis.ts';
import { remember } from './remember.ts';
import { type Sink, familyOf, inputsAt, nodesIn, sinksIn } from './sinks.ts';
import { MAX_CALL_DEPTH, trace } from './trace.ts';
import { type Taint, type Value, allTaints, isSource } from './value.ts';

/** A sink, and the calls that lead to it. */
type Reached = [Sink, Frame];

/** The bounds of the search from one function: from data that is known to be untrusted, and from its parameters. */
const FROM_SOURCE = { depth: MAX_CALL_DEPTH, files: 16 };
const FROM_PARAMETER = { depth: 3, files: 3 };
const MAX_VISITS = 80;
/** How many calls deep an argument is followed back, to see whether it is untrusted. */
const SOURCE_DEPTH = 3;

function isLive({ doubt, cleaned }: Taint): boolean {
  return doubt < 2 && (cleaned & NUMBER) !== NUMBER;
}

function isWithin(frame: Frame | undefined, definition: Node): boolean {
  return !!frame && (frame.callee.node === definition || isWithin(frame.caller, definition));
}

/** Follows the data that one function passes on, into the functions that it calls. */
class Descent {
  readonly reached: Reached[] = [];
  private readonly files = new Set<Module>();
  private visits = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly bounds: typeof FROM_SOURCE,
  ) {}

  /** `carries` tells which values are worth following. */
  into(call: Site, carries: (value: Value) => boolean, caller?: Frame): void {
    const { analysis, bounds } = this;
    if (!analysis.flowOf(call.module).deferred.has(call.node)) return;
    const carriesAt = (node: Node | undefined): boolean => carries(analysis.valueOf(call.module, node));
    if ((caller?.depth ?? 0) >= bounds.depth || this.files.size > bounds.files || !inputsAt(call.node).some(carriesAt))
      return;
    for (const callee of targetsOf(call.module, call.node).items) {
      if (++this.visits > MAX_VISITS || isWithin(caller, callee.node)) return;
      const { module } = callee;
      if (module !== call.module) this.files.add(module);
      const frame = enter(call, callee, caller);
      const live = parametersOf(callee.node).filter((parameter) => carries(analysis.argumentOf(frame, parameter)));
      const onObject = carriesAt(receiverOf(call.node));
      const inner = (value: Value): boolean => this.dependsOn(module, value, live, onObject);
      const matters = (node: Node): boolean =>
        contains(callee.node, node) && inputsAt(node).some((input) => inner(analysis.valueOf(module, input)));
      const family = familyOf(callee.node);
      for (const sink of sinksIn(analysis, { module, node: family }, matters)) this.reached.push([sink, frame]);
      for (const node of nodesIn(family))
        if (node.kind === 'call' && matters(node)) this.into({ module, node }, inner, frame);
    }
  }

  private dependsOn(
    module: Module,
    value: Value,
    parameters: Node[],
    onObject: boolean,
    seen = new Set<Node>(),
  ): boolean {
    return allTaints(value).some((taint) => {
      const { kind, origin } = taint;
      if (!isLive(taint) || seen.has(origin)) return false;
      if (kind !== 'result') return kind === 'shared' ? onObject : parameters.includes(origin);
      seen.add(origin);
      return inputsAt(origin).some((input) =>
        this.dependsOn(module, this.analysis.valueOf(module, input), parameters, onObject, seen),
      );
    });
  }
}

function descend(analysis: Analysis, module: Module, calls: Node[]): Reached[] {
  const [fromSource, fromParameter] = [new Descent(analysis, FROM_SOURCE), new Descent(analysis, FROM_PARAMETER)];
  const options = { mask: 0, readsObjects: true, stopsAtParameters: true, depth: SOURCE_DEPTH };
  const origins = memo((value: Value) => trace(analysis, value, module, undefined, options).filter(isLive));
  const holds = (value: Value, test: (taint: Taint) => boolean): boolean => allTaints(value).filter(isLive).some(test);
  const isUntrusted = (value: Value): boolean =>
    holds(value, isSource) || origins(value).some(({ kind }) => kind !== 'parameter');
  // A handler's `req` is no source itself, but the function that gets it may read one.
  const isPassedOn = (value: Value): boolean =>
    holds(value, (it) => it.kind === 'argument' || isSource(it)) || origins(value).length > 0;
  for (const node of calls) {
    const given = inputsAt(node).map((input) => analysis.valueOf(module, input));
    // Most calls of a method on a result or a field pass nothing on, and resolving them would read other files.
    const mayPass =
      argumentsOf(node).length > 0 || given.some((value) => holds(value, ({ kind }) => kind !== 'shared'));
    const isOpen = analysis.flowOf(module).deferred.has(node) && given.some((value) => holds(value, () => true));
    if (!isOpen || !mayPass || targetsOf(module, node).items.length === 0) continue;
    (given.some(isUntrusted) ? fromSource : fromParameter).into({ module, node }, isPassedOn);
  }
  return [...fromSource.reached, ...fromParameter.reached];
}

const descentsOf = memo<Analysis, WeakMap<Node, Map<string, Reached[]>>>(() => new WeakMap());

/** The sinks in other functions that this one's data may reach, through the calls that `matters` picks. */
export function sinksBelow(
  analysis: Analysis,
  { module, node: family }: Site,
  matters: (node: Node) => boolean,
): Reached[] {
  const calls = nodesIn(family).filter((node) => node.kind === 'call' && matters(node));
  const known = remember(descentsOf(analysis), family, () => new Map<string, Reached[]>());
  return remember(known, calls.map(({ end }) => end).join(), () => descend(analysis, module, calls));
}
