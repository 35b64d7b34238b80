import type { Certainty } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { HTML_TAG } from '../frameworks/characters.ts';
import { type SinkKind, maskOf } from '../frameworks/kinds.ts';
import { subjectOf } from '../frameworks/match.ts';
import { routesIn } from '../frameworks/routes.ts';
import type { Node, Program } from '../languages/program.ts';
import type { Site } from '../project/index.ts';
import { unitOf } from '../semantic/bindings.ts';
import { methodCalledOn } from '../semantic/expressions.ts';
import { importsOf } from '../semantic/names.ts';
import { child } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { SHELL_COMMAND, isOwnAddress } from './arrival.ts';
import { DANGERS, MAY_RUN_TEXT, SQL, continuesPage, judge } from './dangers.ts';
import { type Reached, sinksBelow } from './descent.ts';
import { familyOf, inputsAt, nodesIn } from './families.ts';
import { isBesideSource, isProduct, mayPassInput } from './inputs.ts';
import { type Matters, SQL_WORD, type Sink, sinksIn } from './sinks.ts';
import { isList } from './text.ts';
import { type Flow, trace } from './trace.ts';
import { CLEAN, GAP, type Value, allTaints, sideBySide } from './value.ts';
import { verified } from './verify.ts';

/** Untrusted data that reaches a sink. */
export interface Path {
  sink: Sink;
  flow: Flow;
  certainty: Certainty;
}

const WEB_LIBRARY =
  /servlet|springframework\.web|\.ws\.rs|\b(flask|django|fastapi|starlette|tornado|aiohttp|express|koa|gin|AspNetCore)\b/;
const OTHER_CONTENT =
  /^(Content-Type: ?)?(application\/(json|javascript|octet-stream|pdf)|text\/(plain|csv|javascript|event-stream)|image\/(png|jpeg))\b/;

