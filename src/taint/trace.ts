import { soundsLikeSanitiser } from '../frameworks/guesses.ts';
import { roleOf } from '../frameworks/handlers.ts';
import { type Mask, SOURCES, type SourceKind, maskOf } from '../frameworks/kinds.ts';
import { placeInPath, sourceAlong } from '../frameworks/match.ts';
import { handlerModel, namesOf, namesOfRole } from '../frameworks/names.ts';
import type { Name } from '../frameworks/patterns.ts';
import { routesTo } from '../frameworks/routes.ts';
import { parsedBy } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, argumentsFor, targetsOf } from '../project/index.ts';
import { bindingOf, isThis, parameterOf, unitOf } from '../semantic/bindings.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { calleeOf, functionsOf, parametersOf, resultsOf } from '../semantic/functions.ts';
import { child, contains, find, receiverOf } from '../syntax/nodes.ts';
import { type Analysis, type Frame, enter } from './analysis.ts';
import { callersWithin, exposureOf } from './callers.ts';
import { isConstruction } from './calls.ts';
import { escapedByFlag } from './flags.ts';
import { isUndescribed, resolutionsOf } from './origins.ts';
import { sourceValue } from './sources.ts';
import {
  CLEAN,
  type Doubt,
  type Taint,
  type Value,
  allTaints,
  doubting,
  field,
  flat,
  fromOrigin,
  identity,
  isSource,
  mapTaints,
  resultAt,
  substituted,
} from './value.ts';
import { isField, variableAt, writersOf } from './variables.ts';

/** Untrusted data, followed back to its source. */
export interface Flow extends Taint {
  kind: SourceKind;
  /** All the text that is known at the end of the path. */
  text: string | undefined;
}

export interface TraceOptions {
  /** Data that is safe for these sinks is not followed. */
  mask: Mask;
  /** What an object holds counts too. Most sinks take an object for bound values, or send it as JSON. */
  readsObjects?: boolean;
  /** A parameter outside every frame ends the path, and its callers are not looked for. It may depend on the text so far. */
  stopsAtParameters?: boolean | ((text: string) => boolean);
  /** Where a value's origin cannot be found, that is a path too. */
  endsAtUnknown?: boolean;
  /** How many calls deep to go, and how many steps in all, if less than the limits. */
  depth?: number;
  steps?: number;
  /** Picks the data to follow. */
  startsAt?(taint: Taint): boolean;
  /** Picks the calls whose code is looked for. The others count as a library's. */
  mayRead?(call: Site): boolean;
  /** Data that only may arrive is not followed. */
  dropsDoubtful?: boolean;
}

interface Step {
  taint: Taint;
  module: Module;
  frame: Frame | undefined;
  text: string | undefined;
  /** The calls that it has gone back through. */
  hops: number;
  /** The steps so far that only probably pass the data on. */
  guesses: number;
  crossedFiles: boolean;
}

/** The bounds of one question: calls stepped into, callers gone back through, and steps and files in all. */
export const MAX_CALL_DEPTH = 8;
const MAX_HOPS = 10;
const MAX_STEPS = 800;
const MAX_FILES = 40;
const MAX_TARGETS = 8;
/** Enough for a path within one function, which no amount of other code may hide. */
const STEPS_PAST_BUDGET = 32;

/** After this many steps that only probably pass the data on, it probably does not arrive. */
const MAX_GUESSES = { inOneFile: 4, acrossFiles: 2 };

/** It goes over its input piece by piece, or tests what it holds, in a way that the analysis may not understand. */
function worksByHand(definition: Node): boolean {
  const isTest = (node: Node): boolean => node.role === 'condition' && !!find(node, ({ kind }) => kind === 'call');
  return !!find(definition, (node) => /^(loop|switch|index)$/.test(node.kind) || isTest(node));
}

/** Links summaries: follows a value back through calls, callers and shared variables to its sources. */
export function trace(
  analysis: Analysis,
  value: Value,
  module: Module,
  frame: Frame | undefined,
  options: TraceOptions,
): Flow[] {
  return new Trace(analysis, options).run(value, module, frame);
}

class Trace {
  private readonly steps: Step[] = [];
  private readonly seen = new Set<string>();
  private readonly files = new Set<Module>();
  private readonly flows: Flow[] = [];

  constructor(
    private readonly analysis: Analysis,
    private readonly options: TraceOptions,
  ) {}

