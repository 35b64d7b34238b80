import {
  type GbnfJsonObjectSchema,
  type LlamaContextSequence,
  LlamaGrammarEvaluationState,
  type LlamaModel,
  type Token,
  TokenBias,
  getLlama,
} from 'node-llama-cpp';
import { ReviewError } from '../../core/errors.ts';
import type { Meter, Query, Reply } from '../engine.ts';
import type { Load } from './messages.ts';
import { frameOf, plainTokens } from './tokens.ts';

/** Tokens read between two signs of life. */
const STRIDE = 64;

/** A loaded model. It has one sequence, because several in one context can get each other's tokens. */
export class Session {
  private readonly frame: ReturnType<typeof frameOf>;

  private constructor(
    private readonly model: LlamaModel,
    private readonly sequence: LlamaContextSequence,
    private readonly meter: Meter,
  ) {
    this.frame = frameOf(model);
  }

  static async load({ weights, gpu, offload, threads, workers, contextTokens }: Load, meter: Meter): Promise<Session> {
    const llama = await getLlama({
      gpu,
      build: 'never',
      skipDownload: true,
      progressLogs: false,
      maxThreads: threads,
      // Not in its published types. Without it, a folder is made beside the bundle.
      ...{ tempDir: false },

      logger: (_level, message) => console.error(message),
    });
    const model = await llama.loadModel({
      modelPath: weights,
      // A mapped file takes more memory, and kills the process if it shrinks.
      useMmap: false,
      gpuLayers: gpu && offload ? 'auto' : 0,
      onLoadProgress: () => meter(0, 0),
    });
    const context = await model.createContext({
      contextSize: Math.min(contextTokens, model.trainContextSize),
      batchSize: STRIDE,
      // On a larger machine, a core's second hardware thread adds little and is better left to other programs.
      threads: Math.min(threads, Math.max(4, Math.floor(llama.cpuMathCores / workers))),
      // With it, an answer depends on how its prompt was cut into batches.
      flashAttention: false,
    });
    return new Session(model, context.getSequence(), meter);
  }

  async answer({ material, question, write }: Query): Promise<Reply> {
    const shared = [...this.frame.head, ...plainTokens(this.model, material)];
    const prompt = [...shared, ...plainTokens(this.model, question), ...this.frame.tail];
    const needed = prompt.length + (write?.maxTokens ?? 1);
    // Left to itself, the engine would silently forget the start of the prompt.
    if (needed >= this.sequence.contextSize) {
      throw new Error(`it needs ${needed} tokens, and the model's context holds ${this.sequence.contextSize}`);
    }

    const last = prompt.pop() as Token;
    const { tokenMeter } = this.sequence;
    const before = tokenMeter.usedInputTokens;
    await this.sequence.adaptStateToTokens(prompt, false);
    // A hybrid model cannot forget: it goes back to a checkpoint, and reads on from there.
    this.meter(tokenMeter.usedInputTokens - before, 0);
    await this.readUpTo(shared);
    if (this.sequence.nextTokenIndex === shared.length) await this.sequence.takeCheckpoint();
    await this.readUpTo(prompt, STRIDE - 1);
    const rest = prompt.slice(this.sequence.nextTokenIndex);
    const reply = write ? await this.write([...rest, last], write) : await this.decide(rest, last);
    this.meter(rest.length + 1, 0);
    return reply;
  }

  /** Leaves up to `spare` tokens for the batch that gives the answer: each batch costs a pass over the weights. */
  private async readUpTo(tokens: Token[], spare = 0): Promise<void> {
    while (this.sequence.nextTokenIndex < tokens.length - spare) {
      const stride = tokens.slice(this.sequence.nextTokenIndex, this.sequence.nextTokenIndex + STRIDE);
      await this.sequence.evaluateWithoutGeneratingNewTokens(stride);
      this.meter(stride.length, 0);
    }
  }

  private async decide(rest: Token[], last: Token): Promise<Reply> {
    const [yes, no] = ['Yes', 'No'].map((word) => plainTokens(this.model, word)[0]) as [Token, Token];
    // An equal bias lifts the two above all others and keeps their ratio. The whole distribution would cost 80 ms.
    const tokenBias = new TokenBias(this.model.tokenizer).set([yes, no], { logit: 100 });
    const options = { temperature: 1, topK: 2, topP: 1, seed: 0, tokenBias };
    const results = await this.sequence.controlledEvaluate([
      ...rest,
      [last, { generateNext: { probabilities: true, options } }],
    ]);
    this.meter(0, 1);
    const probability = results.at(-1)?.next.probabilities?.get(yes);
    // Weights that were overwritten with zeros load without an error, and then prefer no token to any other.
    if (probability === undefined || Number.isNaN(probability) || probability === 0.5) {
      throw new ReviewError(
        'The model cannot tell Yes from No, so its file is probably corrupt.',
        'Download it again.',
      );
    }
    return { text: probability > 0.5 ? 'Yes' : 'No', probability };
  }

  private async write(rest: Token[], { maxTokens, shape }: NonNullable<Query['write']>): Promise<Reply> {
    const { model } = this;
    const grammar = shape && (await model.llama.createGrammarForJsonSchema(shape as GbnfJsonObjectSchema));
    const grammarEvaluationState = grammar && new LlamaGrammarEvaluationState({ model, grammar });
    const written: Token[] = [];
    for await (const token of this.sequence.evaluate(rest, { temperature: 0, grammarEvaluationState })) {
      this.meter(0, 1);
      if (written.push(token) === maxTokens || (shape && isJson(model.detokenize(written)))) break;
    }
    return { text: model.detokenize(written).trim(), probability: 1 };
  }
}

/** The grammar ends in blank lines, which are not worth waiting for. */
function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
