import { appendFile, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import type { Report } from '../core/report.ts';
import { type MarkdownOptions, renderChatMessage, renderMarkdown } from '../report/markdown.ts';
import { renderSarif } from '../report/sarif.ts';
import { countOf, coverageOf, verdictOf } from '../report/summary.ts';

/** The runner drops a summary of over 1 MiB whole. */
const LARGEST_SUMMARY = 1_000_000;

export function setVerdictOutputs(report: Report): void {
  const result = {
    status: report.status,
    summary: `${verdictOf(report)}. ${coverageOf(report)}`,
    critical_count: countOf(report, 'CRITICAL'),
    high_count: countOf(report, 'HIGH'),
    medium_count: countOf(report, 'MEDIUM'),
    low_count: countOf(report, 'LOW'),
  };
  setOutput('status', result.status);
  setOutput('critical-count', result.critical_count);
  setOutput('high-count', result.high_count);
  setOutput('result', result);
}

/** Writes NAME.json, NAME.sarif and NAME.md outside the workspace. Shards differ in NAME, so that they can share a folder. */
export async function writeReportFiles(report: Report, filesUrl?: string): Promise<void> {
  const folder = await mkdtemp(join(process.env.RUNNER_TEMP || tmpdir(), 'open-code-review-'));
  const stem = join(folder, report.shard ? `report-${report.shard.index}-of-${report.shard.count}` : 'report');
  await writeFile(`${stem}.json`, `${JSON.stringify(report, null, 2)}\n`);
  setOutput('report-file', `${stem}.json`);
  await writeFile(`${stem}.sarif`, renderSarif(report));
  setOutput('sarif-file', `${stem}.sarif`);
  await writeFile(`${stem}.md`, renderChatMessage(report, filesUrl));
}

/** `notes` are Markdown about this run, for whoever keeps the workflow. */
export async function writeJobSummary(report: Report, markdown: MarkdownOptions, notes: string[]): Promise<void> {
  const file = process.env.GITHUB_STEP_SUMMARY;
  const text = renderMarkdown(report, { ...markdown, maxBytes: LARGEST_SUMMARY });
  if (file) await appendFile(file, [text, ...notes.map((note) => `> ${note}\n`)].join('\n'));
}
