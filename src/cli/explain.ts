import type { Command } from 'commander';
import { findRepository } from '../change/git.ts';
import type { Answer } from '../core/answer.ts';
import { UsageError } from '../core/errors.ts';
import { type Explanation, explain } from '../record/explanation.ts';
import { lastReview } from '../record/last.ts';
import { oneLine } from '../report/escape.ts';
import { readReport } from '../report/read.ts';
import { percent, renderEvidence } from '../report/text-evidence.ts';
import { log, print, printJson, style } from './io.ts';
import { type ModelFlags, addModelOptions, choice, modelRequestOf } from './options.ts';
import { progressDisplay } from './progress.ts';
import { viewOf } from './view.ts';

interface Options extends ModelFlags {
  report?: string;
  again?: boolean;
  format: string;
}

const EXAMPLES = `
Examples:
  ocr explain a7f3e2b1                               from the last review here
  ocr explain a7f3e2b1 --report report.json --again  from CI, and ask once more`;

export function addExplainCommand(command: Command): void {
  command
    .description('Shows how a finding arose: its rule, AST path, flow, tools, prompts and answers.')
    .argument('<fingerprint>', 'the finding, or the start of its fingerprint')
    .option('--report <file>', 'a JSON report instead of the last review')
    .option('--again', "put the finding's questions to the model again")
    .addOption(choice('--format <format>', 'what to print', ['text', 'json']));
  addModelOptions(command).addHelpText('after', EXAMPLES).action(explainCommand);
}

export async function findExplanation(start: string, path: string | undefined): Promise<Explanation> {
  const report = path ? await readReport(path) : lastReview(await findRepository({ root: process.cwd() }));
  if (!report) throw new UsageError('No review has run here yet.', 'Run ocr review, or name a report with --report.');
  return explain(report, start, path ?? 'the last review');
}

async function explainCommand(start: string, options: Options): Promise<void> {
  const explanation = await findExplanation(start, options.report);
  const { finding, rule, set_aside } = explanation;
  const asText = options.format === 'text';
  if (asText) print(renderEvidence(finding, rule?.description, viewOf()));
  if (asText && set_aside) print(`\n${style.bold(oneLine(set_aside))}`);

  const again = options.again ? await askOnceMore(finding.evidence.answers ?? [], options) : undefined;
  if (again?.length === 0) log('No model took part in this finding, so there is no question to ask again.');
  if (!asText) return printJson({ ...explanation, again });
  for (const [at, { model, same_model, probability, text, holds }] of again?.entries() ?? []) {
    const verdict = holds ? style.green('The answer holds') : style.red('The answer does not hold');
    const by = `${oneLine(model)}${same_model ? '' : ', which is another model'}`;
    print(`\n${style.bold(`Question ${at + 1} again, to ${by}`)}`);
    print(`  ${verdict}: ${text === undefined ? `the probability of yes is ${percent(probability)}` : oneLine(text)}`);
  }
}

async function askOnceMore(answers: Answer[], options: ModelFlags): Promise<Explanation['again']> {
  const { askAgain } = await import('../reading/again.ts');
  const again: Explanation['again'] = [];
  for (const first of answers) {
    const { answer, sameModel, holds } = await askAgain(first, modelRequestOf(options), {
      onProgress: progressDisplay(),
    });
    again.push({
      model: answer.model,
      same_model: sameModel,
      probability: answer.probability,
      text: answer.format && answer.text,
      holds,
    });
  }
  return again;
}
