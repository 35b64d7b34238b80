import type { Finding } from '../core/finding.ts';
import { append } from '../core/groups.ts';
import { type FailOn, rank, reaches } from '../core/severity.ts';

/** Tools file one fault under a weakness or under its parent. */
const PARENTS: Record<string, string> = {
  'CWE-23': 'CWE-22',
  'CWE-78': 'CWE-77',
  'CWE-80': 'CWE-79',
  'CWE-95': 'CWE-94',
  'CWE-259': 'CWE-798',
};

/** Two findings on a line are one fault when they share any of these. */
function keysOf({ file, line, rule_id, message, cwe }: Finding): string[] {
  return [...cwe.map((each) => PARENTS[each] ?? each), message.toLowerCase(), rule_id.slice(rule_id.indexOf('/'))].map(
    (key) => `${file}:${line} ${key}`,
  );
}

/** Leaves out the imported findings that repeat another, and names their rules in the evidence of the one that stays. */
export function withoutDuplicates(imported: Finding[], own: Finding[], failOn: FailOn): Finding[] {
  const byKey = new Map<string, Finding[]>();
  const keep = (finding: Finding): void => keysOf(finding).forEach((key) => append(byKey, key, finding));
  own.forEach(keep);
  return imported
    .toSorted((a, b) => rank(a.severity) - rank(b.severity))
    .filter((finding) => {
      const blocks = reaches(finding.severity, failOn);
      const first = keysOf(finding)
        .map((key) => byKey.get(key)?.find((other) => !blocks || reaches(other.severity, failOn)))
        .find(Boolean);
      if (!first) keep(finding);
      else if (first.rule_id !== finding.rule_id) {
        first.evidence.tools = [...new Set([...(first.evidence.tools ?? []), finding.rule_id])];
      }
      return !first;
    });
}
