import type { Colors } from 'picocolors/types';
import type { Finding } from '../core/finding.ts';
import type { Problem, Skip } from '../core/gap.ts';
import { groupBy } from '../core/groups.ts';
import type { Report } from '../core/report.ts';
import type { Severity } from '../core/severity.ts';
import { plural } from '../core/phrases.ts';
import { MASK } from '../secrets/mask.ts';
import { clip, oneLine, printable } from './escape.ts';
import { type Place, countedFindings, coverageOf, isUnread, needsAttention, placeName, verdictOf } from './summary.ts';
import { divide, limitOf, placesOf, rowsOf } from './walkthrough.ts';

/** What the terminal can show, and what is at hand beside the report. */
export interface TextView {
  style: Colors;
  width: number;
  /** A place as the reader can open it. */
  link?(file: string, line?: number): string;
  /** The lines of a reviewed file, with secrets masked. */
  linesOf?(file: string): string[] | undefined;
}

const SEVERITY_COLOURS = { CRITICAL: 'red', HIGH: 'magenta', MEDIUM: 'yellow', LOW: 'cyan' } as const;
const FRAME_LINES = 2;
const MOST_LISTED = 10;
const TITLE_WIDTH = 14;

export function severityLabel(severity: Severity, { style }: TextView): string {
  return style.bold(style[SEVERITY_COLOURS[severity]](severity));
}

export function placeLabel(place: Place, view: TextView): string {
  return (!place.commit && view.link?.(place.file, place.line)) || printable(placeName(place));
}

/** Breaks prose between words. */
export function wrap(text: string, indent: string, { width }: TextView): string {
  const lines = [''];
  for (const word of oneLine(text).split(' ')) {
    const line = lines.pop() ?? '';
    if (line && indent.length + line.length + word.length >= width) lines.push(line, word);
    else lines.push(line ? `${line} ${word}` : word);
  }
  return lines.map((line) => indent + line).join('\n');
}

/** One row of a code frame. */
export function codeRow(mark: string, line: number | '', code: string, { style, width }: TextView): string {
  const text = clip(printable(code.slice(0, 1000).replaceAll('\t', '    ')), Math.max(20, width - 12));
  return `  ${mark} ${style.dim(`${String(line).padStart(5)} │`)} ${text}`.trimEnd();
}

/** A line that a finding masks is masked here too, because that finding's rule may be the only one to know the secret. */
function frameOf({ file, line, commit, evidence }: Finding, view: TextView, masked: Map<number, string>): string[] {
  const lines = commit ? undefined : view.linesOf?.(file);
  const mark = view.style.bold('>');
  if (!lines) return evidence.code ? [codeRow(mark, line, evidence.code, view)] : [];
  const first = Math.max(1, line - FRAME_LINES);
  return lines
    .slice(first - 1, line + FRAME_LINES)
    .map((code, at) => codeRow(first + at === line ? mark : ' ', first + at, masked.get(first + at) ?? code, view));
}

export function fixRows({ fix }: Finding, view: TextView): string[] {
  if (!fix) return [];
  const { start_line: start, end_line: end, text } = fix;
  const lines = start === end ? `line ${start}` : `lines ${start} to ${end}`;
  if (text === '') return [`  Delete ${lines}.`];
  return [
    `  Replace ${lines} with:`,
    ...text.split('\n').map((code) => codeRow(view.style.green('+'), '', code, view)),
  ];
}

function findingText(finding: Finding, view: TextView, masked: Map<number, string>): string {
  const { style } = view;
  const origin = finding.source === 'model' ? ` (model, ${Math.round(finding.confidence * 100)}%)` : '';
  return [
    `${severityLabel(finding.severity, view)} ${placeLabel(finding, view)} ${style.dim(printable(finding.rule_id) + origin)}`,
    style.bold(wrap(finding.message, '  ', view)),
    ...frameOf(finding, view, masked),
    ...(finding.suggestion ? [wrap(`Fix: ${finding.suggestion}`, '  ', view)] : []),
    ...fixRows(finding, view),
    ...(finding.wrong_if ? [style.dim(wrap(`Wrong if: ${finding.wrong_if}`, '  ', view))] : []),
    style.dim(`  ocr explain ${finding.fingerprint}`),
  ].join('\n');
}

