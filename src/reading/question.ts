import type { Change } from '../change/types.ts';
import type { Answer, Usage } from '../core/answer.ts';
import { UsageError } from '../core/errors.ts';
import { AnswerCache, type Question, evaluate } from '../llm/answers.ts';
import type { Engine } from '../llm/engine.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { FILE_ROLES, roleOf } from '../change/role.ts';
import { withEngines } from './budget.ts';
import { Library } from './code.ts';
import type { ModelRequest } from './request.ts';
import { type AskOptions, budgetOf, refuseIfTouched, requiredModel } from './setting.ts';

export interface Consultation {
  answer: Answer;
  /** The model is shown only as much of a change as it can read in about a minute. */
  coverage: { hunks: number; model: number };
  usage: Usage;
}

const CHANGE_CHARACTERS = 4500;
const QUESTION_CHARACTERS = 1000;
const ANSWER_TOKENS = 300;
const LINES_A_HUNK = 150;

/** Puts a person's question about a change to the model. */
export async function askAbout(
  text: string,
  change: Change,
  policy: Policy,
  request: ModelRequest,
  options: AskOptions = {},
): Promise<Consultation> {
  if (text.trim() === '' || text.length > QUESTION_CHARACTERS) {
    throw new UsageError(`A question has 1 to ${QUESTION_CHARACTERS} characters.`, 'Put it in quotes after `ocr ask`.');
  }
  const model = requiredModel(request, policy, options);
  refuseIfTouched(model, change, options.folder);
  const library = new Library(change.files);
  const { material, coverage } = await showChange(change, policy, library);
  const gist = library.mask(text.trim());
  const question: Question = {
    material,
    gist,
    question: fill('ask', 'question', { question: gist }),
    version: promptVersion('ask'),
    write: { maxTokens: ANSWER_TOKENS },
  };

  const identity = await model.identify();
  const cache = await AnswerCache.open(identity, request.cache);
  const usage = { prompt_tokens: 0, output_tokens: 0 };
  let answer = cache.get(question);
  if (!answer) {
    answer = await withEngines(model, { budget: budgetOf(request, policy), jobs: 1 }, options, ([engine], signal) => {
      options.onProgress?.({ stage: 'model', message: `Asking ${identity.name}` });
      return evaluate(engine as Engine, identity, question, usage, signal);
    });
    cache.set(question, answer);
    await cache.close();
  }
  return { answer, coverage, usage };
}

/** Source first, then tests and the rest, for as long as there is room. */
async function showChange(
  change: Change,
  policy: Policy,
  library: Library,
): Promise<Pick<Consultation, 'coverage'> & { material: string }> {
  const files = change.files
    .filter(({ path }) => inScope(policy, path))
    .toSorted((a, b) => FILE_ROLES.indexOf(roleOf(a.path)) - FILE_ROLES.indexOf(roleOf(b.path)));
  if (files.length === 0)
    throw new UsageError('The change is empty.', 'Stage one, or name one with --base or --commit.');

  const coverage = { hunks: change.files.reduce((sum, { hunks }) => sum + hunks.length, 0), model: 0 };
  const shown: string[] = [];
  const omitted: string[] = [];
  let room = CHANGE_CHARACTERS;
  for (const file of files) {
    const path = library.mask(file.path);
    let whole = 0;
    for (const [index, hunk] of file.hunks.entries()) {
      if (room <= 0) break;
      const lines = [
        index === 0 ? `--- ${path} (${file.status})` : '@@',
        ...(await library.diff(file, hunk.lines.slice(0, LINES_A_HUNK), 'lines')),
      ];
      const fitting = lines.filter((line) => (room -= line.length + 1) >= 0);
      shown.push(...fitting);
      if (fitting.length > hunk.lines.length) whole++;
    }
    coverage.model += whole;
    if (whole === 0 || whole < file.hunks.length) omitted.push(path);
  }
  const rest = omitted.length > 0 ? fill('ask', 'omitted', { files: omitted.join(', ').slice(0, 500) }) : '';
  return { material: fill('ask', 'material', { diff: shown.join('\n') }) + rest, coverage };
}
