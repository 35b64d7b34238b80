import { Argument, type Command } from 'commander';
import { openRepository } from '../change/git.ts';
import { VERDICTS } from '../record/entry.ts';
import { NOTES_REF, type Verdict, pruneNotes, recordReview, recordVerdict } from '../record/notes.ts';
import { printable } from '../report/escape.ts';
import { readReport } from '../report/read.ts';
import { plural } from '../report/summary.ts';
import { findExplanation } from './explain.ts';
import { print } from './io.ts';
import { wholeNumber } from './options.ts';
import { reportFiles } from './reports.ts';

const DAY = 86_400_000;

export function addRecordCommands(command: Command): void {
  command
    .description(`Keeps reviews and verdicts in the git notes under ${NOTES_REF}, for ocr stats and ocr log.`)
    .addHelpText('after', `\nExample:\n  ocr record add report.json && git push origin ${NOTES_REF}`);

  command
    .command('add')
    .description('keep reports, such as those of CI')
    .argument('<reports...>', 'JSON reports, or folders of them')
    .addHelpText('after', '\nExample:\n  ocr record add report.json')
    .action(async (paths: string[]) => {
      const repository = await openRepository({ root: process.cwd() });
      const files = await reportFiles(paths);
      for (const file of files) await recordReview(repository, await readReport(file));
      print(`Recorded ${plural(files.length, 'review')}.`);
    });

  command
    .command('verdict')
    .description('say what a finding was worth; this lifts no block')
    .argument('<fingerprint>', 'the finding, or the start of its fingerprint')
    .addArgument(new Argument('<verdict>').choices(VERDICTS))
    .argument('[reason]')
    .option('--report <file>', 'a JSON report instead of the last review')
    .addHelpText('after', '\nExample:\n  ocr record verdict a7f3e2b1 wrong "the name comes from a fixed list"')
    .action(
      async (start: string, verdict: Verdict['verdict'], reason: string | undefined, options: { report?: string }) => {
        const { fingerprint, rule_id } = (await findExplanation(start, options.report)).finding;
        await recordVerdict(await openRepository({ root: process.cwd() }), { fingerprint, rule_id, verdict, reason });
        print(printable(`Recorded ${fingerprint} of ${rule_id} as ${verdict}.`));
      },
    );

  command
    .command('prune')
    .description('remove old notes')
    .option('--older-than <days>', 'the age of the oldest to keep', wholeNumber, 180)
    .addHelpText('after', '\nExample:\n  ocr record prune --older-than 90')
    .action(async ({ olderThan }: { olderThan: number }) => {
      const repository = await openRepository({ root: process.cwd() });
      print(`Removed ${plural(await pruneNotes(repository, new Date(Date.now() - olderThan * DAY)), 'note')}.`);
    });
}
