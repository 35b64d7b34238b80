import type { ChangedFile } from '../change/types.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import type { Finding } from '../core/finding.ts';
import type { Problem } from '../core/gap.ts';
import { shortHash } from '../core/hash.ts';
import type { Placement, Report, Walkthrough } from '../core/report.ts';
import { VERSION } from '../core/version.ts';
import { separately } from '../core/repeats.ts';
import { bindFingerprints } from '../engine/fingerprints.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import { runRules } from '../engine/run.ts';
import { inScope } from '../policy/scope.ts';
import { type Projects, projectsOf } from '../project/index.ts';
import { chosenModel } from '../reading/choose.ts';
import { Redactor } from '../secrets/redact.ts';
import { withModel } from './model-pass.ts';
import { type Subject, openReview } from './open.ts';
import { withoutBaseline } from './baseline.ts';
import { isWithin } from './paths.ts';
import { compareFindings, failedReport, reportOf } from './report.ts';
import type { ReviewRequest, ReviewSettings } from './request.ts';

const LINE_COMMENTS = 5;

export interface OpenHook {
  /** Called once the change and its policy are read. Their text is not masked. */
  onOpen?(subject: Subject): void;
}

/** Reviews a change. Whatever goes wrong is in the report; only a usage error or the request's own abort is thrown. */
export async function review(request: ReviewRequest & OpenHook): Promise<Report> {
  let subject: Subject;
  try {
    request.onProgress?.({ stage: 'change', message: 'Reading the change' });
    subject = await openReview(request);
    request.onOpen?.(subject);
  } catch (error) {
    return new Redactor([]).data(reportOfFailure(error, request));
  }
  return reviewChange(subject, request);
}

/** Reviews a change that is already in memory, under a policy that is already loaded. */
export async function reviewChange(subject: Subject, settings: ReviewSettings): Promise<Report> {
  const { base, head } = subject.change;
  const redactor = Redactor.of(subject.change);
  const report = await runStages(subject, settings, redactor).catch((error) => reportOfFailure(error, settings));
  return redactor.data({ ...report, range: { base, head } });
}

function reportOfFailure(error: unknown, { failOn, shard, signal }: ReviewSettings): Report {
  signal?.throwIfAborted();
  if (error instanceof UsageError) throw error;
  return { ...failedReport(error, failOn), shard: shard && { ...shard, plan: '' } };
}

export function rulePass(
  { change, policy, share }: Subject,
  settings: ReviewSettings,
  projects?: Projects,
): Promise<RuleOutcome> {
  const { failOn, signal, parallel, trustAddedSuppressions } = settings;
  const pathsOf = (files: ChangedFile[]): Set<string> => new Set(files.map(({ path }) => path));
  const [own, changed] = [share && pathsOf(share), pathsOf(change.files)];
  // A file that only earlier commits have belongs to the first shard.
  const isFirst = (settings.shard?.index ?? 1) === 1;
  return runRules(change, policy, {
    failOn,
    parallel,
    projects,
    signal,
    trustAddedSuppressions,
    skipSuspicions: chosenModel(settings.model, policy) === 'none',
    select: own && (({ path }) => own.has(path) || (isFirst && !changed.has(path) && isWithin(settings.paths, path))),
    onProgress: (done, total) => settings.onProgress?.({ stage: 'rules', message: 'Running the rules', done, total }),
  });
}

