import type { Node } from '../languages/program.ts';
import type { Site } from '../project/index.ts';
import { calleeOf, parametersOf } from '../semantic/functions.ts';
import { functionName } from '../syntax/nodes.ts';
import { type Analysis, baseAnalysisOf } from './analysis.ts';
import { callersWithin } from './callers.ts';
import { type Edits, editedBefore, editedIn, lostLine } from './edits.ts';
import { familyOf, nodesIn } from './families.ts';
import { mayHoldInput, mayReadSource } from './inputs.ts';
import { outlinesOf } from './outlines.ts';
import { withChecks } from './state.ts';
import { trace } from './trace.ts';
import { type Checked, UNCHECKED, allTaints } from './value.ts';
import { verdictOf } from './verify.ts';

/** The callers of a longer function are not searched when it changes. */
const MAX_SANITISER_LINES = 80;

/** What a function does to keep its callers safe: for each parameter, what it checks and what its result is safe for. */
function protectionOf(analysis: Analysis, site: Site, mayRead: (call: Site) => boolean): (number | undefined)[] {
  const { result, checks } = analysis.summaryOf(site);
  const options = { mask: 0, readsObjects: true, stopsAtParameters: true, depth: 2, steps: 120, mayRead };
  const flows = trace(analysis, result, site.module, undefined, options);
  const safeAfter = ({ cleaned, doubted, pending }: Checked): number => {
    const read = pending.filter(({ call }) => mayRead(analysis.siteOf(call)));
    const checked = verdictOf(analysis, read);
    return cleaned | doubted | checked.cleaned | checked.doubted;
  };
  const safeFor = (picked: typeof flows): number =>
    picked.reduce((mask, flow) => (flow.doubt === 2 ? mask : mask & safeAfter(flow)), ~0);
  const parameters = parametersOf(site.node).filter(mayHoldInput);
  // A result that is made of other data says nothing of a parameter. One that is always a constant replaces it.
  const isConstant = allTaints(result).length === 0 && result.text !== undefined;
  const resultFor = (parameter: Node): number | undefined => {
    const own = flows.filter(({ origin }) => origin === parameter);
    return own.length > 0 || isConstant ? safeFor(own) : undefined;
  };
  const byParameter = parameters.flatMap((parameter) => [
    resultFor(parameter),
    ...[checks.returns, checks.true, checks.false].map((known) =>
      safeAfter(withChecks({ ...UNCHECKED, key: `argument@${parameter.start}`, fields: [] }, known ?? new Map())),
    ),
  ]);
  return [safeFor(flows.filter(({ kind }) => kind !== 'parameter' && kind !== 'stored')), ...byParameter];
}

/** Whether a function keeps less from its callers than it did. */
function isWeakened(head: Analysis, base: Analysis, site: Site, old: Site): boolean {
  if (outlinesOf(head).ofFunction(site.node) === outlinesOf(base).ofFunction(old.node)) return false;
  const [now, then] = [site, old].map(({ node }) => new Set(nodesIn(node).map(({ name }) => name)));
  // A function in another file that both sides call does the same for both.
  const mayRead = ({ module, node }: Site): boolean =>
    (module !== site.module && module !== old.module) ||
    !!calleeOf(node) ||
    now?.has(node.name) !== then?.has(node.name);
  const kept = protectionOf(head, site, mayRead);
  return protectionOf(base, old, mayRead).some((mask = 0, at) => (mask & ~(kept[at] ?? ~0)) !== 0);
}

/** The calls, in any file, of a sanitiser or a check which the change has weakened. */
export function weakenedCalls(head: Analysis, edits: Edits): Site[] {
  const { home: module } = head;
  const mayProtect = (node: Node): boolean =>
    node.kind === 'function' &&
    node.endLine - node.line <= MAX_SANITISER_LINES &&
    // Only a function that lost a line can have lost a check.
    lostLine(node, edits) &&
    (parametersOf(node).some(mayHoldInput) || mayReadSource(head, { module, node }));
  const weakened = editedIn(module).flatMap((node): Site[] => {
    const name = mayProtect(node) && functionName(node);
    const old = name && editedBefore(module).find((it) => it.kind === 'function' && functionName(it) === name);
    if (!old) return [];
    const base = baseAnalysisOf(head);
    return isWeakened(head, base, { module, node }, { module: base.home, node: old }) ? [{ module, node }] : [];
  });
  const callersOf = (site: Site): Site[] => callersWithin(head.budget, site)?.items ?? [];
  const calls = weakened.flatMap(callersOf);
  // One more step, for a wrapper around the sanitiser.
  const wrappers = calls.filter(({ node }) => node.parent?.kind === 'return' || node.role === 'body');
  return [...calls, ...wrappers.flatMap(({ module, node }) => callersOf({ module, node: familyOf(node) }))];
}
