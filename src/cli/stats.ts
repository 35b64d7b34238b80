import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { findRepository, notARepository } from '../change/git.ts';
import { plural } from '../core/phrases.ts';
import { type NoteEntry, entryOf } from '../record/entry.ts';
import { CommitGraph } from '../record/history.ts';
import { readEntries } from '../record/notes.ts';
import { type RuleStats, type Stats, statsOf } from '../record/stats.ts';
import type { Theme } from '../record/themes.ts';
import { oneLine, printable } from '../report/escape.ts';
import { readReport, reportFiles } from '../report/read.ts';
import { print, printJson, style } from './io.ts';
import { choice } from './options.ts';

const BAR = 12;
const SPARKS = ' ▁▂▃▄▅▆▇█';

export function addStatsCommand(command: Command): void {
  command
    .description('Shows what becomes of the findings of each rule, and what reviewers keep asking for.')
    .argument('[reports...]', 'JSON reports, or folders of them, instead of the git notes')
    .addOption(choice('--format <format>', 'what to print', ['text', 'json']))
    .addHelpText('after', '\nExample:\n  ocr review --base main --record && ocr stats')
    .action(statsCommand);
}

async function statsCommand(paths: string[], { format }: { format: string }): Promise<void> {
  const repository = await findRepository({ root: process.cwd() });
  let entries: NoteEntry[] = [];
  if (paths.length > 0) {
    for (const path of await reportFiles(paths))
      entries.push(entryOf(await readReport(path), (await stat(path)).mtime));
  } else if (repository) entries = [...(await readEntries(repository)).values()].flat();
  else throw notARepository(process.cwd());

  const stats = await statsOf(entries, await CommitGraph.of(repository));
  if (format === 'json') printJson(stats);
  else print(statsText(stats));
}

function statsText(stats: Stats): string {
  const sections = [...(stats.reviews + stats.rules.length > 0 ? [rulesText(stats)] : []), ...themeSections(stats)];
  return sections.join('\n\n') || 'Nothing is recorded. Use ocr review --record.';
}

function themeSections({ comments, themes }: Stats): string[] {
  if (comments === 0) return [];
  const section = (title: string, some: Theme[]): string[] =>
    some.length > 0 ? [[style.bold(title), ...some.map(themeLine)].join('\n')] : [];
  const uncovered = themes.filter(({ rule_id }) => rule_id === null);
  const [filed, unfiled] = [
    uncovered.filter(({ category }) => category),
    uncovered.filter(({ category }) => !category),
  ];
  const next = themes.length > 0 ? 'Draft a rule for a theme with ocr rules suggest ID.' : 'No theme recurs yet.';
  return [
    ...section('Reviewers keep asking for these, and no rule covers them', filed),
    ...section('Reviewers keep asking for these, which no model has filed', unfiled),
    ...section(
      'Reviewers keep asking for these, although there is a rule',
      themes.filter(({ rule_id }) => rule_id),
    ),
    `From ${plural(comments, 'review comment')}. ${next}`,
  ];
}

function themeLine({ id, count, name, category, rule_id }: Theme): string {
  const filing = [category, rule_id].filter(Boolean).join(', ');
  return `  ${printable(id)} ${String(count).padStart(3)}×  ${oneLine(name)}${filing && style.dim(` (${printable(filing)})`)}`;
}

function rulesText({ reviews, rules }: Stats): string {
  if (rules.length === 0) return `No findings in ${plural(reviews, 'review')}.`;
  const heads = ['Rule', 'Fired', 'Fixed', 'Dismissed', 'Open', 'To fix'];
  const rows = rules.map((rule) => {
    const counts = [rule.fired, rule.fixed, rule.dismissed, rule.open].map(String);
    return [printable(rule.rule_id), ...counts, timeText(rule.median_hours_to_fix)];
  });
  const widths = heads.map((head, at) => Math.max(head.length, ...rows.map((row) => row[at]?.length ?? 0)));
  const aligned = (row: string[]): string =>
    row.map((cell, at) => (at === 0 ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0))).join('  ');
  const retiring = rules.filter((rule) => rule.retire).map((rule) => `  ${printable(rule.rule_id)}: ${rule.retire}`);
  // The bar repeats the counts, so it is what a narrow terminal goes without.
  const hasBar = aligned(heads).length + 2 * (BAR + 2) <= (process.stdout.columns || Infinity);
  const line = (row: string[], outcome: string, weeks: string): string =>
    [aligned(row), ...(hasBar ? [outcome] : []), weeks].join('  ').trimEnd();
  const legend = ` ${style.green('█')} fixed, ${style.red('▒')} dismissed, ${style.dim('·')} open.`;
  return [
    style.bold(line(heads, 'Outcome'.padEnd(BAR), '12 weeks')),
    ...rules.map((rule, at) => line(rows[at] ?? [], bar(rule), sparkline(rule.weekly))),
    '',
    `From ${plural(reviews, 'review')}.${hasBar ? legend : ''}`,
    ...(retiring.length > 0 ? ['', style.bold('Worth retiring, with severity: off in the policy'), ...retiring] : []),
  ].join('\n');
}

function timeText(hours: number | null): string {
  if (hours === null) return '-';
  if (hours < 1) return `${Math.round(hours * 60)} min`;
  return hours < 48 ? `${Math.round(hours)} h` : `${Math.round(hours / 24)} d`;
}

function bar({ fired, fixed, dismissed }: RuleStats): string {
  const [first, second] = [Math.round((BAR * fixed) / fired), Math.round((BAR * (fixed + dismissed)) / fired)];
  return style.green('█'.repeat(first)) + style.red('▒'.repeat(second - first)) + style.dim('·'.repeat(BAR - second));
}

function sparkline(counts: number[]): string {
  const most = Math.max(1, ...counts);
  return counts.map((count) => SPARKS[Math.ceil((count / most) * (SPARKS.length - 1))]).join('');
}
