import { declaredAt } from '../frameworks/declarations.ts';
import type { Mask } from '../frameworks/kinds.ts';
import { handlerModel } from '../frameworks/names.ts';
import { routesTo } from '../frameworks/routes.ts';
import { checkedByRules } from '../frameworks/rule-lists.ts';
import { checkedByRoute } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { type Site, argumentsFor, targetsOf } from '../project/index.ts';
import { parameterOf, unitOf } from '../semantic/bindings.ts';
import { originOf } from '../semantic/definitions.ts';
import { rootOf } from '../semantic/expressions.ts';
import { child, contains, find } from '../syntax/nodes.ts';
import type { Analysis } from './analysis.ts';
import { isPublic, realCallersOf } from './callers.ts';
import { withChecks } from './state.ts';
import type { Flow } from './trace.ts';
import { type PendingCheck, UNCHECKED } from './value.ts';

interface Verdict {
  cleaned: Mask;
  doubted: Mask;
}

const MAX_CHECK_DEPTH = 3;

/** It looks at the data in a way that the analysis cannot judge: character by character, or through unknown code. */
function hasOwnLogic(analysis: Analysis, { module, node }: Site): boolean {
  const { deferred } = analysis.flowOf(module);
  const decides = find(node, ({ kind }) => /^(if|throw|return)$/.test(kind)) ?? child(node, 'body')?.kind !== 'block';
  const isUnknown = (it: Node): boolean =>
    deferred.has(it) && it.parent?.kind !== 'throw' && it.parent?.kind !== 'block';
  return (
    !!decides &&
    !!find(node, (it) => /^(switch|index|loop)$/.test(it.kind) || /^char/i.test(it.name ?? '') || isUnknown(it))
  );
}

function verdictOfTarget(analysis: Analysis, check: PendingCheck, call: Site, target: Site, depth: number): Verdict {
  const [parameter] =
    [...argumentsFor(call, target)].find(([, given]) => given.some((it) => contains(it, check.argument))) ?? [];
  const { checks } = analysis.summaryOf(target);
  const known = checks[`${check.outcome}`];
  const data = { ...UNCHECKED, key: `argument@${parameter?.start}`, fields: check.fields };
  const found = known && parameter ? withChecks(data, known) : data;
  const inner = verdictOf(analysis, found.pending, depth + 1);
  const cleaned = found.cleaned | inner.cleaned;
  // A check that is understood is taken for what it is, whatever the function is called.
  const isUnderstood = !hasOwnLogic(analysis, target);
  const testsSomewhere = check.guess & ((parameter && analysis.flowOf(target.module).tested.get(parameter)) ?? 0);
  return { cleaned, doubted: found.doubted | inner.doubted | testsSomewhere | (isUnderstood ? 0 : check.guess) };
}

/** What the functions that were given the data have made sure of. */
export function verdictOf(analysis: Analysis, pending: readonly PendingCheck[], depth = 0): Verdict {
  const verdict = { cleaned: 0, doubted: 0 };
  for (const check of pending) {
    const call = analysis.siteOf(check.call);
    const targets = depth < MAX_CHECK_DEPTH ? targetsOf(call.module, call.node).items : [];
    const each = targets.map((target) => verdictOfTarget(analysis, check, call, target, depth));
    if (each.length === 0) verdict.doubted |= check.guess;
    else {
      verdict.cleaned |= each.reduce((mask, it) => mask & it.cleaned, ~0);
      verdict.doubted |= each.reduce((mask, it) => mask & (it.cleaned | it.doubted), ~0);
    }
  }
  return verdict;
}

/** Only the parameter's name made it a source, and every caller passes an object of its own making. */
function isContradicted(analysis: Analysis, { origin, doubt }: Flow): boolean {
  const parameter = doubt > 0 && origin.kind !== 'parameter' ? parameterOf(rootOf(origin)) : undefined;
  if (!parameter?.parent) return false;
  const callee = analysis.siteOf(parameter.parent);
  const { items, complete } = realCallersOf(callee);
  const isOwn = (call: Site): boolean =>
    !!argumentsFor(call, callee)
      .get(parameter)
      ?.every((it) => originOf(it).kind === 'map');
  return (complete || !isPublic(callee.node)) && items.length > 0 && items.every(isOwn);
}

/** What the middleware of every route to the handler has made sure of. */
function verdictOfRoutes(analysis: Analysis, { kind, origin, property, fields }: Flow): Verdict {
  let handler = origin.kind === 'parameter' ? origin.parent : unitOf(origin);
  while (handler?.parent && !handlerModel(handler)) handler = unitOf(handler);
  const isRead = kind === 'request' && origin.program.language.endsWith('script') && handler?.kind === 'function';
  const routes = isRead && handler ? routesTo(analysis.siteOf(handler)) : [];
  const each = routes.map((route) => checkedByRoute(route, [property ?? origin.name ?? '', ...fields]));
  if (each.length === 0) return UNCHECKED;
  return {
    cleaned: each.reduce((mask, it) => mask & it.cleans, ~0),
    doubted: each.reduce((mask, it) => mask & (it.cleans | it.probably), ~0),
  };
}

/**
 * Weighs what needs other files, and so is left until a path is whole: the types that the data was declared with, the
 * functions that checked it, and its route's middleware. Undefined where these make it safe for the sinks in `mask`.
 */
export function verified(analysis: Analysis, flow: Flow, mask: Mask): Flow | undefined {
  const passed = [flow.origin, ...flow.trail].filter(({ kind }) => /^(parameter|member|assign|call)$/.test(kind));
  let { doubt } = flow;
  let isText = false;
  for (const node of passed) {
    const declared = declaredAt(analysis.siteOf(node));
    if (declared.cleans & mask || (flow.kind === 'parameter' && declared.claims & mask)) return undefined;
    const isRead = node === flow.origin || node.kind === 'member' || node.kind === 'call';
    isText ||= isRead && declared.isText;
    if (flow.typed && isRead && declared.claims & mask) doubt = 2;
  }
  // A class of the project's own may be an enumeration, or hold only numbers.
  if (flow.typed && !isText) doubt = doubt === 0 ? 1 : 2;

  if (flow.kind === 'request' && checkedByRules(analysis.siteOf(flow.origin), flow.fields) & mask) return undefined;
  const [checked, routed] = [verdictOf(analysis, flow.pending), verdictOfRoutes(analysis, flow)];
  if ((checked.cleaned | routed.cleaned) & mask || isContradicted(analysis, flow)) return undefined;
  return { ...flow, doubt, doubted: flow.doubted | checked.doubted | routed.doubted };
}
