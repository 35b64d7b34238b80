import { plural } from '../core/phrases.ts';
import { UsageError } from '../core/errors.ts';
import { oneLine, printable } from '../report/escape.ts';
import { type TextView, list, placeLabel, problemText, skipLists } from '../report/text.ts';
import { type Preview, preview } from '../review/preview.ts';
import type { ReviewRequest } from '../review/request.ts';
import { print, printJson } from './io.ts';
import { viewOf } from './view.ts';

const EXAM_NOTES = {
  passed: 'passed',
  failed: 'failed, so the model would not look for faults',
  unfinished: 'still to pass, before the model looks for faults',
};

export async function dryRun(request: ReviewRequest, format: string): Promise<void> {
  if (format !== 'text' && format !== 'json') {
    throw new UsageError(`A dry run has no report to print as ${format}.`, 'Use --format text or json.');
  }
  const plan = await preview(request);
  if (format === 'json') printJson(plan);
  else print(previewText(plan, viewOf()));
  process.exitCode = plan.ready ? 0 : 2;
}

function previewText({ ready, policy, parsers, files, skipped, problems, model }: Preview, view: TextView): string {
  const { style } = view;
  const setUp = [
    `Policy   ${policy.path ?? 'the built-in rules'}: ${plural(policy.rules, 'rule')} in force`,
    `Parsers  ${parsers.join(', ') || 'none needed'}`,
    `Model    ${model ? `${model.name}: ${model.health ?? 'cannot be used'}` : 'off'}`,
    ...(model?.exam ? [`Exam     ${EXAM_NOTES[model.exam]}`] : []),
    ...(model?.summary ? ['Summary  the model would say what the change does'] : []),
  ];
  const fileRows = files.map(
    (each) => `${placeLabel(each, view)}: ${plural(each.hunks, 'hunk')}, ${each.language ?? 'text'}`,
  );
  const placeRows = (model?.places ?? []).map(
    (place) => `${placeLabel(place, view)}: ${oneLine(place.questions.join(' '))}`,
  );
  return [
    setUp.map(printable).join('\n'),
    ...problems.map((problem) => problemText(problem, view)),
    ...list(`The rules would read ${plural(files.length, 'file')}`, fileRows, view),
    ...list(`The model would read ${plural(placeRows.length, 'place')}, for up to ${model?.budget} s`, placeRows, view),
    ...skipLists(skipped, view),
    style.bold(`${ready ? style.green('Ready.') : style.red('Not ready.')} This was a dry run: there is no verdict.`),
  ].join('\n\n');
}
