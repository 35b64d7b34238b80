import type { LlamaContextSequence, Token } from 'node-llama-cpp';
import type { Meter } from '../engine.ts';
import type { Prompt } from './tokens.ts';

/** Tokens read between two signs of life. */
export const STRIDE = 64;

/** Feeds prompts to a sequence, and keeps what each shares with the one before. */
export class PromptReader {
  /** The lengths at which the state of a hybrid or recurrent model was saved. */
  private checkpoints: number[] = [];

  constructor(
    private readonly sequence: LlamaContextSequence,
    private readonly meter: Meter,
  ) {}

  /** Gives the prompt's last tokens unread, for the batch that brings the answer: each batch costs a pass over the weights. */
  async read({ tokens, shared }: Prompt): Promise<Token[]> {
    const { sequence } = this;
    await this.rewind(sequence.compareContextTokens(tokens.slice(0, -1)).firstDifferentIndex);
    for (const length of sequence.needsCheckpoints ? shared : []) {
      if (length <= sequence.nextTokenIndex || length >= tokens.length) continue;
      await this.readStrides(tokens.slice(0, length), 0);
      await sequence.takeCheckpoint();
      this.checkpoints.push(length);
    }
    await this.readStrides(tokens, STRIDE);
    return tokens.slice(sequence.nextTokenIndex);
  }

  /**
   * A hybrid model cannot forget a token. Asked to, the library reads everything since the last checkpoint again in one
   * silent call, so this goes back to the checkpoint itself.
   */
  private async rewind(length: number): Promise<void> {
    const { sequence } = this;
    if (length >= sequence.nextTokenIndex) return;
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint <= length);
    const start = sequence.needsCheckpoints ? (this.checkpoints.at(-1) ?? 0) : length;
    const before = sequence.tokenMeter.usedInputTokens;
    await sequence.eraseContextTokenRanges([{ start, end: sequence.nextTokenIndex }]);
    // Nothing, unless the checkpoint could not be restored.
    this.meter(sequence.tokenMeter.usedInputTokens - before, 0);
  }

  private async readStrides(tokens: Token[], unread: number): Promise<void> {
    const { sequence } = this;
    while (sequence.nextTokenIndex < tokens.length - unread) {
      const stride = tokens.slice(sequence.nextTokenIndex, sequence.nextTokenIndex + STRIDE);
      await sequence.evaluateWithoutGeneratingNewTokens(stride);
      this.meter(stride.length, 0);
    }
  }
}
