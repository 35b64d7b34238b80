import type { Command } from 'commander';
import { readReport, reportFiles } from '../report/read.ts';
import { mergeReports } from '../review/merge.ts';
import { type Format, formatOption, printReport } from './review.ts';
import { viewOf } from './view.ts';

const EXAMPLE = `
Example:
  ocr review --all --shard 1/2 --format json > shards/1.json
  ocr review --all --shard 2/2 --format json > shards/2.json
  ocr merge shards`;

export function addMergeCommand(command: Command): void {
  command
    .description('Joins the reports of shards into one verdict. A missing or mismatched shard makes it incomplete.')
    .argument('<reports...>', 'JSON reports, or folders of them')
    .addOption(formatOption())
    .addHelpText('after', EXAMPLE)
    .action(async (paths: string[], { format }: { format: Format }) => {
      const reports = await Promise.all((await reportFiles(paths)).map(readReport));
      await printReport(mergeReports(reports), format, viewOf());
    });
}
