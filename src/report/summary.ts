import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { SEVERITIES, type Severity, rank } from '../core/severity.ts';

/** The findings that count, worst first. An unmeasured model's guesses are not among them. */
export function measuredFindings(report: Report): Finding[] {
  return report.findings.filter((finding) => !finding.unmeasured).sort((a, b) => rank(a.severity) - rank(b.severity));
}

export function countOf(report: Report, severity: Severity): number {
  return report.findings.filter((finding) => finding.severity === severity && !finding.unmeasured).length;
}

export function blockingSkips(report: Report): Skip[] {
  return report.coverage.skipped.filter((skip) => skip.blocking);
}

/** A failing review can have gaps too, so the status alone does not tell. */
export function hasBlockingGaps(report: Report): boolean {
  return (
    report.status === 'incomplete' ||
    blockingSkips(report).length > 0 ||
    report.problems.some((problem) => problem.blocking)
  );
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The verdict in one plain sentence, which holds no text from the change. */
export function verdictOf(report: Report): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = countOf(report, severity);
    return count ? [`${count} ${severity.toLowerCase()}`] : [];
  });
  const listed = counts.join(', ').replace(/, (?!.*,)/, ' and ');
  const found = `${listed} ${counts.at(-1)?.startsWith('1 ') ? 'finding' : 'findings'}`;
  if (report.status === 'fail') return `Failed: ${found}`;
  if (report.status === 'incomplete') {
    return `Incomplete: the change was not fully reviewed${counts.length ? `; ${found} so far` : ''}`;
  }
  return counts.length ? `Passed with ${found}` : 'Passed: no findings';
}

export function coverageOf({ coverage, model }: Report): string {
  const rules = `The rules read ${coverage.rules} of ${plural(coverage.hunks, 'hunk')}`;
  if (model.state === 'off') return `${rules}; the model was off.`;
  if (model.state === 'not-needed') return `${rules}; there was nothing to ask the model.`;
  if (model.state === 'unavailable') return `${rules}; the model did not run.`;
  return `${rules} and the model read ${coverage.model}${model.state === 'partial' ? ', without finishing' : ''}.`;
}

/** How to lift the block, if a dismissal could. */
export function wayOutOf(report: Report): string[] {
  if (report.status !== 'fail' && !blockingSkips(report).length) return [];
  return [
    'To dismiss a finding or a skipped file, someone with write access comments `/ocr dismiss FINGERPRINT REASON` on ' +
      'the pull request. It takes effect when this job runs again.',
  ];
}

export function placeName({ file, line }: { file: string; line?: number }): string {
  return line ? `${file}:${line}` : file;
}
