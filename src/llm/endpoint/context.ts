import { UsageError } from '../../core/errors.ts';
import { ContextOverflow } from '../engine.ts';
import { estimateTokens, fewestTokens } from '../estimate.ts';
import type { EndpointRefusal } from './client.ts';
import type { ServerKind } from './server.ts';

/** Hosted models have at least this much, and one that has less says so when it refuses a prompt. */
const ASSUMED_TOKENS = 32_768;
/** A count below this is more likely a gateway's placeholder than the size of a context. */
const SMALLEST_CONTEXT = 1001;
/** A server keeps a few tokens of the context for itself. */
const NEAR = 4;

const TOO_LONG = /context[ _](length|size|window)|maximum context|too many tokens|(prompt|input) is too long/i;
const STATED_SIZE = /context (?:length|size|window)(?: is| of)?(?: only)? \(?(\d+)|"n_ctx": ?(\d+)|> (\d+) maximum/i;

export function configuredContext(): number | undefined {
  const text = process.env.OCR_CONTEXT_TOKENS?.trim();
  if (!text) return undefined;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new UsageError(`OCR_CONTEXT_TOKENS is ${text}, which is not a number of tokens.`, 'Write it like 32768.');
}

/** What is known of a server's context. Some servers cut a longer prompt, and answer as if they had read it all. */
export class ContextWindow {
  constructor(
    private readonly kind: ServerKind,
    private known: number | undefined,
  ) {}

  get tokens(): number {
    return this.known ?? ASSUMED_TOKENS;
  }

  /** Refuses a prompt that surely does not fit. */
  checkPrompt(prompt: string): void {
    if (this.known && fewestTokens(prompt) >= this.known) throw this.overflow('the prompt is too long');
  }

  /** The overflow that a refusal reports, if it reports one. */
  overflowOf({ status, answer, message }: EndpointRefusal): ContextOverflow | undefined {
    if (status !== 413 && !TOO_LONG.test(answer)) return undefined;
    const size = Number(STATED_SIZE.exec(answer)?.slice(1).find(Boolean));
    if (!size) return new ContextOverflow(message, this.known);
    this.shrink(size);
    return this.overflow('the prompt is too long');
  }

  /** Throws when the server's counts show that it lost part of the prompt. `recount` counts a longer prompt. */
  async checkCounts(prompt: string, read: number, written: number, recount: () => Promise<number>): Promise<void> {
    const power = 2 ** Math.round(Math.log2(read));
    const round = power >= 256 && Math.abs(read - power) <= NEAR;
    const ollama = this.kind === 'ollama';
    let cut = read < fewestTokens(prompt) && (ollama || round || read >= SMALLEST_CONTEXT);
    // A prompt that lost only a little shows as a full context or a round count. So does one in some hundreds by chance.
    const full = Math.abs(read - this.tokens) <= NEAR || (round && (ollama || !this.known));
    if (!cut && full && read >= SMALLEST_CONTEXT && read < estimateTokens(prompt)) cut = (await recount()) <= read;
    if (cut) {
      // When Ollama drops whole messages, the count says nothing of its size.
      if (round || !ollama) this.shrink(round ? power : read);
      throw this.overflow(`the server read only ${read} tokens of the prompt`);
    }
    if (ollama && read + written > this.tokens && read <= this.tokens) {
      throw this.overflow('the server dropped part of the prompt to make room for the answer');
    }
  }

  private shrink(tokens: number): void {
    this.known = Math.min(this.known ?? Infinity, tokens);
  }

  private overflow(what: string): ContextOverflow {
    const setting = this.kind === 'ollama' ? ' (OLLAMA_CONTEXT_LENGTH raises it)' : '';
    return new ContextOverflow(`${what}: the model's context holds ${this.tokens} tokens${setting}`, this.tokens);
  }
}
