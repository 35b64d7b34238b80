import type { Command } from 'commander';
import { openRepository } from '../change/git.ts';
import { plural } from '../core/phrases.ts';
import { type Commit, readLog } from '../record/log.ts';
import { code, prose } from '../report/escape.ts';
import { placeName } from '../report/summary.ts';
import { print, printJson } from './io.ts';
import { choice, wholeNumber } from './options.ts';

export function addLogCommand(command: Command): void {
  command
    .description('Prints commits with the issues that they name and their recorded reviews.')
    .argument('[range]', 'a revision or a range', 'HEAD')
    .option('-n, --max-count <count>', 'the most commits (default: 20, or all of a range)', wholeNumber)
    .addOption(choice('--format <format>', 'what to print', ['json', 'markdown']))
    .addHelpText('after', '\nExample:\n  ocr log v1.0..HEAD --format markdown')
    .action(async (range: string, { maxCount, format }: { maxCount?: number; format: string }) => {
      const repository = await openRepository({ root: process.cwd() });
      const log = await readLog(repository, range, maxCount ?? (range.includes('..') ? -1 : 20));
      if (format === 'json') printJson(log);
      else print(log.commits.map(commitMarkdown).join('\n') || 'No commits.');
    });
}

function commitMarkdown({ id, subject, author, date, issues, reviews }: Commit): string {
  const named = issues.map((issue) => `${issue.closes ? 'closes ' : ''}${code(issue.id)}`);
  return [
    `- ${code(id.slice(0, 12))} ${prose(subject)} (${prose(author)}, ${date.slice(0, 10)})`,
    ...(named.length > 0 ? [`  - Issues: ${named.join(', ')}`] : []),
    ...reviews.flatMap(({ status, findings }) => [
      `  - Review: ${status}, ${plural(findings.length, 'finding')}`,
      ...findings.map((finding) => `    - ${finding.severity} ${code(finding.rule_id)} ${code(placeName(finding))}`),
    ]),
  ].join('\n');
}
