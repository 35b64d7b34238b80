import type { Change, ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import { compareText } from '../core/order.ts';
import type { FailOn } from '../core/severity.ts';
import { FilePolicy, isBlocking, type Settings } from './file-policy.ts';
import { bindFingerprints } from './fingerprints.ts';
import { reviewEarlierFiles } from './history.ts';
import { withoutMoved } from './moves.ts';
import { missingCompanions, withoutSatisfied } from './requires.ts';
import { isHonoured } from './suppress.ts';
import { reviewFiles, type Schedule } from './schedule.ts';
import type { RuleOutcome } from './outcome.ts';
import { projectsOf } from '../project/index.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';

export interface RuleOptions extends Schedule {
  /** Whether an `ocr-ignore` comment that the change adds can lift a block. */
  trustAddedSuppressions: boolean;
  /** Tells which rules block. Default: critical. */
  failOn?: FailOn;
  skipSuspicions?: boolean;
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
  const outcome: RuleOutcome = { findings: [], suspicions: [], suppressed: [], skipped: [], hunksRead: 0 };
  const files: ChangedFile[] = [];
  const { select = () => true } = options;
  for (const file of change.files.filter(select)) {
    if (!inScope(policy, file.path)) outcome.skipped.push({ file: file.path, reason: "outside the policy's scope" });
    else if (file.unread) {
      const blocking = file.unread.blocking && FilePolicy.ofHead(file, settings).guarded;
      outcome.skipped.push({ file: file.path, reason: file.unread.reason, blocking });
    } else if (file.after === null) outcome.hunksRead += file.hunks.length;
    else files.push(file);
  }

  const unread = new Set<string>();
  const projects = await projectsOf(change);
  const results = await reviewFiles(files, projects, settings, options);
  for (const [index, file] of files.entries()) {
    outcome.skipped.push(...(results[index]?.skipped ?? []));
    if (results[index]?.read) outcome.hunksRead += file.hunks.length;
    else unread.add(file.path);
  }
  const { files: earlierFiles = [], unsearched } = change.history ?? {};
  const earlier = await reviewEarlierFiles(
    earlierFiles.filter(({ file }) => select(file)),
    settings,
  );
  outcome.skipped.push(...earlier.skipped);
  if (unsearched && select({ path: unsearched.file })) outcome.skipped.push({ ...unsearched, blocking: true });
  const byPath = new Map(change.files.map((file) => [file.path, file]));
  for (const skip of outcome.skipped) {
    const file = byPath.get(skip.file);
    // Dismissing a skip vouches for one version of the file only.
    if (skip.blocking || unread.has(skip.file)) {
      skip.fingerprint = shortHash(skip.file, skip.reason, file?.unread?.contentId ?? file?.after ?? '');
    }
    if (!skip.blocking) delete skip.blocking;
  }

  const unaccompanied = missingCompanions(change.files, settings).filter(({ finding }) =>
    select({ path: finding.file }),
  );
  const found = [...results.flatMap((result) => result.detections), ...unaccompanied];
  const current = (await withoutMoved(found, projects, settings)).sort((a, b) => byPlace(a.finding, b.finding));
  // The oldest go first, so that a weak password does not take over the dismissal of the one that it replaces.
  const detections = [...earlier.detections, ...current];
  bindFingerprints(
    detections.map(({ finding }) => finding),
    change,
  );
  for (const { finding, question, asked, ignored } of detections) {
    if (ignored) {
      const honoured = isHonoured(ignored, isBlocking(finding.severity, settings), options.trustAddedSuppressions);
      outcome.suppressed.push({ finding, ...ignored, honoured });
      if (honoured) continue;
    }
    if (question) outcome.suspicions.push({ finding, question, asked });
    else outcome.findings.push(finding);
  }
  return outcome;
}

function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || compareText(a.rule_id, b.rule_id);
}
