import * as v from 'valibot';
import type { Reply } from '../engine.ts';

const Candidate = v.object({ token: v.string(), logprob: v.nullable(v.number()) });
const Position = v.object({ ...Candidate.entries, top_logprobs: v.nullish(v.array(Candidate), []) });
const Count = v.nullish(v.number(), 0);

export const CompletionSchema = v.object({
  choices: v.tuple([
    v.object({
      message: v.object({ content: v.nullish(v.string(), '') }),
      logprobs: v.fallback(v.object({ content: v.array(Position) }), { content: [] }),
    }),
  ]),
  usage: v.nullish(
    v.object({
      prompt_tokens: Count,
      completion_tokens: Count,
      prompt_tokens_details: v.nullish(v.object({ cached_tokens: Count })),
    }),
  ),
});
export type Completion = v.InferOutput<typeof CompletionSchema>;

export function writtenText({ choices: [{ message }] }: Completion): string {
  return message.content.replace(/^\s*<think>[^]*?(<\/think>|$)/, '').trim();
}

/** With less on Yes and No together, the model was about to say something else. */
const LEAST_MASS = 0.05;

const wordOf = (text: string): string | undefined => /^[\W_]*(yes|no)\b/i.exec(text)?.[1]?.toLowerCase();

/** The probability of Yes against No, or the bare word from a server that gives no probabilities. */
export function verdictOf(completion: Completion): Reply {
  const positions = completion.choices[0].logprobs.content;
  const position = positions.find(({ token }) => wordOf(token)) ?? positions[0];
  const listed = position?.top_logprobs.length ? position.top_logprobs : position ? [position] : [];
  const mass = (word?: string): number =>
    listed.reduce((sum, { token, logprob }) => sum + (wordOf(token) === word ? Math.exp(logprob ?? -Infinity) : 0), 0);
  const [yes, no] = [mass('yes'), mass('no')];
  if (yes + no >= LEAST_MASS) {
    // A word that is not listed has at most what the listed ones leave over.
    const rest = Math.max(0, 1 - yes - no - mass());
    const probability = (yes || Math.min(rest, no)) / ((yes || Math.min(rest, no)) + (no || Math.min(rest, yes)));
    // With Yes unlisted, a tie is only the most that it could be.
    return probability > 0.5 ? { text: 'Yes', probability } : { text: 'No', probability: Math.min(probability, 0.499) };
  }
  const word = wordOf(writtenText(completion));
  if (!word) throw new Error('the model answered neither Yes nor No, as one does that cannot stop thinking aloud');
  return { text: word === 'yes' ? 'Yes' : 'No', probability: Number(word === 'yes'), wordOnly: true };
}
