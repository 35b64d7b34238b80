import { context } from '@actions/github';
import type { Target } from '../change/target.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import type { GitHubApi } from '../github/api.ts';
import { findMergeBase } from '../github/commits.ts';
import { statusOf } from '../github/retry.ts';
import { type RunEvent, defaultBranch, runsOnDefaultBranch } from './event.ts';
import type { Inputs } from './inputs.ts';
import { log } from './log.ts';

type Range = Extract<Target, { kind: 'range' }>;

/** What to review, and the commit whose policy applies, unless that is the range's base. */
export async function chooseTarget(
  api: GitHubApi,
  event: RunEvent,
  inputs: Inputs,
): Promise<{ target: Target; policyAt?: string }> {
  const head = inputs.head ?? event.head;
  const audit: Target = { kind: 'all', head };
  const named: Range | undefined = inputs.base ? { kind: 'range', base: inputs.base, head } : undefined;

  if (event.kind === 'pull') {
    // Whatever the inputs say, a pull request does not bring its own policy.
    const range = await pullRange(api, event);
    const target = inputs.audit ? audit : (named ?? (inputs.head ? { ...range, head, mergeBase: undefined } : range));
    return { target, policyAt: target === range ? undefined : range.base };
  }
  const range = inputs.audit ? undefined : (named ?? (await eventRange(api, event, head, inputs)));
  return range ? { target: range } : { target: audit, policyAt: head };
}

async function pullRange(api: GitHubApi, { base, head, pull }: Extract<RunEvent, { kind: 'pull' }>): Promise<Range> {
  // The event's base can lag behind the branch, so it serves only when the branch cannot.
  const fallback: Range = { kind: 'range', base, head };
  try {
    const { tip, mergeBase } = await findMergeBase(api, pull.targetBranch, head);
    const alreadyMerged = mergeBase === head;
    return alreadyMerged ? fallback : { kind: 'range', base: tip, head, mergeBase };
  } catch (error) {
    logFallback(error);
    return fallback;
  }
}

/** Undefined when there is nothing to compare with, so that every file is new. */
async function eventRange(api: GitHubApi, event: RunEvent, head: string, inputs: Inputs): Promise<Range | undefined> {
  if (event.kind === 'other') {
    if (inputs.audit === undefined && ['workflow_dispatch', 'schedule'].includes(context.eventName)) return undefined;
    throw new UsageError(`A ${context.eventName} event has no change to review.`, 'Set `base`, or `audit: true`.');
  }
  if (event.base && !(event.kind === 'push' && event.forced)) {
    return { kind: 'range', base: event.base, head, mergeBase: inputs.head ? undefined : event.base };
  }
  // The default branch compared with itself would always look clean.
  const onDefault = runsOnDefaultBranch();
  const base = onDefault ? event.base : defaultBranch();
  if (!base) return undefined;
  const fallback: Range = { kind: 'range', base: onDefault ? base : `origin/${base}`, head };
  if (inputs.head) return fallback;
  try {
    const { tip, mergeBase } = await findMergeBase(api, base, head);
    return { kind: 'range', base: onDefault ? mergeBase : tip, head, mergeBase };
  } catch (error) {
    if (statusOf(error) === 404) return undefined;
    logFallback(error);
    return fallback;
  }
}

function logFallback(error: unknown): void {
  log(`GitHub did not give the merge base (${messageOf(error)}), so git looks for it.`);
}