  run(value: Value, module: Module, frame: Frame | undefined): Flow[] {
    const { text, taints } = flat(value);
    const { readsObjects, startsAt = () => true } = this.options;
    for (const taint of (readsObjects ? allTaints(value) : taints).filter(startsAt))
      this.add({
        taint,
        module,
        frame,
        text,
        hops: 0,
        guesses: taint.doubt,
        crossedFiles: !!frame && frame.call.module !== module,
      });
    for (const step of this.steps) {
      const { taint } = step;
      if (isSource(taint)) this.flows.push({ ...taint, kind: taint.kind as SourceKind, text: step.text });
      else if (taint.kind === 'argument') this.followArgument(step);
      else if (taint.kind === 'result') this.followResult(step);
      else this.followShared(step);
    }
    return this.flows;
  }

  private get isFull(): boolean {
    return this.steps.length >= (this.analysis.budget.isSpent ? STEPS_PAST_BUDGET : (this.options.steps ?? MAX_STEPS));
  }

  private add(step: Step): void {
    const { taint, module, frame } = step;
    // A mere suspicion is not worth reading more files for.
    if (taint.doubt === 2 && step.crossedFiles && !isSource(taint)) return;
    const { mask, dropsDoubtful } = this.options;
    const { budget, setup } = this.analysis;
    if (taint.cleaned & mask || (!setup.keepsSuspicions && taint.doubted & mask)) return;
    if ((dropsDoubtful && taint.doubt === 2) || step.hops > MAX_HOPS) return;
    // A source ends its path, so it is kept past the bounds.
    const isFull = this.isFull || (this.files.size >= MAX_FILES && !this.files.has(module));
    if (isSource(taint) ? this.steps.length >= 2 * MAX_STEPS : isFull || !budget.allows(module)) return;
    const place = `${module.path} ${taint.origin.start} ${frame?.call.node.start} ${frame?.depth} ${identity(taint)}`;
    // A source that takes two ways to the sink is two paths.
    const way = isSource(taint) ? taint.trail.flatMap(({ kind, start }) => (kind === 'call' ? start : [])) : '';
    const id = `${place} ${way} ${taint.doubt} ${taint.doubted} ${taint.lead?.slice(-12)} ${taint.pending.length}`;
    if (this.seen.has(id)) return;
    this.seen.add(id);
    this.files.add(module);
    budget.step();
    this.analysis.flowOf(module);
    this.steps.push(step);
  }

  /** Goes on from a stand-in to the value that it stood for. */
  private follow(step: Step, actual: Value, between: Node[], next: Partial<Step> = {}): void {
    const { taint: standIn } = { ...step, ...next };
    const value = standIn.fields.reduce(field, actual);
    const isWhole = standIn.direct && !this.options.readsObjects;
    const text = standIn.lead === undefined ? (flat(value).text ?? step.text) : step.text;
    const crossedFiles = step.crossedFiles || (next.module ?? step.module) !== step.module;
    for (const held of isWhole ? flat(value).taints : allTaints(value)) {
      if (this.isFull && !isSource(held)) continue;
      const guesses = (next.guesses ?? step.guesses) + held.doubt;
      const isLost =
        (standIn.blurred && !!value.fields) || guesses > MAX_GUESSES[crossedFiles ? 'acrossFiles' : 'inOneFile'];
      const taint = doubting(substituted(standIn, held, between), isLost ? 2 : 0);
      this.add({ ...step, ...next, text, guesses, crossedFiles, taint });
    }
  }

  private followCall(step: Step, frame: Frame, hops: number): void {
    const { origin } = step.taint;
    const next = { module: frame.call.module, frame: frame.caller, hops };
    this.follow(step, this.analysis.argumentOf(frame, origin), [frame.call.node, origin], next);
  }

  private followArgument(step: Step): void {
    const { taint, module, hops } = step;
    const definition = { module, node: taint.origin.parent ?? taint.origin };
    let { frame } = step;
    while (frame && frame.callee.node !== definition.node) frame = frame.caller;
    if (frame) return this.followCall(step, frame, hops);

    // The request may have been handed to a helper, which read its properties.
    if (this.followProperties(step, namesOf(taint.origin)) || roleOf(taint.origin, handlerModel(definition.node)))
      return;
    this.follow(step, this.analysis.flowOf(module).handed.get(definition.node) ?? CLEAN, []);
    if (definition.node.role === 'argument') this.followCallback(step, definition);
    const { stopsAtParameters: stops } = this.options;
    if (typeof stops === 'function' ? stops(`${taint.lead ?? ''} ${step.text ?? ''}`) : stops)
      return this.endAtParameter(step, 0);

    const callers = callersWithin(this.analysis.budget, definition);
    if (!callers) return;
    const { items, complete } = callers;
    for (const call of items) this.followCall(step, enter(call, definition, undefined), hops + 1);
    if (items.length === 0 && !complete && this.followRoute(step, definition)) return;
    const doubt = exposureOf(definition);
    // A weak source, a guess and another file together are too little.
    if (doubt !== undefined) this.endAtParameter(step, step.crossedFiles && step.guesses > 0 ? 2 : doubt);
    if (items.length === 0) this.endAtUnknown(step);
  }

