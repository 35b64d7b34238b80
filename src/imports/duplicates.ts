import type { Finding } from '../core/finding.ts';
import { append, groupBy } from '../core/groups.ts';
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
function marksOf({ file, line, rule_id, message, cwe }: Finding): string[] {
  return [...cwe.map((each) => PARENTS[each] ?? each), message.toLowerCase(), rule_id.slice(rule_id.indexOf('/'))].map(
    (mark) => `${file}:${line} ${mark}`,
  );
}

/** Leaves out the imported findings that repeat another, and names their rules in the evidence of the one that stays. */
export function withoutDuplicates(imported: Finding[], own: Finding[], failOn: FailOn): Finding[] {
  const marked = groupBy(
    own.flatMap((finding) => marksOf(finding).map((mark) => ({ mark, finding }))),
    ({ mark }) => mark,
  );
  return imported
    .toSorted((a, b) => rank(a.severity) - rank(b.severity))
    .filter((finding) => {
      const marks = marksOf(finding);
      const blocks = reaches(finding.severity, failOn);
      const first = marks
        .map((mark) => marked.get(mark)?.find((other) => !blocks || reaches(other.finding.severity, failOn)))
        .find(Boolean)?.finding;
      if (!first) for (const mark of marks) append(marked, mark, { mark, finding });
      else if (first.rule_id !== finding.rule_id) {
        first.evidence.tools = [...new Set([...(first.evidence.tools ?? []), finding.rule_id])];
      }
      return !first;
    });
}
