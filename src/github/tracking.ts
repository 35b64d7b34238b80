import * as v from 'valibot';
import { type Finding, FindingSchema } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import { separately } from '../core/repeats.ts';
import type { Report } from '../core/report.ts';
import { fingerprintIn } from '../engine/fingerprints.ts';
import { liftedFindings } from '../review/report.ts';

export const FindingRefSchema = v.object({
  ...v.pick(FindingSchema, ['fingerprint', 'file', 'source']).entries,
  /** Absent where version 0.1.0 wrote the comment. */
  rule_id: v.optional(v.string()),
  secret: v.optional(v.boolean()),
});
/** What a comment stores about a finding, to recognise it in a later run. */
export type FindingRef = v.InferOutput<typeof FindingRefSchema>;

/** A fingerprint from an earlier run, and its file if a comment recorded that. */
export interface Mention {
  fingerprint: string;
  file?: string;
}

/** How many findings with one fingerprint version 0.1.0 could put in one comment. */
const MOST_LEGACY_REPEATS = 21;
const HARDCODED_CREDENTIAL = 'CWE-798';

export function refOf({ fingerprint, file, source, rule_id, cwe, evidence }: Finding): FindingRef {
  const secret = evidence.tools?.includes('secrets') || cwe.includes(HARDCODED_CREDENTIAL);
  return { fingerprint, file, source, rule_id, ...(secret && { secret }) };
}

/** The fingerprint that the finding would have in another file. */
export function fingerprintAt(file: string, finding: Finding): string {
  return fingerprintIn(file, finding.content_hash ?? '');
}

function allFindings(report: Report): Finding[] {
  return [...report.findings.flatMap(separately), ...liftedFindings(report)];
}

/** The one finding that an earlier fingerprint stands for. There is none if several fit. */
export function findingFor(mention: Mention, report: Report): Finding | undefined {
  const findings = allFindings(report);
  const same = findings.find(({ fingerprint }) => fingerprint === mention.fingerprint);
  if (same) return same;
  const [first, second] = findings.filter(
    (finding) => finding.former_fingerprints?.includes(mention.fingerprint) || hadLegacyFingerprint(finding, mention),
  );
  return second ? undefined : first;
}

/** Version 0.1.0 left the file out of a fingerprint, and hashed it again for each repeat in the report. */
function hadLegacyFingerprint(finding: Finding, { fingerprint, file }: Mention): boolean {
  let legacy = finding.legacy_fingerprint;
  if (!legacy || !file) return legacy === fingerprint;
  if (file !== finding.file && !finding.former_fingerprints?.includes(fingerprintAt(file, finding))) return false;
  for (let repeat = 1; repeat < MOST_LEGACY_REPEATS && legacy !== fingerprint; repeat++) legacy = shortHash(legacy);
  return legacy === fingerprint;
}

/** The present fingerprints of those of these findings that the report still has. */
export function currentFingerprints(refs: FindingRef[], report: Report): Set<string> {
  return new Set(refs.flatMap((ref) => findingFor(ref, report)?.fingerprint ?? []));
}

/**
 * - `removed`: a secret that is no longer found. It was pushed all the same, so it is never `fixed`.
 * - `replaced`: the fault may still be there, as a finding with another fingerprint.
 * - `unknown`: whatever found it has not looked again.
 */
export type FindingState = 'open' | 'dismissed' | 'fixed' | 'removed' | 'replaced' | 'unknown';

/** `known` holds the fingerprints of the report's findings that were there beside this one, and so cannot replace it. */
export function stateOf(ref: FindingRef, report: Report, known = new Set<string>()): FindingState {
  const finding = findingFor(ref, report);
  const open = report.findings.flatMap(separately);
  if (finding) return open.some(({ fingerprint }) => fingerprint === finding.fingerprint) ? 'open' : 'dismissed';
  if (!wasLookedFor(ref, report)) return 'unknown';
  if (allFindings(report).some((other) => !known.has(other.fingerprint) && mayReplace(other, ref))) return 'replaced';
  return ref.secret ? 'removed' : 'fixed';
}

function mayReplace(finding: Finding, { fingerprint, file, rule_id }: FindingRef): boolean {
  if (!rule_id) return finding.file === file || finding.legacy_fingerprint === fingerprint;
  return finding.rule_id === rule_id && fingerprintAt(file, finding) === fingerprint;
}

function wasLookedFor({ file, source, rule_id }: FindingRef, report: Report): boolean {
  const { problems, coverage, model, imported_tools: tools = [] } = report;
  const skips = coverage.skipped.filter((skip) => skip.file === file && !skip.role);
  if (problems.some(({ blocking }) => blocking)) return false;
  if (source === 'model') {
    const barredByExam = rule_id?.startsWith('model/') && model.exam && model.exam.state !== 'passed';
    return ['complete', 'not-needed'].includes(model.state) && skips.length === 0 && !barredByExam;
  }
  if (source === 'import' && !tools.some((tool) => rule_id?.startsWith(`${tool}/`))) return false;
  return !skips.some((skip) => skip.blocking || skip.unread || skip.fingerprint);
}
