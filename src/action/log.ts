import * as core from '@actions/core';
import type { Report } from '../core/report.ts';
import { reaches } from '../core/severity.ts';
import { clip, printable } from '../report/escape.ts';
import { blockingSkips, coverageOf, countedFindings, placeName } from '../report/summary.ts';

/** The runner keeps ten of each level, and one is saved for the verdict. */
const MOST_ANNOTATIONS = 9;
const MOST_LOGGED = 200;
const LONGEST_LINE = 2000;

type Level = 'error' | 'warning' | 'notice';
const annotated: Record<Level, number> = { error: 0, warning: 0, notice: 0 };

/** The runner obeys `::` at the start of a line, and `##[` anywhere in it. */
function escapeCommands(text: string): string {
  return printable(clip(text, LONGEST_LINE))
    .replaceAll('##[', '## [')
    .replace(/^(\s*:):/, '$1 :');
}

export function log(text: string): void {
  core.info(escapeCommands(text));
}

export function annotate(level: Level, text: string, about?: { file: string; line?: number; rule_id?: string }): void {
  if (annotated[level]++ >= MOST_ANNOTATIONS) return log(text);
  core[level](
    escapeCommands(text),
    about && {
      file: escapeCommands(about.file),
      startLine: about.line,
      title: about.rule_id && escapeCommands(about.rule_id),
    },
  );
}

/** A finding in `commented` has a line comment, and an annotation beside that would say it twice. */
export function logReport(report: Report, commented: Set<string>): void {
  for (const { message, remedy, blocking } of report.problems) {
    annotate(blocking ? 'error' : 'warning', `${message} ${remedy}`);
  }
  const findings = countedFindings(report);
  for (const finding of findings.slice(0, MOST_LOGGED)) {
    const { severity, fingerprint } = finding;
    const origin = finding.source === 'model' ? '(model) ' : '';
    const text = `${severity} ${placeName(finding)} ${origin}${finding.message} [${fingerprint}] ${finding.suggestion}`;
    const level = reaches(severity, report.fail_on) ? 'error' : reaches(severity, 'high') ? 'warning' : 'notice';
    if (commented.has(fingerprint)) log(text);
    // The line of a secret in an earlier commit is no line of the head.
    else annotate(level, text, finding.commit ? undefined : finding);
  }
  if (findings.length > MOST_LOGGED) log(`The JSON report has ${findings.length - MOST_LOGGED} more.`);
  for (const skip of blockingSkips(report).slice(0, MOST_LOGGED)) {
    annotate('error', `Not reviewed: ${placeName(skip)} ${skip.reason} [${skip.fingerprint}]`, skip);
  }
  log(coverageOf(report));
}
