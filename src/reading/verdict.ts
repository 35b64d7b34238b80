import type { ChangedFile } from '../change/types.ts';
import type { Answer } from '../core/answer.ts';
import type { Ask, Question } from '../llm/answers.ts';
import type { Desk } from './job.ts';

/** Between these, a look-up may settle what the code alone did not. */
const DOUBT = [0.2, 0.9] as const;

/** Asks a yes-or-no question about these lines, with look-ups while the model is in doubt, if the policy allows them. */
export async function verdict(
  desk: Desk,
  ask: Ask,
  first: Question,
  file: ChangedFile,
  lines: number[],
): Promise<Answer> {
  for (let question = first; ;) {
    const answer = await ask(question);
    const doubtful = answer.probability > DOUBT[0] && answer.probability < DOUBT[1];
    const allowed = desk.policy.model.context?.includes('tools');
    const deeper = doubtful && allowed && (await desk.toolbox.deepen(ask, question, file, lines));
    if (!deeper) return answer;
    question = deeper;
  }
}
