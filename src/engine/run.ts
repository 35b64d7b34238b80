import type { Change, ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import { shortHash } from '../core/hash.ts';
import { compareText } from '../core/order.ts';
import type { FailOn } from '../core/severity.ts';
import { Redactor } from '../secrets/redact.ts';
import { oncePerCause } from './causes.ts';
import type { Detection } from './file.ts';
import { FilePolicy, type Settings } from './file-policy.ts';
import { bindFingerprints } from './fingerprints.ts';
import { reviewHistory } from './history.ts';
import { fingerprintOf } from './identity.ts';
import { withoutMoved } from './moves.ts';
import { unmetRequirements, withoutSatisfied } from './requires.ts';
import { readsDeleted } from './search.ts';
import { splitSuppressed } from './suppress.ts';
import { reviewFiles, type Schedule } from './schedule.ts';
import type { RuleOutcome } from './outcome.ts';
import { type Projects, projectsOf } from '../project/index.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';

/** Each takes a search of the other files, which a change that drops whole folders does not repay. */
const MOST_DELETED = 50;

export interface RuleOptions extends Schedule {
  /** Whether an `ocr-ignore` comment that the change adds can lift a block. */
  trustAddedSuppressions: boolean;
  /** Tells which rules block. Default: critical. */
  failOn?: FailOn;
  skipSuspicions?: boolean;
  /** The change's own, where a later stage uses its parsed files too. */
  projects?: Projects;
  /** Picks a shard's files. The others are still consulted about code that moved. */
  select?: (file: Pick<ChangedFile, 'path'>) => boolean;
}

/** Reports what a change introduces. `skipped` lists every file that was not read in full, and why. */
export async function runRules(
  change: Pick<Change, 'files' | 'tree' | 'history'> & Partial<Pick<Change, 'base' | 'head'>>,
  policy: Policy,
  options: RuleOptions,
): Promise<RuleOutcome> {
  const settings: Settings = {
    policy: withoutSatisfied(policy, change.files),
    failOn: options.failOn ?? 'critical',
    skipSuspicions: options.skipSuspicions,
  };
  const { select = () => true } = options;
  const projects = options.projects ?? (await projectsOf(change));
  const { files, skipped, hunksRead } = sortOut(change.files.filter(select), settings);
  const outcome: RuleOutcome = { findings: [], suspicions: [], suppressed: [], skipped, hunksRead };

  const results = await reviewFiles(files, projects, settings, options);
  const failed = new Set<string>();
  for (const [index, file] of files.entries()) {
    skipped.push(...(results[index]?.skipped ?? []));
    if (results[index]?.read) outcome.hunksRead += file.hunks.length;
    else failed.add(file.path);
  }
  const earlier = await reviewHistory(change.history, select, settings);
  skipped.push(...earlier.skipped);
  fingerprintSkips(skipped, change.files, failed);

  const unmet = unmetRequirements(change.files, settings).filter(({ finding }) => select({ path: finding.file }));
  const found = [...results.flatMap((result) => result.detections), ...unmet];
  const current = (await withoutMoved(found, projects, settings)).sort((a, b) => byPlace(a.finding, b.finding));
  // The oldest go first, so that a weak password does not take over the dismissal of the one that it replaces.
  const detections = [...earlier.detections, ...current];
  fingerprintFindings(detections, change);
  const { standing, suppressed } = splitSuppressed(detections, { ...options, failOn: settings.failOn });
  outcome.suppressed = suppressed;
  outcome.suspicions = standing.flatMap(({ finding, question, asked }) =>
    question ? { finding, question, asked } : [],
  );
  outcome.findings = oncePerCause(standing.filter(({ question }) => !question));
  return outcome;
}

/** Sets aside the files that no rule has to run on. A deleted file counts as read. */
function sortOut(all: ChangedFile[], settings: Settings): { files: ChangedFile[]; skipped: Skip[]; hunksRead: number } {
  const [files, skipped]: [ChangedFile[], Skip[]] = [[], []];
  let hunksRead = 0;
  const deleted = all.filter(
    ({ status, path }) => status === 'deleted' && settings.policy.rules.some((rule) => readsDeleted(rule, path)),
  );
  const searched = new Set(deleted.length <= MOST_DELETED ? deleted : []);
  for (const file of all) {
    if (!inScope(settings.policy, file.path)) skipped.push({ file: file.path, reason: "outside the policy's scope" });
    else if (file.unread) {
      const blocking = file.unread.blocking && FilePolicy.ofHead(file, settings).guarded;
      skipped.push({ file: file.path, reason: file.unread.reason, blocking });
    } else if (file.after === null && !searched.has(file)) hunksRead += file.hunks.length;
    else files.push(file);
  }
  return { files, skipped, hunksRead };
}

/** Dismissing a skip holds for one version of its file only. */
function fingerprintSkips(skips: Skip[], files: ChangedFile[], failed: Set<string>): void {
  const byPath = new Map(files.map((file) => [file.path, file]));
  for (const skip of skips) {
    const file = byPath.get(skip.file);
    if (skip.blocking || failed.has(skip.file)) {
      skip.fingerprint = shortHash(skip.file, skip.reason, file?.unread?.contentId ?? file?.after ?? '');
    }
    if (!skip.blocking) delete skip.blocking;
  }
}

function fingerprintFindings(detections: Detection[], change: Pick<Change, 'files' | 'history'>): void {
  const redactor = Redactor.of(change);
  for (const { finding, statement } of detections) {
    // A statement may repeat a password that only another line shows to be one. Its hash would let that be guessed.
    const safeCode = statement && redactor.knownValues(statement.safeCode);
    if (!safeCode || safeCode === statement.safeCode) continue;
    finding.fingerprint = fingerprintOf(finding.rule_id, { ...statement, safeCode });
    delete finding.legacy_fingerprint;
  }
  bindFingerprints(
    detections.map(({ finding }) => finding),
    change,
  );
}

function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || compareText(a.rule_id, b.rule_id);
}
