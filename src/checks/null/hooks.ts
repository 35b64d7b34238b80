import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { definitionsBy } from '../../semantic/bindings.ts';
import { argumentsOf, holderOf, isCall } from '../../semantic/expressions.ts';
import { codeOf } from '../match.ts';
import { stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { conditionsSince } from './correlation.ts';
import { firstFailure } from './paths.ts';
import { report } from './report.ts';

const HAS_DATA_AT_ONCE = /\b(initial|placeholder|fallback)(Data)?\b|\bsuspense\b/;

/** The part of a React hook's result that is empty in the first render. */
function emptyPartOf(call: Node): string | number | undefined {
  if (isCall(call, /^use(Query|SWR)$/)) return HAS_DATA_AT_ONCE.test(codeOf(call)) ? undefined : 'data';
  return isCall(call, /^useState$/) && argumentsOf(call).every(({ kind }) => kind === 'null') ? 0 : undefined;
}

/** A component uses state or loaded data that its first render does not have yet. */
export function nullFromHook(module: Module, call: Node): Match | undefined {
  const part = emptyPartOf(call);
  // Vue's hooks of the same names give a ref.
  const assign = part === undefined || module.path.endsWith('.vue') ? undefined : holderOf(call)?.parent;
  const { target } = (assign && definitionsBy(assign).find(({ path }) => path.length === 1 && path[0] === part)) ?? {};
  const hasDefault = [target?.parent, target?.parent?.parent].some(
    (outer) => outer?.kind === 'assign' && outer !== assign,
  );
  const failure = assign && target && !hasDefault ? firstFailure({ value: target, from: assign }) : undefined;
  if (!assign || !failure || failure.use.name === 'value' || conditionsSince(assign, failure.value).length > 0)
    return undefined;
  return report(module, failure, {
    reason: `the component first renders, because \`${call.name}\` has not given \`${failure.value.name}\` a value yet`,
    steps: [stepAt({ module, node: call }, module, 'starts with no value')],
    sure: true,
  });
}