  private endAtUnknown(step: Step): void {
    if (this.options.endsAtUnknown)
      this.add({ ...step, taint: { ...step.taint, kind: 'unknown', key: `unknown@${step.taint.origin.start}` } });
  }

  private endAtParameter(step: Step, doubt: Doubt): void {
    this.add({
      ...step,
      taint: { ...doubting(step.taint, doubt), kind: 'parameter', key: `parameter@${step.taint.origin.start}` },
    });
  }

  private followProperties(step: Step, names: readonly Name[]): boolean {
    const { taint, module } = step;
    const found = sourceAlong(names, taint.fields, taint.origin, this.analysis.modelsOf(module));
    if (!found || found.hit.guess) return false;
    const source = mapTaints(sourceValue(found.hit, taint.origin), (it) => ({ ...it, property: found.property }));
    this.follow(step, source, [], { taint: { ...taint, fields: found.rest } });
    return true;
  }

  /** A handler that a route in another file names. */
  private followRoute(step: Step, definition: Site): boolean {
    const { origin, fields } = step.taint;
    const sources = this.analysis.modelsOf(step.module).table('sources');
    // The search is dear, and only Python's routes pass plain values.
    if (origin.program.language !== 'python' && !sources.mayMatch(fields[0] ?? '')) return false;
    const [route] = routesTo(definition);
    const role = roleOf(origin, route?.model);
    if (!role || !(role in SOURCES)) this.followProperties(step, namesOfRole(role));
    else {
      // Only a path that names it plainly shows that it is any text.
      const place = placeInPath(route?.path ?? '', origin);
      const taint = {
        ...doubting(step.taint, place ? 0 : 1),
        doubted: step.taint.doubted | (place === 'segment' ? maskOf('path') : 0),
      };
      if (place !== 'converted') this.follow(step, fromOrigin(role as SourceKind, origin), [], { taint });
    }
    return !!role;
  }

  /** A callback that is given to one of the project's functions gets what that function calls it with. */
  private followCallback(step: Step, { module, node: callback }: Site): void {
    const call = { module, node: callback.parent ?? callback };
    const position = parametersOf(callback).indexOf(step.taint.origin);
    if (!this.analysis.flowOf(module).deferred.has(call.node) || (step.frame?.depth ?? 0) >= MAX_CALL_DEPTH) return;
    if (!this.mayRead(call)) return;
    for (const target of targetsOf(module, call.node).items.slice(0, MAX_TARGETS)) {
      const [parameter] = [...argumentsFor(call, target)].find(([, given]) => given.includes(callback)) ?? [];
      for (const use of bindingOf(parameter)?.references.filter(({ role }) => role === 'callee') ?? []) {
        const value = this.analysis.valueOf(target.module, argumentsOf(use.parent)[position]);
        this.follow(step, value, [use.parent ?? use], {
          module: target.module,
          frame: enter(call, target, step.frame),
        });
      }
    }
  }

  private followResult(step: Step): void {
    const { module, frame } = step;
    const { origin, position, filled } = step.taint;
    const call = { module, node: origin };
    const isRecursive = (target: Site): boolean => {
      for (let outer = frame; outer; outer = outer.caller)
        if (outer.call.node === origin && outer.callee.node === target.node) return true;
      return false;
    };
    const otherwise = (filled ? undefined : this.analysis.flowOf(module).deferred.get(origin)) ?? CLEAN;
    if ((frame?.depth ?? 0) >= (this.options.depth ?? MAX_CALL_DEPTH))
      return this.follow(step, otherwise, [], { taint: doubting(step.taint, 1) });
    if (!this.mayRead(call)) return this.follow(step, otherwise, []);
    const targets = [...targetsOf(module, origin).items, ...this.passedFunctions(call, frame)].slice(0, MAX_TARGETS);
    if (targets.length === 0 && !filled) return this.followLibrary(step, otherwise);

    for (const target of targets.filter((it) => !isRecursive(it))) {
      const returnsItself = !filled && resultsOf(target.node).some(isThis);
      if (returnsItself) this.follow(step, this.analysis.valueOf(module, receiverOf(origin)), []);
      const { result } = this.analysis.summaryOf(target);
      const value =
        filled?.role === 'argument'
          ? this.analysis.leftIn({ call, callee: target }, filled)
          : filled || returnsItself || isConstruction(origin)
            ? this.analysis.objectAfter(target)
            : position === undefined
              ? result
              : resultAt(result, position);
      const inner = enter(call, target, frame);
      const byHand = worksByHand(target.node) ? soundsLikeSanitiser(origin.name) : 0;
      const doubted = step.taint.doubted | byHand | escapedByFlag(inner);
      const next = { module: target.module, frame: inner, taint: { ...step.taint, doubted } };
      this.follow(step, value, [], next);
    }
  }

