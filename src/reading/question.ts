import type { Change } from '../change/types.ts';
import type { Answer, Usage } from '../core/answer.ts';
import { UsageError } from '../core/errors.ts';
import type { Question } from '../llm/answers.ts';
import { fill, promptVersion } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { FILE_ROLES, roleOf } from '../change/role.ts';
import { marked } from './code.ts';
import { type ReviewContext, contextOf, instructionsFor } from './job.ts';
import type { ModelRequest } from './request.ts';
import { Session } from './session.ts';
import { sizesOf } from './sizes.ts';
import { type AskOptions, refuseIfTouched, requiredModel } from './setting.ts';

export interface Reply {
  answer: Answer;
  cutOff: boolean;
  /** The model is shown only as much of a change as fits one request. */
  coverage: { hunks: number; model: number };
  usage: Usage;
}

const SLOW_CHARACTERS = 4500;
const QUESTION_CHARACTERS = 1000;
const SLOW_ANSWER_TOKENS = 300;
const LINES_A_HUNK = 150;

/** Puts a person's question about a change to the model. */
export async function askAbout(
  text: string,
  change: Change,
  policy: Policy,
  request: ModelRequest,
  options: AskOptions = {},
): Promise<Reply> {
  if (text.trim() === '' || text.length > QUESTION_CHARACTERS) {
    throw new UsageError(`A question has 1 to ${QUESTION_CHARACTERS} characters.`, 'Put it in quotes after `ocr ask`.');
  }
  const model = requiredModel(request, policy, options);
  refuseIfTouched(model, change, options.folder);
  const context = contextOf(change, policy);
  if (!change.files.some(({ path }) => inScope(policy, path))) {
    throw new UsageError('The change is empty.', 'Stage one, or name one with --base or --commit.');
  }
  const session = await Session.open(model, request, policy, options);
  const { slow, unit, answerTokens } = sizesOf(session.limits);
  const { material, coverage } = await showChange(context, slow ? SLOW_CHARACTERS : unit);
  const gist = context.files.mask(text.trim());
  const { language } = policy.model;
  const question: Question = {
    material,
    gist,
    question: fill('ask', 'question', { question: gist }) + (language ? fill('summary', 'language', { language }) : ''),
    version: promptVersion('ask'),
    write: { maxTokens: slow ? SLOW_ANSWER_TOKENS : answerTokens },
  };
  const { answer, cutOff = false } = await session.finish((ask) => ask(question, (response) => response));
  return { answer, cutOff, coverage, usage: session.usage };
}

/** Source first, then tests and the rest, for as long as there is room. */
async function showChange(
  context: ReviewContext,
  room: number,
): Promise<Pick<Reply, 'coverage'> & { material: string }> {
  const { change, policy } = context;
  const files = change.files
    .filter(({ path }) => inScope(policy, path))
    .toSorted((a, b) => FILE_ROLES.indexOf(roleOf(a.path)) - FILE_ROLES.indexOf(roleOf(b.path)));

  const coverage = { hunks: change.files.reduce((sum, { hunks }) => sum + hunks.length, 0), model: 0 };
  const shown: string[] = [];
  const omitted: string[] = [];
  for (const file of files) {
    const path = context.files.path(file.path);
    let whole = 0;
    for (const [index, hunk] of file.hunks.entries()) {
      if (room <= 0) break;
      const lines = [
        index === 0 ? `--- ${path} (${file.status})` : '@@',
        ...marked(await context.files.diffLines(file, hunk.lines.slice(0, LINES_A_HUNK), 'lines')),
      ];
      const fitting = lines.filter((line) => (room -= line.length + 1) >= 0);
      shown.push(...fitting);
      if (fitting.length > hunk.lines.length) whole++;
    }
    coverage.model += whole;
    if (whole === 0 || whole < file.hunks.length) omitted.push(path);
  }
  const rest = omitted.length > 0 ? fill('ask', 'omitted', { files: omitted.join(', ').slice(0, 500) }) : '';
  const instructions = instructionsFor(
    context,
    files.map(({ path }) => path),
  );
  return { material: fill('ask', 'material', { diff: shown.join('\n') }) + rest + instructions, coverage };
}
