import { type Command, Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import { keepLastReview } from '../record/last.ts';
import { type TextView, renderFindings, renderText } from '../report/text.ts';
import { EXIT_CODES } from '../review/gate.ts';
import type { Subject } from '../review/open.ts';
import { review } from '../review/review.ts';
import { parseShard } from '../review/shard.ts';
import { isTerminal, log, print, printJson } from './io.ts';
import {
  type ReviewOptions,
  addModelOptions,
  addPolicyOptions,
  addTargetOptions,
  choice,
  pathsOf,
  requestOf,
} from './options.ts';
import { viewOf } from './view.ts';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;
export type Format = (typeof FORMATS)[number];

interface Options extends ReviewOptions {
  format: Format;
  dryRun?: boolean;
  record?: boolean;
  import?: string[];
  baseline?: string;
}

const EXAMPLES = `
Exit status: 0 pass, 1 fail, 2 incomplete or a wrong option.

Examples:
  ocr review                                 the staged change
  ocr review --base main --model none        this branch, with rules alone
  git diff | ocr review --diff -             what is not staged yet
  ocr review --all src/api                   one folder, whole
  ocr review --base main --import a.sarif    with another tool's findings
  ocr review --all --format sarif > a.sarif  every file`;

export function formatOption(): Option {
  return choice('--format <format>', 'what to print', FORMATS);
}

export function addReviewCommand(command: Command): void {
  command.description('Reviews the staged change, a range, a commit, patches or every file.');
  addPolicyOptions(addModelOptions(addTargetOptions(command)))
    .argument('[path...]', 'only these files or folders')
    .option('--import <file...>', "other tools' SARIF, to report on the changed lines")
    .option('--baseline <report>', 'with --all: leave out what this earlier JSON report holds')
    .option('--require-model', 'the review is incomplete unless the model reads all that it should')
    .option('--shard <i/n>', 'review one share of n; ocr merge joins them', parseShard)
    .addOption(formatOption())
    .option('--record', 'keep the review in git notes, for ocr stats and ocr log')
    .addOption(new Option('--dry-run', 'check the set-up, and show what would be read').conflicts('record'))
    .addHelpText('after', EXAMPLES)
    .action(reviewCommand);
}

async function baselineOf({ baseline, all }: Options): Promise<Report | undefined> {
  if (baseline === undefined) return undefined;
  if (!all)
    throw new UsageError('--baseline goes with --all.', 'The review of a change already leaves out what is old.');
  return (await import('../report/read.ts')).readReport(baseline);
}

async function reviewCommand(paths: string[], options: Options): Promise<void> {
  const request = {
    ...(await requestOf(options)),
    paths: await pathsOf(paths),
    imports: options.import,
    baseline: await baselineOf(options),
    walkthrough: options.format !== 'sarif',
  };
  if (options.dryRun) return (await import('./dry-run.ts')).dryRun(request, options.format);
  if (
    options.record &&
    (options.shard || request.paths || request.baseline || ['staged', 'patch'].includes(request.target.kind))
  ) {
    throw new UsageError(
      'Only a whole review of commits can be recorded.',
      'Use --base, --commit or --all, and no paths, --baseline or --shard.',
    );
  }
  let subject: Subject | undefined;
  let view = viewOf();
  const shown = new Set<string>();
  const report = await review({
    ...request,
    onOpen: (opened) => (view = viewOf((subject = opened))),
    onRuleFindings(findings) {
      if (options.format !== 'text' || !isTerminal(process.stdout) || findings.length === 0) return;
      print(renderFindings(findings, view));
      for (const finding of findings) shown.add(finding.fingerprint);
    },
  });
  if (subject && !keepLastReview(subject.repository, report) && report.findings.length > 0) {
    log('This review could not be stored, so ocr explain will not find it.');
  }
  if (subject?.change.files.length === 0 && !options.shard) {
    const staged = 'Nothing is staged. Stage a change with git add, or choose one with --base, --commit or --all.';
    log(request.target.kind === 'staged' ? staged : 'The change is empty.');
  } else if (request.paths && report.coverage.hunks === 0 && !options.shard)
    log(
      `Nothing in those paths ${options.all ? 'is committed' : 'is part of the change. Add --all to review them whole'}.`,
    );
  await printReport(report, options.format, view, shown);
  if (options.record && subject?.repository) {
    await (await import('../record/notes.ts')).recordReview(subject.repository, report);
  }
}

/** Also sets the exit status, which no format changes. */
export async function printReport(report: Report, format: Format, view: TextView, shown?: Set<string>): Promise<void> {
  process.exitCode = EXIT_CODES[report.status];
  if (format === 'text') return print(renderText(report, view, shown));
  // Standard output may be going to a file that nobody reads.
  for (const { message, remedy, blocking } of report.problems)
    log(`${blocking ? 'error' : 'note'}: ${message}\n${remedy}`);
  if (format === 'json') printJson(report);
  else if (format === 'sarif') print((await import('../report/sarif.ts')).renderSarif(report));
  else print((await import('../report/markdown.ts')).renderMarkdown(report));
}