async function runStages(subject: Subject, settings: ReviewSettings, redactor: Redactor): Promise<Report> {
  const { change, policy, share } = subject;
  const files = share ?? change.files;
  const { baseline, imports: sarifPaths = [], paths } = settings;
  const notInBaseline = (all: Finding[]): Finding[] =>
    baseline && subject.auditedPaths ? withoutBaseline(all, baseline, subject.auditedPaths) : all;
  const projects = await projectsOf(change);
  const startRules = async (): Promise<RuleOutcome> => {
    const outcome = await rulePass(subject, settings, projects);
    settings.onRuleFindings?.(redactor.data(notInBaseline(outcome.findings).toSorted(compareFindings)));
    return outcome;
  };
  const [rules, model] = await withModel(subject, settings, startRules);

  const own = [...rules.findings, ...model.findings];
  const imported =
    sarifPaths.length > 0
      ? await (
          await import('../imports/import.ts')
        ).importFindings({ ...settings, ...subject, paths: sarifPaths, files }, own.flatMap(separately))
      : { findings: [], suppressed: [], problems: [], rules: [] };
  const found = [...own, ...imported.findings];
  const suppressed = [...rules.suppressed, ...model.suppressed, ...imported.suppressed];
  bindFingerprints([...new Set([...found, ...suppressed.map(({ finding }) => finding)])], change);
  const findings = notInBaseline(found);
  const named = new Set([...findings, ...suppressed.map(({ finding }) => finding)].map((each) => each.rule_id));
  const unanswered = settings.deferQuestions
    ? model.skipped.map(({ file, line, reason }) => ({ file, line, reason }))
    : model.skipped;
  const described = await walkthroughOf(subject, settings, projects);
  const { summary } = model;
  return reportOf({
    fail_on: settings.failOn,
    policy: { path: subject.file?.path ?? null, hash: policy.hash },
    shard: settings.shard && { ...settings.shard, plan: planOf(subject, settings) },
    paths,
    imported_tools: imported.tools,
    baselined: baseline && found.length - findings.length,
    findings,
    suppressed,
    problems: [...(subject.problems ?? []), ...model.problems, ...imported.problems, ...described.problems],
    coverage: {
      hunks: files.reduce((count, file) => count + file.hunks.length, 0),
      rules: rules.hunksRead,
      model: model.hunksRead,
      skipped: [...rules.skipped, ...unanswered],
    },
    rules: [...policy.rules, ...model.rules, ...imported.rules]
      .filter(({ id }) => named.has(id))
      .map(({ id, description, cwe = [] }) => ({ id, description, cwe })),
    placement: subject.audit ? undefined : placementOf(files, findings, policy.maxLineComments),
    walkthrough: summary ? { summary, ...described.walkthrough } : described.walkthrough,
    model: model.status,
    usage: model.usage,
  });
}

/** The first shard describes the whole change. A failure becomes a note, and never reaches the gate. */
async function walkthroughOf(
  { change, policy, audit }: Subject,
  settings: ReviewSettings,
  projects: Projects,
): Promise<{ walkthrough?: Walkthrough; problems: Problem[] }> {
  const isWanted = settings.walkthrough && policy.walkthrough !== false && (settings.shard?.index ?? 1) === 1;
  if (!isWanted || audit) return { problems: [] };
  try {
    const { describeChange } = await import('../walkthrough/index.ts');
    const files = change.files.filter(({ path }) => isWithin(settings.paths, path) && inScope(policy, path));
    return { walkthrough: await describeChange(files, projects), problems: [] };
  } catch (error) {
    settings.signal?.throwIfAborted();
    const message = `The walkthrough is missing: ${messageOf(error)}.`;
    const remedy =
      'The findings and the verdict do not depend on it. `walkthrough: false` in the policy turns the walkthrough off.';
    return { problems: [{ message, remedy, blocking: false }] };
  }
}

/** Equal for shards that divide the same work and judge it alike. */
function planOf({ change, policy, audit }: Subject, settings: ReviewSettings): string {
  const { shard, failOn, trustAddedSuppressions, model } = settings;
  const texts = change.head
    ? []
    : change.files.map((file) => shortHash(file.path, file.before ?? '', file.after ?? ''));
  const inputs = [
    VERSION,
    change.base,
    change.head,
    audit,
    texts,
    policy.hash,
    shard?.count,
    settings.paths,
    settings.baseline?.range,
  ];
  return shortHash(JSON.stringify([...inputs, failOn, trustAddedSuppressions, model.name, model.required]));
}

function placementOf(files: ChangedFile[], findings: Finding[], most = LINE_COMMENTS): Placement {
  const paths = new Set(findings.filter(({ commit }) => !commit).map(({ file }) => file));
  const hunks = files
    .filter((file) => paths.has(file.path) && !file.differsFromGit)
    .flatMap(({ path, hunks }) =>
      hunks
        .filter((hunk) => hunk.newLines > 0)
        .map((hunk) => ({ file: path, start_line: hunk.newStart, end_line: hunk.newStart + hunk.newLines - 1 })),
    );
  return { max_comments: most, hunks };
}