  private mayRead(call: Site): boolean {
    return (!this.analysis.budget.isSpent || !!calleeOf(call.node)) && this.options.mayRead?.(call) !== false;
  }

  /** In `function twice(job) { return job() }`, the function that this frame's call passed. */
  private passedFunctions({ node }: Site, frame: Frame | undefined): Site[] {
    const callee = child(node, 'callee');
    const parameter = callee && parameterOf(callee);
    if (!frame || parameter?.parent !== frame.callee.node) return [];
    const given = argumentsFor(frame.call, frame.callee).get(parameter) ?? [];
    return given.flatMap((argument) => functionsOf(argument)).map((it) => ({ module: frame.call.module, node: it }));
  }

  private followLibrary(step: Step, otherwise: Value): void {
    const { taint, module } = step;
    const resolutions = resolutionsOf(taint.origin);
    for (const given of resolutions) this.follow(step, this.analysis.valueOf(module, given), []);
    if (resolutions.length > 0) return;
    const parsed = parsedBy({ module, node: taint.origin }, taint.fields);
    if (!parsed && this.options.endsAtUnknown && isUndescribed(taint.origin, this.analysis.modelsOf(module)))
      this.endAtUnknown(step);
    if (!parsed) return this.follow(step, otherwise, []);
    const checked = {
      ...doubting(taint, parsed.cleans === undefined ? 1 : 0),
      fields: parsed.path,
      cleaned: taint.cleaned | (parsed.cleans ?? 0),
    };
    this.follow(step, this.analysis.valueOf(module, parsed.data), [], { taint: checked });
  }

  private followShared(step: Step): void {
    const { taint, module } = step;
    const variable = variableAt(taint.origin);
    if (!variable) return;
    const ownsObject =
      isField(variable) && this.followReceiver(step, typeof variable === 'string' ? variable : variable.name);
    const writers = writersOf(variable, module.program);
    if (writers.length === 0 && isField(variable) && !ownsObject) this.endAtUnknown(step);
    // Among several writers, which comes before the read is not known.
    const isSettled = isField(variable)
      ? writers.every(({ kind, modifiers }) => kind === 'file' || modifiers.includes('constructor'))
      : typeof variable === 'object' && (variable.unit.kind === 'function' || variable.definitions.length === 1);
    // Inside a call, a field's writers may have had another object.
    const guesses = step.guesses + (isField(variable) && step.frame ? 2 : isSettled ? 0 : 1);
    const next = {
      taint: { ...doubting(taint, guesses > step.guesses ? 1 : 0), guessed: taint.guessed || !isSettled },
      guesses,
    };
    for (const unit of writers) {
      if (unit === unitOf(taint.origin) && !isField(variable)) continue;
      const { written, variables } = this.analysis.summaryOf({ module, node: unit });
      const value = written.get(variables.slotOf(variable, taint.origin)) ?? CLEAN;
      const isOtherObject = ownsObject && allTaints(value).some(({ kind }) => kind === 'argument');
      if (!isOtherObject) this.follow(step, value, [], next);
    }
  }

  /** A method reads a field of the object that it was called on. True where that object is known. */
  private followReceiver(step: Step, name: string): boolean {
    let { frame } = step;
    if (!frame || !contains(frame.callee.node, step.taint.origin) || frame.callee.module !== step.module) return false;
    const isOwnCall = ({ node }: Site): boolean => !receiverOf(node) || isThis(receiverOf(node));
    while (frame && isOwnCall(frame.call)) frame = frame.caller;
    if (!frame) return false;
    const object = this.analysis.valueOf(frame.call.module, receiverOf(frame.call.node));
    this.follow(step, field(object, name), [frame.call.node], { module: frame.call.module, frame: frame.caller });
    return !object.taints.some(({ kind }) => kind === 'shared') && object !== CLEAN;
  }
}
