import { Argument, type Command } from 'commander';
import { openRepository } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';
import { plural } from '../core/phrases.ts';
import { VERDICTS } from '../record/entry.ts';
import { NOTES_REF, type Verdict, pruneNotes, recordReview, recordVerdict } from '../record/notes.ts';
import { oneLine, printable } from '../report/escape.ts';
import { readReport, reportFiles } from '../report/read.ts';
import { findExplanation } from './explain.ts';
import { print } from './io.ts';
import { type ModelFlags, addModelOptions, modelRequestOf, pathsOf, policySourceOf, wholeNumber } from './options.ts';
import { progressDisplay } from './progress.ts';

const DAY = 86_400_000;

interface CommentOptions extends ModelFlags {
  file?: string;
  line?: number;
  policy?: string;
}

export function addRecordCommands(command: Command): void {
  command
    .description(`Keeps reviews, verdicts and comments in the git notes under ${NOTES_REF}, for ocr stats and ocr log.`)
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

  addModelOptions(command.command('comment'))
    .description("keep a person's review comment, filed by the model")
    .argument('<text>')
    .option('--file <path>', 'the file that it is about')
    .option('--line <number>', 'its line there, in HEAD', wholeNumber)
    .option('--policy <file>', 'the policy, for its rules (default: .review-rules.yaml)')
    .addHelpText('after', '\nExample:\n  ocr record comment "Use the logger here" --file app.py --line 12')
    .action(recordComment);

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

async function recordComment(comment: string, options: CommentOptions): Promise<void> {
  const [{ fileComment }, { policyOf, readWorkTreePolicy }] = await Promise.all([
    import('../learning/comments.ts'),
    import('../review/policy.ts'),
  ]);
  const repository = await openRepository({ root: process.cwd() });
  const { policy } = await policyOf(
    await readWorkTreePolicy(repository.root, (await policySourceOf(options.policy)).path),
  );
  const [file] = (await pathsOf(options.file === undefined ? [] : [options.file])) ?? [];
  const [commit] = file ? await describeObjects(repository, ['HEAD^{commit}'], 'objectname') : [];
  const { theme, category, rule_id, not_filed } = await fileComment(
    {
      repository,
      policy,
      model: modelRequestOf(options),
      options: { folder: repository.root, onProgress: progressDisplay() },
    },
    { comment, file, line: options.line, commit },
  );
  const filing = `under ${category}${theme ? `, as "${theme}"` : ''}. ${rule_id ? `The rule for it is ${rule_id}` : 'No rule covers it'}.`;
  print(oneLine(not_filed ? `Recorded, but not filed: ${not_filed}` : `Recorded ${filing}`));
}
