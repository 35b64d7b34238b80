import { resolve } from 'node:path';
import { context } from '@actions/github';
import { OBJECT_ID } from '../change/git.ts';
import { ReviewError, UsageError } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import { FAIL_ON, type FailOn } from '../core/severity.ts';
import type { GitHubApi } from '../github/api.ts';
import { readReport, reportFiles } from '../report/read.ts';
import type { CacheHooks } from '../llm/store.ts';
import { decide } from '../review/gate.ts';
import { mergeReports } from '../review/merge.ts';
import type { Progress } from '../core/progress.ts';
import { review } from '../review/review.ts';
import { type RunEvent, runsOnDefaultBranch } from './event.ts';
import type { Inputs } from './inputs.ts';
import { log } from './log.ts';
import { chooseTarget } from './range.ts';
import { runCommand } from './subprocess.ts';
import { workspace, workspaceFolder } from './workspace.ts';

const PROGRESS_GAP_MS = 10_000;

export async function reviewEvent(api: GitHubApi, event: RunEvent, inputs: Inputs, cache: CacheHooks): Promise<Report> {
  const { target, policyAt } = await chooseTarget(api, event, inputs);
  if (inputs.baseline && target.kind !== 'all') {
    throw new UsageError(
      'The input `baseline` is for audits.',
      'The review of a change already leaves out what is old.',
    );
  }
  const { model: name, endpoint, apiKey, budget, maxTokens, parallel, requireModel: required, shard } = inputs;
  const { root, env } = workspace(inputs.token);
  const warmCache = runsOnDefaultBranch();
  return review({
    folder: root,
    target,
    policy: { path: inputs.policy, from: policyAt ? { commit: policyAt } : undefined },
    failOn: inputs.failOn ?? 'critical',
    model: { name, endpoint, apiKey, budget, maxTokens, parallel, required, cache, warmCache, runCommand },
    // Events such as workflow_run can be pointed at a fork's commit without saying so.
    trustAddedSuppressions: event.kind === 'pull' ? !event.fromFork : context.eventName !== 'workflow_run',
    parallel,
    shard,
    imports: inputs.imports.map((path) => resolve(root, path)),
    baseline: inputs.baseline ? await readReport(resolve(root, inputs.baseline)) : undefined,
    walkthrough: true,
    gitEnv: env,
    onProgress: progressLogger(),
  });
}

/** A log cannot redraw a line, so progress is logged when a stage starts and then at intervals. */
function progressLogger(): (progress: Progress) => void {
  let last = { stage: '', at: 0 };
  return ({ stage, message, done, total }) => {
    if (stage === last.stage && Date.now() - last.at < PROGRESS_GAP_MS) return;
    last = { stage, at: Date.now() };
    log(done && total ? `${message} (${Math.floor((100 * done) / total)}%)` : message);
  };
}

/** Under `never`, CRITICAL rules must still be able to look. */
function strictness(failOn: FailOn = 'never'): number {
  return failOn === 'never' ? 0 : FAIL_ON.indexOf(failOn);
}

export async function mergeShards(folder: string, event: RunEvent, inputs: Inputs): Promise<Report> {
  const files = await reportFiles([resolve(workspaceFolder(), folder)]).catch(() => []);
  if (!files.length) {
    throw new ReviewError(`There is no shard report in ${folder}.`, "Download every shard's `report-file` into it.");
  }
  const merged = mergeReports(await Promise.all(files.map(readReport)));
  const { head } = merged.range;
  const expected = inputs.head ?? event.head;
  // A merge has no clone in which to look up a branch's name.
  if (head && head !== expected && OBJECT_ID.test(expected)) {
    throw new ReviewError(
      `The shards reviewed ${head}, but this run is for ${expected}.`,
      'Merge the reports of this run, and give the merge the same `head` as the shards.',
    );
  }
  if (strictness(inputs.failOn) > strictness(merged.fail_on)) {
    // The shards have already decided which gaps and suppressions could matter.
    const message = `The merge fails on ${inputs.failOn}, but the shards ran with \`fail-on: ${merged.fail_on}\`.`;
    merged.problems.push({ message, remedy: 'Give the shards the same `fail-on`.', blocking: true });
  }
  const report = { ...merged, fail_on: inputs.failOn ?? merged.fail_on };
  return { ...report, status: decide(report) };
}
