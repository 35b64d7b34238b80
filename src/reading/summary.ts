import { fill, promptVersion } from '../llm/prompts.ts';
import { excerptsOf } from './excerpts.ts';
import type { Job, ReviewContext } from './job.ts';
import { sentences } from './shape.ts';

export const SUMMARY_CHARACTERS = 600;
const TOKENS = { slow: 60, fast: 200 };

/** Undefined for a change to nothing but docs, comments, layout or generated files. */
export async function summaryJob(context: ReviewContext, slow: boolean): Promise<Job | undefined> {
  const { language } = context.policy.model;
  const excerpts = await excerptsOf(context, slow);
  if (!excerpts) return undefined;
  const { material, kind } = excerpts;
  const question =
    (slow ? fill('summary', 'short', { kind: fill('summary', kind) }) : fill('summary', 'long')) +
    (language ? fill('summary', 'language', { language }) : '');
  // Most other languages take more tokens than English.
  const write = { maxTokens: (slow ? TOKENS.slow : TOKENS.fast) * (language ? 2 : 1) };
  const asked = { material, question, gist: question.trim(), version: promptVersion('summary'), write };
  return {
    places: [],
    question: 'What does the change do?',
    async run(ask, result) {
      result.summary = await ask(asked, ({ answer: { text = '' }, cutOff }) => {
        const [paragraph = ''] = text.trim().split(/(?<!:)\n\s*\n/);
        if (paragraph === '') return undefined;
        return sentences(paragraph, SUMMARY_CHARACTERS, Boolean(cutOff) && paragraph === text.trim());
      });
    },
  };
}