const mentionsServer = memo(
  (program: Program): boolean =>
    /\breq, res|\bres(ponse)?\.writeHead\(|\bresponse\.end\(|ResponseWriter|\*http\.Request|createServer\(/.test(
      program.text,
    ) || importsOf(program).some(({ module }) => WEB_LIBRARY.test(module)),
);

function valuesAt(analysis: Analysis, { module, kind, inputs }: Sink): Value[] {
  const values = inputs.map((input) => analysis.valueOf(module, input));
  // What a helper takes after a whole list is its own settings.
  if (kind === 'arguments' && values[0] && isList(values[0])) return values.slice(0, 1);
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

/** A variable's name made it a message from another window, but its function listens for another kind of event. */
function isOtherEvent({ kind, origin, doubt }: Flow): boolean {
  const listener = unitOf(origin);
  const event = listener.role === 'argument' ? child(listener.parent, 'argument') : undefined;
  return (
    kind === 'page' &&
    doubt > 0 &&
    origin.name === 'data' &&
    event?.kind === 'string' &&
    !/message/.test(event.value ?? '')
  );
}

function certaintyOf(analysis: Analysis, sink: Sink, flow: Flow): Certainty | undefined {
  const { module, node, kind, guess, needsEvidence } = sink;
  const word = subjectOf(node)?.name ?? '';
  // Where a template's default is to print raw text, only certain sources are worth telling.
  if (node.op === 'default' && flow.kind !== 'request') return undefined;
  if ((kind === 'redirect' && isOwnAddress(flow)) || isOtherEvent(flow)) return undefined;
  // A whole response from the page's own server is markup that the server made.
  if (flow.kind === 'stored' && flow.fields.length === 0 && /^(get|post)$/.test(flow.origin.name ?? ''))
    return undefined;
  if (kind === 'html' && /^(unescape|striptags)$/.test(methodCalledOn(node)?.name ?? '')) return undefined;
  if (kind === 'join' && isCheckedLater(analysis, sink, flow)) return undefined;
  if (
    kind === 'html' &&
    node.kind === 'call' &&
    /^(send|end|write|append|print\w*|echo|exit|die|\w*response)$/i.test(word)
  ) {
    // A whole body or query is an object, which is sent as JSON.
    const isObject = flow.direct && flow.fields.length === 0 && /^(body|query|params)$/.test(flow.origin.name ?? '');
    if (isObject || sendsOtherContent(unitOf(node))) return undefined;
  }
  return judge(kind, {
    flow,
    module,
    guess,
    needsEvidence,
    get servesRequests() {
      return mentionsServer(module.program) || routesIn(module).length > 0;
    },
    name: flow.fields.findLast((name) => /^[a-z_$]/i.test(name)) ?? flow.origin.name ?? '',
    lead: flow.lead ?? '',
    text: flow.text ?? flow.lead ?? '',
    sink: word,
    node,
  });
}

const GIT_WORD = /\b(git|clone|ls-remote|fetch|pull|push|checkout|archive)\b/;
const EVIDENCE: Partial<Record<SinkKind, RegExp>> = {
  html: HTML_TAG,
  markup: HTML_TAG,
  sql: SQL,
  statement: SQL_WORD,
  command: SHELL_COMMAND,
  arguments: GIT_WORD,
};

/** Spares the search for callers where a common name, such as `get`, is given nothing that looks dangerous. */
function lacksEvidence({ kind, needsEvidence, node }: Sink, text: string): boolean {
  if (!needsEvidence || (kind === 'sql' && /^(query|execute)/i.test(node.name ?? ''))) return false;
  if (kind === 'code' && MAY_RUN_TEXT.test(node.name ?? '')) return !text.includes('(');
  if (kind === 'html' && continuesPage(node)) return false;
  const shows = EVIDENCE[kind];
  return !!shows && !shows.test(text);
}

/** A sink, and for one in a called function, the way there. */
export type Target = Pick<Reached, 'sink'> & Partial<Reached>;

function pathsOf(analysis: Analysis, { sink, frame, isPassed }: Target): Path[] {
  const mask = maskOf(sink.kind);
  const { readsObjects, runsAnything, fromUnknown } = DANGERS[sink.kind];
  const dropsDoubtful = !analysis.setup.keepsSuspicions && !runsAnything;
  return valuesAt(analysis, sink).flatMap((value) => {
    const stopsAtParameters = (text: string): boolean => lacksEvidence(sink, text);
    const options = {
      mask,
      stopsAtParameters,
      readsObjects,
      dropsDoubtful,
      startsAt: isPassed,
      endsAtUnknown: !frame && !!fromUnknown,
    };
    return trace(analysis, value, sink.module, frame, options).flatMap((found) => {
      const flow = certaintyOf(analysis, sink, found) && verified(analysis, found, mask);
      const certainty = flow && certaintyOf(analysis, sink, flow);
      return flow && certainty ? { sink, flow, certainty } : [];
    });
  });
}

const knownPaths = memo<object, { paths?: Path[] }>(() => ({}));

export function pathsTo(analysis: Analysis, target: Target): Path[] {
  return (knownPaths(target.frame ? target : target.sink).paths ??= pathsOf(analysis, target));
}

/** Every path that ends in this sink. */
export function pathsInto(analysis: Analysis, sink: Sink): Path[] {
  return pathsTo(analysis, { sink });
}

/** Picks nodes in two stages, since the exact test may have to analyse the base. */
export interface Selection {
  mayMatter: Matters;
  matters: Matters;
}

export const EVERYTHING: Selection = { mayMatter: () => true, matters: () => true };

/** The sinks in a function, and those that its calls lead to. */
export function targetsFrom(analysis: Analysis, family: Site, { mayMatter, matters } = EVERYTHING): Target[] {
  const { module } = family;
  const holdsData = (node: Node): boolean =>
    inputsAt(node).some((input) => allTaints(analysis.valueOf(module, input)).length > 0);
  // A test's own callbacks get nothing from outside.
  const mayBeReached = (node: Node): boolean =>
    isProduct(module) || unitOf(node).role !== 'argument' || isBesideSource(analysis, { module, node });
  const isOpened = (node: Node): boolean => mayMatter(node) && mayBeReached(node) && holdsData(node) && matters(node);
  const calls = nodesIn(family.node).filter(
    (node) => node.kind === 'call' && mayPassInput(analysis, { module, node }) && mayMatter(node),
  );
  return [
    ...sinksIn(analysis, family, isOpened).map((sink) => ({
      sink,
    })),
    ...calls.flatMap((node) => sinksBelow(analysis, { module, node }, () => matters(node))),
  ];
}
