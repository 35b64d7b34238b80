import type { Certainty } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { HTML_TAG } from '../frameworks/characters.ts';
import { BUILT_IN, maskOf } from '../frameworks/kinds.ts';
import { subjectOf } from '../frameworks/match.ts';
import { routesIn } from '../frameworks/routes.ts';
import type { Node, Program } from '../languages/program.ts';
import { type Module, type Site, targetsOf } from '../project/index.ts';
import { unitOf } from '../semantic/bindings.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { parametersOf } from '../semantic/functions.ts';
import { importsOf } from '../semantic/names.ts';
import { receiverOf } from '../syntax/nodes.ts';
import { type Analysis, type Frame, enter } from './analysis.ts';
import { DANGERS, SQL, judge } from './dangers.ts';
import { type Sink, familyOf, nodesIn, sinksIn } from './sinks.ts';
import { type Flow, MAX_CALL_DEPTH, trace } from './trace.ts';
import { CLEAN, GAP, type Value, allTaints, flat, isSource, listOf, sideBySide } from './value.ts';
import { verified } from './verify.ts';

/** Untrusted data that reaches a sink. */
export interface Path {
  sink: Sink;
  flow: Flow;
  certainty: Certainty;
}

/** The bounds of the search forward from one function: from data that is known to be untrusted, and from parameters. */
const FROM_SOURCE = { depth: MAX_CALL_DEPTH, files: 24 };
const FROM_PARAMETER = { depth: 4, files: 6 };
const MAX_VISITS = 120;

const WEB_LIBRARY =
  /servlet|springframework\.web|\.ws\.rs|\b(flask|django|fastapi|starlette|tornado|aiohttp|express|koa|gin|AspNetCore)\b/;
const OTHER_CONTENT = /^(application\/(json|octet-stream|pdf)|text\/(plain|csv|event-stream)|image\/(png|jpeg))\b/;