/** Findings by file, the file with the worst finding first. Each ends in a blank line. */
export function renderFindings(findings: Finding[], view: TextView): string {
  const texts = [...groupBy(findings, ({ file }) => file).values()].flatMap((inFile) => {
    const masked = new Map(
      inFile.flatMap(({ line, commit, evidence: { code } }) =>
        !commit && code?.includes(MASK) ? [[line, code] as const] : [],
      ),
    );
    return inFile.sort((a, b) => a.line - b.line).map((finding) => `${findingText(finding, view, masked)}\n\n`);
  });
  return texts.join('');
}

export function problemText({ message, remedy, blocking }: Problem, { style }: TextView): string {
  const label = blocking ? style.red('error:') : style.yellow('note:');
  return `${style.bold(label)} ${`${message}\n${remedy}`.split('\n').map(printable).join('\n  ')}`;
}

export function list(title: string, rows: string[], { style }: TextView): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > MOST_LISTED ? [`and ${rows.length - MOST_LISTED} more, which --format json lists`] : [];
  return [[style.bold(title), ...rows.slice(0, MOST_LISTED), ...more].join('\n  ')];
}

export function skipLists(skipped: Skip[], view: TextView): string[] {
  const titled = (title: string, test: (skip: Skip) => boolean | undefined): string[] =>
    list(
      title,
      skipped.filter(test).map((skip) => `${placeLabel(skip, view)}: ${oneLine(skip.reason)}`),
      view,
    );
  return [
    ...titled('Skipped', (skip) => !skip.blocking && !isUnread(skip)),
    ...titled('Not fully read', isUnread),
    ...titled('Not reviewed, so the review is incomplete', (skip) => skip.blocking),
  ];
}

function walkthroughText(report: Report, view: TextView): string {
  const { style } = view;
  const { shown, rest } = divide(rowsOf(report), MOST_LISTED, () => 1);
  const rows = shown.map((row, at) => {
    const title = row.title === shown[at - 1]?.title ? '' : row.title;
    const text = wrap(row.text, ' '.repeat(2 + TITLE_WIDTH), view).trimStart();
    return `${title.padEnd(TITLE_WIDTH)}${text} ${style.dim(placesOf(row, 1, (place) => placeLabel(place, view)))}`;
  });
  if (rest.length > 0) rows.push(`and ${rest.length} more, which --format markdown lists`);
  rows.push(...limitOf(report));
  return rows.length > 0 ? [style.bold('Walkthrough'), ...rows].join('\n  ') : '';
}

/** The report for a terminal, without the findings that have been `shown` already. */
export function renderText(report: Report, view: TextView, shown: ReadonlySet<string> = new Set()): string {
  const { style } = view;
  const fresh = countedFindings(report).filter((finding) => !shown.has(finding.fingerprint));
  const guesses = report.findings
    .filter((finding) => finding.unmeasured)
    .map((finding) => `${placeLabel(finding, view)}: ${oneLine(finding.message)} ${style.dim(finding.fingerprint)}`);
  const suppressions = report.suppressed.map(({ finding, reason, honoured }) => {
    const row = `${placeLabel(finding, view)}: ${printable(finding.rule_id)}: ${oneLine(reason) || 'no reason given'}`;
    return honoured ? row : `${row} (does not count)`;
  });
  const share = report.shard ? ` (shard ${report.shard.index}/${report.shard.count})` : '';
  const colour = report.status === 'fail' ? 'red' : needsAttention(report) ? 'yellow' : 'green';
  const verdict = style.bold(style[colour](verdictOf(report) + share));
  const summary = report.walkthrough?.summary;
  const blocks = [
    ...report.problems.map((problem) => problemText(problem, view)),
    renderFindings(fresh, view).trimEnd(),
    summary && `${style.bold('Summary by the model')}\n${wrap(summary, '  ', view)}`,
    walkthroughText(report, view),
    ...list("Not counted: a model's guesses", guesses, view),
    ...list(`This change suppresses ${plural(suppressions.length, 'finding')}`, suppressions, view),
    ...skipLists(report.coverage.skipped, view),
    `${verdict}\n${style.dim(wrap(`${coverageOf(report)} ${report.model.note ?? ''}`, '', view))}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
