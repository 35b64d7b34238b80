import type { Change, ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import { compareText } from '../core/order.ts';
import type { FailOn } from '../core/severity.ts';
import { makeFingerprintsUnique } from './identity.ts';
import { withoutMoved } from './moves.ts';
import { Reading, isBlocking, type Settings } from './reading.ts';
import { reviewFiles, type Schedule } from './schedule.ts';
import type { RuleOutcome } from './outcome.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';

export interface RuleOptions extends Schedule {
  /** Whether an `ocr-ignore` comment that the change adds can lift a block. */
  trustAddedSuppressions: boolean;
  /** Tells which rules block. Default: critical. */
  failOn?: FailOn;
  skipSuspicions?: boolean;
  /** Picks a shard's files. The others are still consulted about code that moved. */
  select?: (file: ChangedFile) => boolean;
}

/** Reports what a change introduces. `skipped` lists every file that was not read in full, and why. */
export async function runRules(
  change: Pick<Change, 'files'>,
  policy: Policy,
  options: RuleOptions,
): Promise<RuleOutcome> {
  const settings: Settings = { policy, failOn: options.failOn ?? 'critical', skipSuspicions: options.skipSuspicions };
  const outcome: RuleOutcome = { findings: [], suspicions: [], suppressed: [], skipped: [], hunksRead: 0 };
  const files: ChangedFile[] = [];
  for (const file of change.files.filter(options.select ?? (() => true))) {
    if (!inScope(policy, file.path)) outcome.skipped.push({ file: file.path, reason: "outside the policy's scope" });
    else if (file.unread) {
      const blocking = file.unread.blocking && new Reading(file.path, '', settings).guarded;
      outcome.skipped.push({ file: file.path, reason: file.unread.reason, blocking });
    } else if (file.after === null) outcome.hunksRead += file.hunks.length;
    else files.push(file);
  }

  const unread = new Set<string>();
  const results = await reviewFiles(files, change.files, settings, options);
  for (const [index, file] of files.entries()) {
    outcome.skipped.push(...(results[index]?.skipped ?? []));
    if (results[index]?.read) outcome.hunksRead += file.hunks.length;
    else unread.add(file.path);
  }
  const byPath = new Map(change.files.map((file) => [file.path, file]));
  for (const skip of outcome.skipped) {
    const file = byPath.get(skip.file);
    // Dismissing a skip vouches for one version of the file only.
    if (skip.blocking || unread.has(skip.file)) {
      skip.fingerprint = shortHash(skip.file, skip.reason, file?.unread?.contentId ?? file?.after ?? '');
    }
    if (!skip.blocking) delete skip.blocking;
  }

  const found = results.flatMap((result) => result.detections);
  const detections = await withoutMoved(found, change.files, settings);
  detections.sort((a, b) => byPlace(a.finding, b.finding));
  makeFingerprintsUnique(detections.map(({ finding }) => finding));
  for (const { finding, question, asked, ignored } of detections) {
    if (ignored) {
      const honoured = options.trustAddedSuppressions || !ignored.added || !isBlocking(finding.severity, settings);
      outcome.suppressed.push({ finding, ...ignored, honoured });
      if (honoured) continue;
    }
    if (question) outcome.suspicions.push({ finding, question, asked });
    else outcome.findings.push(finding);
  }
  return outcome;
}

/** The order in which fingerprints are made unique. */
export function byPlace(a: Finding, b: Finding): number {
  return compareText(a.file, b.file) || a.line - b.line || compareText(a.rule_id, b.rule_id);
}
