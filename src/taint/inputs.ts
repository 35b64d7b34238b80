import { readsLikeTest, roleOf as roleOfPath } from '../change/role.ts';
import type { ChangedFile } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import { roleOf } from '../frameworks/handlers.ts';
import { NUMBER } from '../frameworks/kinds.ts';
import { matchesAt, parameterSource, sourceAlong } from '../frameworks/match.ts';
import type { Models } from '../frameworks/models.ts';
import { handlerModel, namesOf } from '../frameworks/names.ts';
import type { Node } from '../languages/program.ts';
import { cached } from '../project/cache.ts';
import type { Module, Site } from '../project/index.ts';
import { wordPattern } from '../project/search.ts';
import { unitOf } from '../semantic/bindings.ts';
import { argumentsOf, isLiteral } from '../semantic/expressions.ts';
import { calleeOf, parametersOf } from '../semantic/functions.ts';
import { writesOf } from '../semantic/patterns.ts';
import { child, children, excerpt, find, functionName, receiverOf } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { changedFile, removedTextOf } from './edits.ts';
import { familyOf, inputsAt, nodesIn } from './families.ts';
import { remember } from './remember.ts';
import { trace } from './trace.ts';
import { type Taint, allTaints, identity, isSource } from './value.ts';

// Tells from cheap facts which data is worth following into other files.

/** `untrusted` comes from a source. `chosen` is what a caller passes, and may come from one. */
export type Provenance = 'untrusted' | 'chosen' | undefined;

/** How far an argument is followed back, to see whether it is untrusted. */
const TO_SOURCE = { depth: 3, steps: 120 };
/** A function in another file with such a name may read a source, though it is given none. */
const READS_INPUT = /req(?!uire)|param|query|input|header|cookie|form(?!at)|body|post|url|hash/i;
/** A type that can hold text, or is named like an object that a request is parsed into. */
const HOLDS_INPUT =
  /\b(string|str|char|byte|any|unknown|object|dynamic|map|dict|record|array|list|mixed|path|ur[il])\b|(req|request|context|dto|form|input|params|parameters|query|filter|criteria|command|payload|body|data|model|file)\b/i;
const REQUEST_NAME = /^\$?(req|request)$/;

export function isLive({ doubt, cleaned }: Taint): boolean {
  return doubt < 2 && (cleaned & NUMBER) !== NUMBER;
}

/** False for tests, samples and other people's code, where only what is proved is reported. */
export const isProduct = memo(({ path, source }: Module): boolean => {
  const role = roleOfPath(path, source.text);
  return role === 'source' || role === 'generated';
});

export const isTest = memo(
  ({ path, source: { text } }: Module): boolean => roleOfPath(path, text) === 'test' && readsLikeTest(text),
);

function readsByName(call: Node): boolean {
  return argumentsOf(call).slice(0, 1).every(isLiteral) && READS_INPUT.test(`${receiverOf(call)?.name} ${call.name}`);
}

function maySupplyInput(node: Node, models: Models): boolean {
  if (node.kind === 'parameter')
    return REQUEST_NAME.test(node.name ?? '') || !!handlerModel(node.parent) || !!parameterSource(node);
  if (node.kind === 'assign') {
    const picks = writesOf(node).filter(({ path }) => path.length > 0);
    return picks.some(({ value, path }) => sourceAlong(namesOf(value), path.map(String), node, models));
  }
  // A function that is imported under another name is known only once that is resolved.
  const isUnnamed = node.kind === 'index' || (node.kind === 'call' && !receiverOf(node));
  const isCandidate = isUnnamed || models.table('sources').mayMatch(node.name ?? '');
  return isCandidate && matchesAt('sources', node, models).length > 0;
}

const READS = new Set(['parameter', 'assign', 'call', 'index', 'member', 'name']);

/** Leaves out the functions inside it. */
const unitSupplies = memo((models: Models) =>
  memo((unit: Node): boolean => {
    const supplies = (node: Node): boolean =>
      node.kind !== 'function' &&
      ((READS.has(node.kind) && maySupplyInput(node, models)) || node.children.some(supplies));
    return unit.children.some(supplies);
  }),
);

const codeSupplies = memo((models: Models) =>
  memo(
    (code: Node): boolean =>
      !!find(code, (node) => (node === code || node.kind === 'function') && unitSupplies(models)(node)),
  ),
);

/** False where a function or a file surely reads no source. It needs no summary. */
export function mayReadSource(analysis: Analysis, { module, node }: Site): boolean {
  return codeSupplies(analysis.modelsOf(module))(node);
}

/** The same for the functions around a node, without the others inside them. */
export function isBesideSource(analysis: Analysis, { module, node }: Site): boolean {
  const unit = unitOf(node);
  return (
    unitSupplies(analysis.modelsOf(module))(unit) ||
    (unit.kind === 'function' && isBesideSource(analysis, { module, node: unit }))
  );
}

const callsReader = memo((family: Node): boolean =>
  nodesIn(family).some((it) => it.kind === 'call' && readsByName(it)),
);