const mentionsServer = memo(
  (program: Program): boolean =>
    /\breq, res|ResponseWriter|\*http\.Request|createServer\(/.test(program.text) ||
    importsOf(program).some(({ module }) => WEB_LIBRARY.test(module)),
);

function valuesAt(analysis: Analysis, { module, kind, inputs }: Sink): Value[] {
  const values = inputs.map((input) => analysis.valueOf(module, input));
  return DANGERS[kind].takesList ? [values.length === 1 ? (values[0] ?? CLEAN) : sideBySide(values, GAP)] : values;
}

/** The function says that its response is not HTML. */
const sendsOtherContent = memo((unit: Node): boolean => {
  const texts = nodesIn(familyOf(unit)).filter((node) => node.kind === 'string' && unitOf(node) === unit);
  return (
    texts.some(({ value = '' }) => OTHER_CONTENT.test(value)) &&
    !texts.some(({ value }) => value?.includes('text/html'))
  );
});

/** A joined path is checked after the join. */
function isCheckedLater(analysis: Analysis, { module, node }: Sink, flow: Flow): boolean {
  const { tested } = analysis.flowOf(module);
  return [flow.origin, node, ...flow.trail].some((passed) => ((tested.get(passed) ?? 0) & maskOf('path')) !== 0);
}

/** The address of the page itself, and no part of it that names another. */
function isOwnAddress({ origin, direct, trail }: Flow): boolean {
  const isTakenApart = trail.some(({ name = '' }) => /^(search|hash|query|get$)/.test(name));
  return origin.name === 'href' ? !isTakenApart : direct && /^(path|full_?path|get_full_path)$/.test(origin.name ?? '');
}

function certaintyOf(analysis: Analysis, sink: Sink, flow: Flow): Certainty | undefined {
  const { module, node, kind, guess, needsEvidence } = sink;
  const word = subjectOf(node)?.name ?? '';
  // Where a template's default is to print raw text, only certain sources are worth telling.
  if (node.op === 'default' && flow.kind !== 'request') return undefined;
  if (kind === 'redirect' && isOwnAddress(flow)) return undefined;
  // A whole response from the page's own server is markup that the server made.
  if (
    flow.kind === 'stored' &&
    flow.fields.length === 0 &&
    /^(get|post|done|then|responseText)$/.test(flow.origin.name ?? '')
  )
    return undefined;
  if (kind === 'join' && isCheckedLater(analysis, sink, flow)) return undefined;
  if (kind === 'html' && node.kind === 'call' && /^(send|end|write|print\w*|echo)$/i.test(word)) {
    // A whole body or query is an object, which is sent as JSON.
    const isObject = flow.direct && flow.fields.length === 0 && /^(body|query|params)$/.test(flow.origin.name ?? '');
    if (isObject || sendsOtherContent(unitOf(node))) return undefined;
  }
  return judge(kind, {
    flow,
    guess,
    needsEvidence,
    get servesRequests() {
      return mentionsServer(module.program) || routesIn(module).length > 0;
    },
    name: flow.fields.findLast((name) => /^[a-z_$]/i.test(name)) ?? flow.origin.name ?? '',
    lead: flow.lead ?? '',
    text: flow.text ?? flow.lead ?? '',
    sink: word,
  });
}

/** Spares the search for callers where a common name, such as `get`, is given nothing that looks dangerous. */
function lacksEvidence({ kind, needsEvidence, node }: Sink, value: Value): boolean {
  const { text = '', taints } = flat(value);
  if (!needsEvidence || (kind === 'sql' && /^(query|execute)/i.test(node.name ?? ''))) return false;
  const shows = kind === 'html' || kind === 'markup' ? HTML_TAG : kind === 'sql' ? SQL : undefined;
  return !!shows && !shows.test(text) && !taints.some(({ lead = '' }) => shows.test(lead));
}

function pathsOf(analysis: Analysis, sink: Sink, frame: Frame | undefined): Path[] {
  const mask = maskOf(sink.kind);
  return valuesAt(analysis, sink).flatMap((value) => {
    const stopsAtParameters = !frame && lacksEvidence(sink, value);
    const options = { mask, stopsAtParameters, readsObjects: DANGERS[sink.kind].readsObjects };
    return trace(analysis, value, sink.module, frame, options).flatMap((found) => {
      const flow = certaintyOf(analysis, sink, found) && verified(analysis, found, mask);
      const certainty = flow && certaintyOf(analysis, sink, flow);
      return flow && certainty ? { sink, flow, certainty } : [];
    });
  });
}

const knownPaths = memo<Sink, { paths?: Path[] }>(() => ({}));

/** Every path that ends in this sink. */
export function pathsInto(analysis: Analysis, sink: Sink): Path[] {
  return (knownPaths(sink).paths ??= pathsOf(analysis, sink, undefined));
}

/** Follows the data that one function passes on, into the functions that it calls. */
class Descent {
  /** The sinks below, each with the calls that lead to it. */
  readonly reached: [Sink, Frame][] = [];
  private readonly files = new Set<Module>();
  private visits = 0;

  constructor(
    private readonly analysis: Analysis,
    private readonly bounds: typeof FROM_SOURCE,
  ) {}

  /** `carries` tells which values are worth following. */
  into(call: Site, carries: (value: Value) => boolean, caller?: Frame): void {
    const { analysis } = this;
    const object = analysis.valueOf(call.module, receiverOf(call.node));
    const given = argumentsOf(call.node).map((argument) => analysis.valueOf(call.module, argument));
    if (!analysis.flowOf(call.module).deferred.has(call.node) || ![object, ...given].some(carries)) return;
    if ((caller?.depth ?? 0) >= this.bounds.depth || this.files.size > this.bounds.files) return;
    for (const callee of targetsOf(call.module, call.node).items) {
      if (++this.visits > MAX_VISITS || isWithin(caller, callee.node)) return;
      this.files.add(callee.module);
      const frame = enter(call, callee, caller);
      const live = parametersOf(callee.node).filter((parameter) => carries(analysis.argumentOf(frame, parameter)));
      const inner = (value: Value): boolean => this.dependsOn(callee.module, value, live, carries(object));
      const family = { module: callee.module, node: familyOf(callee.node) };
      const isInside = ({ start, end }: Node): boolean => callee.node.start <= start && end <= callee.node.end;
      for (const sink of sinksIn(analysis, family))
        if (isInside(sink.node) && valuesAt(analysis, sink).some(inner)) this.reached.push([sink, frame]);
      for (const node of nodesIn(family.node))
        if (node.kind === 'call' && isInside(node)) this.into({ module: callee.module, node }, inner, frame);
    }
  }

  private dependsOn(
    module: Module,
    value: Value,
    parameters: Node[],
    onObject: boolean,
    seen = new Set<Node>(),
  ): boolean {
    return allTaints(value).some(({ kind, origin, cleaned }) => {
      if ((cleaned & BUILT_IN) === BUILT_IN) return false;
      if (kind !== 'result') return kind === 'shared' ? onObject : parameters.includes(origin);
      if (seen.has(origin)) return false;
      seen.add(origin);
      const inputs = [receiverOf(origin), ...argumentsOf(origin)].map((node) => this.analysis.valueOf(module, node));
      return this.dependsOn(module, listOf(inputs), parameters, onObject, seen);
    });
  }
}

function isWithin(frame: Frame | undefined, definition: Node): boolean {
  return !!frame && (frame.callee.node === definition || isWithin(frame.caller, definition));
}

const knownDescents = memo<Analysis, WeakMap<Node, [Sink, Frame][]>>(() => new WeakMap());

function sinksBelow(analysis: Analysis, { module, node: family }: Site): [Sink, Frame][] {
  const [fromSource, fromParameter] = [new Descent(analysis, FROM_SOURCE), new Descent(analysis, FROM_PARAMETER)];
  const origins = memo((value: Value) =>
    trace(analysis, value, module, undefined, { mask: 0, readsObjects: true, stopsAtParameters: true }).filter(
      ({ doubt, cleaned }) => doubt < 2 && !(cleaned & maskOf('code') && cleaned & maskOf('shell')),
    ),
  );
  const hasData = (value: Value): boolean => allTaints(value).length > 0;
  const isUntrusted = (value: Value): boolean =>
    hasData(value) && (allTaints(value).some(isSource) || origins(value).some(({ kind }) => kind !== 'parameter'));
  // A handler's `req` is no source itself, but the function that gets it may read one.
  const isPassedOn = (value: Value): boolean =>
    allTaints(value).some(({ kind }) => kind === 'argument') || (hasData(value) && origins(value).length > 0);
  for (const node of nodesIn(family).filter(({ kind }) => kind === 'call')) {
    const given = [receiverOf(node), ...argumentsOf(node)].map((operand) => analysis.valueOf(module, operand));
    const isOpen = analysis.flowOf(module).deferred.has(node) && given.some(hasData);
    if (!isOpen || targetsOf(module, node).items.length === 0) continue;
    if (given.some(isUntrusted)) fromSource.into({ module, node }, (value) => isUntrusted(value) || isPassedOn(value));
    else fromParameter.into({ module, node }, isPassedOn);
  }
  return [...fromSource.reached, ...fromParameter.reached];
}

/** Every path that ends in a function, or that leaves it through a call. */
export function pathsThrough(analysis: Analysis, family: Site, wanted: (sink: Sink) => boolean): Path[] {
  const known = knownDescents(analysis);
  const below = known.get(family.node) ?? sinksBelow(analysis, family);
  known.set(family.node, below);
  return [
    ...sinksIn(analysis, family)
      .filter(wanted)
      .flatMap((sink) => pathsInto(analysis, sink)),
    ...below.filter(([sink]) => wanted(sink)).flatMap(([sink, frame]) => pathsOf(analysis, sink, frame)),
  ];
}
