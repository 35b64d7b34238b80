import type { Usage } from '../core/answer.ts';
import { ReviewError } from '../core/errors.ts';
import type { Question, Answered } from '../llm/answers.ts';
import { estimateTokens } from '../llm/estimate.ts';

/** With less room than this, a written answer is not worth starting. */
const SHORTEST_ANSWER = 200;

export class TokensSpent extends ReviewError {
  constructor(limit: number) {
    super(`The model's limit of ${limit} tokens was reached.`, 'Raise the limit.');
  }
}

/** Sends a question only when its longest answer still fits under the limit. */
export class TokenLimit {
  /** What each request in flight may yet cost. */
  private readonly reserved = new Map<Promise<unknown>, number>();

  constructor(
    private readonly usage: Usage,
    private readonly limit = Infinity,
  ) {}

  async spend(question: Question, send: (question: Question) => Promise<Answered>): Promise<Answered> {
    const { system, material, toolCalls, write } = question;
    const prompt = estimateTokens(JSON.stringify([system, material, question.question, toolCalls, write]));
    const [answer, thinking] = [write?.maxTokens ?? 3, write?.thinkTokens ?? 0];
    while (this.reserved.size > 0 && prompt + answer + thinking > this.left) await Promise.race(this.reserved.keys());

    const room = Math.min(this.left - prompt, answer + thinking);
    if (room < Math.min(answer, SHORTEST_ANSWER)) throw new TokensSpent(this.limit);
    const maxTokens = Math.min(answer, room);
    const sent = send({ ...question, write: write && { ...write, maxTokens, thinkTokens: room - maxTokens } });
    const ended: Promise<unknown> = sent.catch(() => {}).then(() => this.reserved.delete(ended));
    this.reserved.set(ended, prompt + room);
    const response = await sent;
    if (response.cutOff && room < answer + thinking) throw new TokensSpent(this.limit);
    return response;
  }

  private get left(): number {
    const reserved = [...this.reserved.values()].reduce((sum, tokens) => sum + tokens, 0);
    return this.limit - this.usage.prompt_tokens - this.usage.output_tokens - reserved;
  }
}
