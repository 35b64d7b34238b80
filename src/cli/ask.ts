import type { Command } from 'commander';
import * as v from 'valibot';
import { AnswerSchema, UsageSchema } from '../core/answer.ts';
import { printable } from '../report/escape.ts';
import { log, print, printJson } from './io.ts';
import { type ReviewOptions, addModelOptions, addTargetOptions, choice, requestOf } from './options.ts';

export const AskOutputSchema = v.object({
  schema_version: v.literal(1),
  answer: AnswerSchema,
  coverage: v.object({ hunks: v.number(), model: v.number() }),
  usage: UsageSchema,
});

export function addAskCommand(command: Command): void {
  addModelOptions(addTargetOptions(command))
    .description('Puts a question about a change to the model. By default the change is the staged one.')
    .argument('<question>')
    .option('--policy <file>', 'the policy, for its model and scope (default: .review-rules.yaml)')
    .addOption(
      choice('--format <format>', 'json has the whole record: prompt, model, tokens and time', ['text', 'json']),
    )
    .addHelpText('after', '\nExample:\n  ocr ask "Explain this to a product manager" --base main')
    .action(ask);
}

export async function ask(question: string, options: ReviewOptions & { format: string }): Promise<void> {
  const [{ openReview }, { askAbout }] = await Promise.all([
    import('../review/open.ts'),
    import('../reading/question.ts'),
  ]);
  const request = await requestOf(options);
  const { change, policy, root } = await openReview(request);
  const { cutOff, ...result } = await askAbout(question, change, policy, request.model, {
    folder: root,
    onProgress: request.onProgress,
  });
  if (options.format === 'json') {
    return printJson({ schema_version: 1, ...result } satisfies v.InferOutput<typeof AskOutputSchema>);
  }
  const { answer, coverage } = result;
  print((answer.text ?? '').split('\n').map(printable).join('\n'));
  const cut = cutOff ? ', and was cut short' : '';
  log(
    `${answer.model} read ${coverage.model} of ${coverage.hunks} hunks in full${cut}. Nothing has checked its answer.`,
  );
}
