import { setFailed, setOutput, setSecret } from '@actions/core';
import { context } from '@actions/github';
import { messageOf } from '../core/errors.ts';
import { shortHash } from '../core/hash.ts';
import type { Report } from '../core/report.ts';
import { GitHubApi } from '../github/api.ts';
import { type Published, publish } from '../github/publish.ts';
import { isDenied } from '../github/retry.ts';
import { encodePath, prose } from '../report/escape.ts';
import type { MarkdownOptions } from '../report/markdown.ts';
import { verdictOf, dismissalAdviceOf } from '../report/summary.ts';
import { failedReport, reportOf } from '../review/report.ts';
import { ActionCache } from './cache.ts';
import { withDismissals } from './dismiss.ts';
import { type RunEvent, readEvent } from './event.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { annotate, log, logReport } from './log.ts';
import { setVerdictOutputs, writeJobSummary, writeReportFiles } from './outputs.ts';
import { mergeShards, reviewEvent } from './review.ts';
import { workspace } from './workspace.ts';

const COLD_CACHE =
  'No cache had the model, so this run downloaded it. Only the default branch saves it, for every pull request to ' +
  'use. Run this workflow on `push` to that branch too.';
const PLAIN_ISSUE = 'The comment is on an issue and not on a pull request, so there is nothing to review.';

/** What one run works with. */
interface Job {
  api: GitHubApi;
  inputs: Inputs;
  event: RunEvent;
  channel: string;
}

interface Verdict {
  report: Report;
  dismissible?: boolean;
  /** About this run, for whoever keeps the workflow. */
  notes: string[];
}

export async function run(): Promise<void> {
  let job: Job | undefined;
  let verdict: Verdict;
  try {
    job = await prepare();
    verdict = await reachVerdict(job);
  } catch (error) {
    verdict = { report: failedReport(error, job?.inputs.failOn ?? 'critical'), notes: [] };
  }
  await announce(verdict, job);

  const { report, dismissible } = verdict;
  // A shard leaves the gate to the merge.
  if (report.status === 'pass' || report.shard) log(verdictOf(report));
  else setFailed([`${verdictOf(report)}.`, ...(dismissible ? dismissalAdviceOf(report) : [])].join(' '));
}

async function prepare(): Promise<Job> {
  const inputs = readInputs();
  if (inputs.apiKey) setSecret(inputs.apiKey);
  const api = new GitHubApi(inputs.token);
  return { api, inputs, event: await readEvent(api, inputs), channel: shortHash(inputs.policy ?? '') };
}

async function reachVerdict({ api, inputs, event, channel }: Job): Promise<Verdict> {
  if (event.kind === 'issue') {
    return { report: reportOf({ fail_on: inputs.failOn ?? 'critical' }), notes: [PLAIN_ISSUE] };
  }
  const cache = new ActionCache(inputs.shard);
  const report = await (inputs.merge
    ? mergeShards(inputs.merge, event, inputs)
    : reviewEvent(api, event, inputs, cache));
  const notes = cache.missedModel ? [COLD_CACHE] : [];
  if (inputs.shard) return { report, notes };
  try {
    return { ...(await withDismissals(api, workspace(inputs.token), event, channel, report)), notes };
  } catch (error) {
    const note = `Dismissals could not be read, so none applies: ${messageOf(error)}.`;
    notes.push(isDenied(error) ? `${note} The job needs \`pull-requests: read\`.` : note);
    return { report, notes, dismissible: event.kind === 'pull' };
  }
}

/** Nothing that goes wrong here changes the verdict. */
async function announce({ report, dismissible, notes }: Verdict, job?: Job): Promise<void> {
  const markdown = { ...linksOf(report, job), dismissible };
  await warnOnError('The outputs', () => setVerdictOutputs(report));
  await warnOnError('The report files', () => writeReportFiles(report, markdown.filesUrl));
  const published = job && (await comment(job, report, markdown));
  await warnOnError('The outputs', () => setOutput('comment-url', published?.commentUrl ?? ''));

  const allNotes = [...notes, ...notesOnComments(published)];
  for (const note of allNotes) annotate('notice', note);
  if (!report.shard) logReport(report, published?.commented ?? new Set());
  const summary = { ...markdown, progress: published?.progress };
  await warnOnError('The job summary', () => writeJobSummary(report, summary, allNotes.map(prose)));
}

function linksOf({ range }: Report, job?: Job): MarkdownOptions {
  // In a merge this comes from a file.
  const head = encodePath(range.head ?? job?.event.head ?? '');
  if (!head) return {};
  const home = `${context.serverUrl}/${process.env.GITHUB_REPOSITORY}`;
  const run = context.runId ? `[open-code-review](${home}/actions/runs/${context.runId})` : 'open-code-review';
  return { filesUrl: `${home}/blob/${head}`, footer: `${run} at ${head.slice(0, 7)}.` };
}

async function comment(job: Job, report: Report, markdown: MarkdownOptions): Promise<Published | undefined> {
  const { api, inputs, event, channel } = job;
  if (event.kind !== 'pull' || inputs.comment === 'none' || inputs.shard) return undefined;
  // Lines of another commit are not the pull request's lines.
  const lineComments = inputs.comment === 'inline' && report.range.head === event.head;
  return publish(api, { report, pull: event.pull, channel, lineComments, markdown });
}

function notesOnComments(published?: Published): string[] {
  if (published?.superseded) return ['The pull request has moved on, so its comments are left to the newer run.'];
  if (!published?.error) return [];
  if (!isDenied(published.error)) return [`The comments could not all be written: ${messageOf(published.error)}.`];
  return [
    'The token may not comment, so the findings are in the annotations and the job summary. Give the job ' +
      "`pull-requests: write`. A fork's token never has that, so for forks add a `workflow_run` job.",
  ];
}

async function warnOnError(what: string, write: () => void | Promise<void>): Promise<void> {
  try {
    await write();
  } catch (error) {
    annotate('warning', `${what} could not be written: ${messageOf(error)}`);
  }
}
