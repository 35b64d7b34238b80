// Findings with one cause are reported as one, which carries the others.
import type { Finding } from './finding.ts';

const MOST_NAMED = 8;
const OTHER_PLACES = / \(also at .*\)$/;

/** The first finding, with the rest as its repeats. */
export function asOneFinding([first, ...repeats]: Finding[]): Finding | undefined {
  if (!first || repeats.length === 0) return first;
  const named = repeats
    .slice(0, MOST_NAMED)
    .map(({ file, line }) => (file === first.file ? `line ${line}` : `${file}:${line}`));
  const more = repeats.length > MOST_NAMED ? ` and ${repeats.length - MOST_NAMED} more` : '';
  return { ...first, message: `${first.message} (also at ${named.join(', ')}${more})`, repeats };
}

/** The finding and each of its repeats, on their own. */
export function separately(finding: Finding): Finding[] {
  const { repeats, ...first } = finding;
  return repeats ? [{ ...first, message: first.message.replace(OTHER_PLACES, '') }, ...repeats] : [finding];
}

/** Where a finding is left out, the first of its repeats that is kept takes its place. */
export function keepFindings(findings: Finding[], keeps: (finding: Finding) => boolean): Finding[] {
  return findings.flatMap((finding) => asOneFinding(separately(finding).filter(keeps)) ?? []);
}