const hasChosenParameter = memo((module: Module) =>
  cached((family: Node): boolean => {
    const isOwn = (node: Node): boolean => node.parent?.role !== 'argument' && familyOf(node) === family;
    return !!find(family, (node) => node.kind === 'parameter' && isOwn(node) && isChosen({ module, node }));
  }),
);

/** False where the code around a call can hold no data that is worth following. It needs no summary. */
export function mayPassInput(analysis: Analysis, { module, node }: Site): boolean {
  // Every test calls the product, with requests that it made itself.
  if (isTest(module) && !calleeOf(node)) return false;
  if (!isProduct(module)) return isBesideSource(analysis, { module, node });
  const family = familyOf(node);
  return (
    hasChosenParameter(module)(family) ||
    callsReader(family) ||
    mayReadSource(analysis, { module, node: module.program.root })
  );
}

function isChosen(parameter: Site): boolean {
  return mayHoldInput(parameter.node) && !isGivenToNewFunction(parameter);
}

export function mayHoldInput(parameter: Node): boolean {
  const type = child(parameter, 'type');
  return !type || HOLDS_INPUT.test(excerpt(type.program, type, 200));
}

const removedWords = memo(
  (files: readonly ChangedFile[]) => new Set(files.flatMap((file) => removedTextOf(file).match(/\w+/g) ?? [])),
);

const isNewFunction = memo((module: Module) =>
  cached((definition: Node): boolean => {
    const [file, name] = [changedFile(module), functionName(definition)];
    if (!file || !name || definition.role === 'argument') return false;
    // A route in another file may call it without a call that can be seen.
    if (parametersOf(definition).some((it) => REQUEST_NAME.test(it.name ?? ''))) return false;
    // Old calls reach an override, and a function that has moved.
    const marks = [...definition.modifiers, ...children(definition, 'annotation').map((it) => it.name ?? '')];
    if (marks.some((mark) => /^override$/i.test(mark)) || removedWords(module.project.change?.files ?? []).has(name))
      return false;
    return !file.before || !wordPattern(name).test(file.before);
  }),
);

/** It is a parameter of a function that the change adds. The calls of that are new too, and are followed from there. */
export function isGivenToNewFunction({ module, node }: Site): boolean {
  return node.kind === 'parameter' && !!node.parent && isNewFunction(module)(node.parent);
}

/** Whether the data passes the test, or is the result of a call that was given data which does. */
export function restsOn(
  analysis: Analysis,
  module: Module,
  taint: Taint,
  test: (taint: Taint) => boolean,
  seen = new Set<Node>(),
): boolean {
  if (!isLive(taint)) return false;
  if (taint.kind !== 'result') return test(taint);
  if (seen.has(taint.origin)) return false;
  seen.add(taint.origin);
  return inputsAt(taint.origin).some((input) =>
    allTaints(analysis.valueOf(module, input)).some((it) => restsOn(analysis, module, it, test, seen)),
  );
}

/** A handler's `req` is no source itself, but the function that gets it may read one. */
function isHandlersParameter({ kind, origin }: Taint): boolean {
  return kind === 'argument' && !!roleOf(origin, handlerModel(origin.parent));
}

const callsGivenRequest = memo<Analysis, Map<Node, { holds: boolean }>>(() => new Map());

function isGivenRequest(analysis: Analysis, { module, node }: Site): boolean {
  const calls = callsGivenRequest(analysis);
  const isRequest = (taint: Taint): boolean => isSource(taint) || isHandlersParameter(taint);
  return remember(calls, node, () => {
    const seen = new Set([node]);
    const holds = inputsAt(node).some((input) =>
      allTaints(analysis.valueOf(module, input)).some((it) => restsOn(analysis, module, it, isRequest, seen)),
    );
    // A search that finds nothing answers for every call on its way, so a long chain is walked once.
    if (!holds) for (const call of seen) calls.set(call, { holds });
    return { holds };
  }).holds;
}

function mayGiveSource(analysis: Analysis, call: Site): boolean {
  const { module, node } = call;
  if (calleeOf(node) || !isProduct(module)) return !!calleeOf(node);
  return readsByName(node) || isGivenRequest(analysis, call);
}

function findProvenance(analysis: Analysis, module: Module, taint: Taint): Provenance {
  const mayRead = (call: Site): boolean => call.module !== module || mayGiveSource(analysis, call);
  const options = { mask: 0, readsObjects: true, stopsAtParameters: true, dropsDoubtful: true, mayRead, ...TO_SOURCE };
  const flows = trace(analysis, { taints: [{ ...taint, cleaned: 0 }] }, module, undefined, options).filter(isLive);
  if (flows.some(({ kind }) => kind !== 'parameter')) return 'untrusted';
  return isProduct(module) &&
    (isHandlersParameter(taint) || flows.some(({ origin: node }) => isChosen({ module, node })))
    ? 'chosen'
    : undefined;
}

const known = memo<Analysis, Map<string, { provenance: Provenance }>>(() => new Map());

export function provenanceOf(analysis: Analysis, module: Module, taint: Taint): Provenance {
  const id = `${module.path} ${identity(taint)} ${taint.position} ${taint.doubt}`;
  return remember(known(analysis), id, () => ({ provenance: findProvenance(analysis, module, taint) })).provenance;
}
