import type { Command } from 'commander';
import * as v from 'valibot';
import { UsageSchema } from '../core/answer.ts';
import { oneLine } from '../report/escape.ts';
import { print, printJson, style } from './io.ts';
import { type ModelFlags, addModelOptions, choice, modelRequestOf } from './options.ts';
import { progressDisplay } from './progress.ts';

export const ExamOutputSchema = v.object({
  schema_version: v.literal(1),
  model: v.string(),
  /** Of the exam's changes and the prompts. */
  exam_version: v.string(),
  passed: v.boolean(),
  /** It had got `right` of the first `pairs` pairs right when the outcome was clear. */
  right: v.number(),
  pairs: v.number(),
  marks: v.array(
    v.object({ path: v.string(), fault: v.string(), mark: v.picklist(['right', 'missed', 'false-alarm', 'unusable']) }),
  ),
  usage: UsageSchema,
});
type ExamOutput = v.InferOutput<typeof ExamOutputSchema>;

interface Options extends ModelFlags {
  all?: boolean;
  format: string;
}

export function addExamCommand(models: Command): void {
  addModelOptions(models.command('test [model]'))
    .description('run the exam that decides whether a model looks for faults; it has no budget unless you give one')
    .option('--all', 'set every change, even once the outcome is clear')
    .addOption(choice('--format <format>', 'what to print', ['text', 'json']))
    .addHelpText('after', '\nExample:\n  ocr models test qwen3.5:4b --endpoint http://localhost:11434/v1')
    .action(testModel);
}

async function testModel(name: string | undefined, options: Options): Promise<void> {
  const [{ resultOf, takeExam }, { examPairs, examVersion }, { Session }, { requiredModel }] = await Promise.all([
    import('../reading/exam.ts'),
    import('../reading/exam-pairs.ts'),
    import('../reading/session.ts'),
    import('../reading/setting.ts'),
  ]);
  const request = modelRequestOf({ ...options, model: name ?? options.model, budget: options.budget ?? Infinity });
  const [policy, watcher] = [{ model: {} }, { onProgress: progressDisplay() }];
  const session = await Session.open(requiredModel(request, policy, watcher), request, policy, watcher);
  const marks = await takeExam(session, options.all).finally(() => session.cache.close());
  const { state, right, pairs } = resultOf(marks);
  if (state === 'unfinished') throw session.spent;

  const output: ExamOutput = {
    schema_version: 1,
    model: session.identity.name,
    exam_version: examVersion(),
    passed: state === 'passed',
    right,
    pairs,
    marks: examPairs()
      .slice(0, options.all ? marks.length : pairs)
      .map(({ path, fault }, at) => ({ path, fault, mark: marks[at] ?? 'unusable' })),
    usage: session.usage,
  };
  if (options.format === 'json') printJson(output);
  else print(examText(output));
  process.exitCode = output.passed ? 0 : 1;
}

function examText({ model, passed, right, pairs, marks }: ExamOutput): string {
  const rows = marks.map(({ path, fault, mark }) => {
    const label = (mark === 'right' ? style.green : style.red)(mark.replace('-', ' ').padEnd(11));
    return `${label}  ${path}: ${style.dim(fault)}`;
  });
  const outcome = passed
    ? 'Reviews will have it look for faults.'
    : 'Reviews will use it only for summaries and `ask:` rules. For a deeper review, name a stronger model or an --endpoint.';
  const verdict = `${oneLine(model)} ${passed ? 'passed' : 'failed'}, with ${right} of ${pairs} pairs right.`;
  return [...rows, '', `${style.bold(verdict)} ${outcome}`].join('\n');
}
