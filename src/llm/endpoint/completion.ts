import * as v from 'valibot';
import type { Reply } from '../engine.ts';
import { LEAST_VERDICT_PROBABILITY, NO_VERDICT, verdict } from '../verdict.ts';

const Candidate = v.object({ token: v.string(), logprob: v.nullable(v.number()) });
const Position = v.object({ ...Candidate.entries, top_logprobs: v.nullish(v.array(Candidate), []) });
const Count = v.nullish(v.number(), 0);
const Parts = v.pipe(
  v.array(v.object({ text: v.optional(v.string(), '') })),
  v.transform((parts) => parts.map(({ text }) => text).join('')),
);
const Call = v.looseObject({
  id: v.nullish(v.string()),
  function: v.object({ name: v.string(), arguments: v.nullish(v.unknown(), {}) }),
});

export const CompletionSchema = v.object({
  choices: v.tuple([
    v.object({
      message: v.object({
        content: v.nullish(v.union([v.string(), Parts]), ''),
        reasoning: v.fallback(v.optional(v.string()), undefined),
        reasoning_content: v.fallback(v.optional(v.string()), undefined),
        tool_calls: v.nullish(v.array(Call), []),
      }),
      finish_reason: v.nullish(v.string()),
      logprobs: v.fallback(v.object({ content: v.array(Position) }), { content: [] }),
    }),
  ]),
  usage: v.nullish(
    v.object({
      prompt_tokens: Count,
      completion_tokens: Count,
      total_tokens: Count,
      prompt_tokens_details: v.nullish(v.object({ cached_tokens: Count })),
      completion_tokens_details: v.nullish(v.object({ reasoning_tokens: Count })),
    }),
  ),
});
export type Completion = v.InferOutput<typeof CompletionSchema>;

/** The opening tag is missing where the chat template has already written it. */
const THOUGHT = /^\s*<think>[^]*?(<\/think>|$)|^(?!\s*[{`])[^]*?<\/think>/;

function writtenText({ choices: [{ message }] }: Completion): string {
  return message.content.replace(THOUGHT, '').trim();
}

export function hasThought({ choices: [{ message }], usage }: Completion): boolean {
  const thought = THOUGHT.exec(message.content)?.[0].replace(/<think>\s*<\/think>/, '');
  const texts = [thought, message.reasoning, message.reasoning_content];
  return texts.some((text) => text?.trim()) || !!usage?.completion_tokens_details?.reasoning_tokens;
}

export function isCutOff({ choices: [choice] }: Completion): boolean {
  return choice.finish_reason === 'length';
}

/** Everything that the model wrote, for an estimate of its tokens. */
export function outputText({ choices: [{ message }] }: Completion): string {
  const calls = message.tool_calls.map((call) => JSON.stringify(call.function));
  return [message.reasoning_content ?? message.reasoning, message.content, ...calls].join('');
}

/** `turn` makes the ids that a server left out differ from earlier ones. */
export function writtenReply(completion: Completion, isJson: boolean, turn: number): Reply {
  const text = writtenText(completion);
  const calls = completion.choices[0].message.tool_calls.map(({ id, function: call }, index) => ({
    id: id || `call_${turn}_${index}`,
    name: call.name,
    arguments: typeof call.arguments === 'string' ? call.arguments || '{}' : JSON.stringify(call.arguments),
  }));
  return {
    text: isJson ? (/^```\w*\n([^]*)```$/.exec(text)?.[1]?.trim() ?? text) : text,
    probability: 1,
    ...(isCutOff(completion) && { cutOff: true }),
    ...(calls.length > 0 && { calls }),
  };
}

const wordOf = (text: string): string | undefined => /^[\W_]*(yes|no)\b/i.exec(text)?.[1]?.toLowerCase();

/** The probability of Yes against No, or the bare word from a server that gives no probabilities. */
export function verdictReply(completion: Completion): Reply {
  // The probabilities would be those of a word among its thoughts.
  const positions = hasThought(completion) ? [] : completion.choices[0].logprobs.content;
  const position = positions.find(({ token }) => wordOf(token)) ?? positions[0];
  const listed = position?.top_logprobs.length ? position.top_logprobs : position ? [position] : [];
  const mass = (word?: string): number =>
    listed.reduce((sum, { token, logprob }) => sum + (wordOf(token) === word ? Math.exp(logprob ?? -Infinity) : 0), 0);
  const [yes, no] = [mass('yes'), mass('no')];
  if (yes + no >= LEAST_VERDICT_PROBABILITY) {
    // A word that is not listed has at most what the listed ones leave over.
    const rest = Math.max(0, 1 - yes - no - mass());
    const probability = (yes || Math.min(rest, no)) / ((yes || Math.min(rest, no)) + (no || Math.min(rest, yes)));
    // With Yes unlisted, a tie is only the most that it could be.
    return verdict(probability > 0.5 ? probability : Math.min(probability, 0.499));
  }
  const word = wordOf(writtenText(completion));
  if (!word) throw new Error(NO_VERDICT);
  return { ...verdict(Number(word === 'yes')), wordOnly: true };
}
