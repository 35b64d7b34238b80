import type { Finding, Step } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { SEVERITIES, type Severity, rank } from '../core/severity.ts';
import { listed, plural } from '../core/phrases.ts';

/** The findings that count, worst first. */
export function countedFindings(report: Report): Finding[] {
  return report.findings.filter((finding) => !finding.unmeasured).sort((a, b) => rank(a.severity) - rank(b.severity));
}

export function countOf(report: Report, severity: Severity): number {
  return report.findings.filter((finding) => finding.severity === severity && !finding.unmeasured).length;
}

export function blockingSkips(report: Report): Skip[] {
  return report.coverage.skipped.filter((skip) => skip.blocking);
}

/** Source code that the rules could not read, where that does not block. */
export function isUnread(skip: Skip): boolean {
  return !skip.blocking && Boolean(skip.unread || skip.fingerprint);
}

/** What a count of the findings would hide. */
function caveatsOf(report: Report): string[] {
  const caveats: [count: number, noun: string, outcome: string][] = [
    [report.suppressed.filter(({ honoured }) => honoured).length, 'finding', 'suppressed'],
    [report.dismissed?.filter((one) => 'finding' in one).length ?? 0, 'finding', 'dismissed'],
    [report.baselined ?? 0, 'finding', 'in the baseline'],
    [new Set(report.coverage.skipped.filter(isUnread).map(({ file }) => file)).size, 'file', 'not fully read'],
  ];
  return caveats.flatMap(([count, noun, outcome]) =>
    count ? [`${plural(count, noun)} ${count === 1 ? 'was' : 'were'} ${outcome}`] : [],
  );
}

/** The verdict in one plain sentence, which holds no text from the change. */
export function verdictOf(report: Report): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = countOf(report, severity);
    return count ? [`${count} ${severity.toLowerCase()}`] : [];
  });
  const found = counts.length ? `${listed(counts)} ${counts.at(-1)?.startsWith('1 ') ? 'finding' : 'findings'}` : '';
  const caveats = listed(caveatsOf(report));
  const clauses = (...parts: string[]): string => parts.filter(Boolean).join('; ');
  if (report.status === 'fail') return clauses(`Failed: ${found}`, caveats);
  if (report.status === 'incomplete') {
    return clauses('Incomplete: the change was not fully reviewed', found && `${found} so far`, caveats);
  }
  if (found) return clauses(`Passed with ${found}`, caveats);
  return caveats ? `Passed, but ${caveats}` : 'Passed: no findings';
}

export function modelFellShort({ model }: Report): boolean {
  return model.state === 'unavailable' || model.state === 'partial';
}

/** A review that does not fail, and that someone should look at all the same. */
export function needsAttention(report: Report): boolean {
  return (
    report.status === 'incomplete' ||
    report.problems.length > 0 ||
    modelFellShort(report) ||
    countOf(report, 'CRITICAL') + countOf(report, 'HIGH') > 0 ||
    caveatsOf(report).length > 0
  );
}

/** What the rules and the model read, and what the model cost. Like the verdict, it holds no text from the change. */
export function coverageOf(report: Report): string {
  const { coverage, usage } = report;
  const tokens = usage.prompt_tokens + usage.output_tokens;
  const cost = tokens ? ` It used ${tokens.toLocaleString('en-US')} tokens.` : '';
  const where = report.paths ? ' in the paths given' : '';
  return `The rules read ${coverage.rules} of ${plural(coverage.hunks, 'hunk')}${where}${modelWorkOf(report)}.${cost}${adviceOf(report)}`;
}

function modelWorkOf({ coverage, model, walkthrough }: Report): string {
  if (model.state === 'off') return '; the model was off';
  if (model.state === 'unavailable') return '; the model did not run';
  const unfinished = model.state === 'partial' ? ', without finishing' : '';
  if (model.exam?.state === 'failed') {
    const jobs = [walkthrough?.summary && 'wrote the summary', coverage.model && "answered the policy's questions"];
    const instead = jobs.some(Boolean) ? `: it ${jobs.filter(Boolean).join(' and ')}` : '';
    return `; the model failed the exam, so it did not look for faults${instead}${unfinished}`;
  }
  if (model.state === 'not-needed') return '; there was nothing to ask the model';
  return ` and the model read ${coverage.model}${unfinished}`;
}

function adviceOf({ model }: Report): string {
  return model.exam?.state === 'failed' ? ' For a deeper review, name a larger model or an endpoint.' : '';
}

/** How to lift the block, if a dismissal could. */
export function dismissalAdviceOf(report: Report): string[] {
  if (report.status !== 'fail' && !blockingSkips(report).length) return [];
  return [
    'To dismiss a finding or a skipped file, someone with write access comments `/ocr dismiss FINGERPRINT REASON` on ' +
      'the pull request. It takes effect when this job runs again.',
  ];
}

/** A file or a line of it: in the head, unless it names another commit. */
export interface Place {
  file: string;
  line?: number;
  commit?: string;
}

export function placeName({ file, line, commit }: Place): string {
  return `${file}${line ? `:${line}` : ''}${commit ? ` in commit ${commit.slice(0, 7)}` : ''}`;
}

/** The file to name above a step: where the steps enter it, unless all of them are in the finding's own. */
export function fileHeading(steps: Step[], at: number, ownFile: string): string | undefined {
  const fileOf = (step: Step | undefined): string => step?.file ?? ownFile;
  const isNew = at === 0 ? steps.some((step) => fileOf(step) !== ownFile) : fileOf(steps[at - 1]) !== fileOf(steps[at]);
  return isNew ? fileOf(steps[at]) : undefined;
}
