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
import { withToolsInPrompt } from '../conversation.ts';
import { ContextOverflow, type Meter, type Query, type Reply, type Writing } from '../engine.ts';
import { LEAST_VERDICT_PROBABILITY, NO_VERDICT, verdict } from '../verdict.ts';
import { callOf, grammarSchema, jsonOf } from './grammar.ts';
import type { Load } from './messages.ts';
import { PromptReader, STRIDE } from './reader.ts';
import { type ChatTemplate, END_OF_THOUGHT } from './template.ts';
import { controlTokens, plainTokens, promptOf, templateOf, textOf } from './tokens.ts';

/** The whole distribution would cost 80 ms. An equal bias keeps Yes and No among these few, and keeps their ratio. */
const CANDIDATES = 64;
const VERDICT_BIAS = 20;
/** Room for the tokens that end a thought. */
const CLOSING_TOKENS = 16;

/** A loaded model. It has one sequence, because several in one context can get each other's tokens. */
export class LoadedModel {
  private readonly template: ChatTemplate;
  private readonly reader: PromptReader;

  private constructor(
    private readonly model: LlamaModel,
    private readonly sequence: LlamaContextSequence,
    private readonly meter: Meter,
  ) {
    this.template = templateOf(model);
    this.reader = new PromptReader(sequence, meter);
  }

  static async load(
    { weights, gpu, offload, threads, workers, contextTokens }: Load,
    meter: Meter,
  ): Promise<LoadedModel> {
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
    return new LoadedModel(model, context.getSequence(), meter);
  }

  async answer(query: Query): Promise<Reply> {
    const { write } = query;
    const { contextSize } = this.sequence;
    const think = !!write?.thinkTokens && this.template.canThink;
    const offered = write?.tools?.length ? withToolsInPrompt(query, write.tools) : query;
    const prompt = promptOf(this.model, this.template, offered, think);
    const needed = prompt.tokens.length + (write?.maxTokens ?? 1) + (think ? CLOSING_TOKENS : 0);
    // Left to itself, the engine would silently forget the start of the prompt.
    if (needed >= contextSize) {
      throw new ContextOverflow(`it needs ${needed} tokens, and the model's context holds ${contextSize}`, contextSize);
    }

    let unread = await this.reader.read(prompt);
    if (!write) return this.decide(unread);
    if (think) unread = await this.think(unread, Math.min(write.thinkTokens ?? 0, contextSize - needed));
    const reply = await this.write(unread, write);
    const call = write.tools?.length ? callOf(reply.text, `call_${query.turns?.length ?? 0}`) : undefined;
    return call ? { ...reply, text: '', calls: [call] } : reply;
  }

  private async decide(unread: Token[]): Promise<Reply> {
    const [yes, no] = ['Yes', 'No'].map((word) => this.spellingsOf(word)) as [Token[], Token[]];
    const tokenBias = new TokenBias(this.model.tokenizer).set([...yes, ...no], { logit: VERDICT_BIAS });
    const options = { temperature: 1, topK: CANDIDATES, topP: 1, seed: 0, tokenBias };
    const results = await this.sequence.controlledEvaluate([
      ...unread.slice(0, -1),
      [unread.at(-1) as Token, { generateNext: { probabilities: true, options } }],
    ]);
    this.meter(unread.length, 1);

    const probabilities = results.at(-1)?.next.probabilities ?? new Map<Token, number>();
    const weights = { yes: 0, no: 0, other: 0 };
    for (const [token, probability] of probabilities) {
      const word = yes.includes(token) ? 'yes' : no.includes(token) ? 'no' : 'other';
      weights[word] += word === 'other' ? probability : probability / Math.exp(VERDICT_BIAS);
    }
    const either = weights.yes + weights.no;
    // Weights that were overwritten with zeros load without an error, and then prefer no token to any other.
    if (Number.isNaN(either) || new Set(probabilities.values()).size <= 2) {
      throw new ReviewError(
        'The model prefers no token to another, so its file is probably corrupt.',
        'Download it again.',
      );
    }
    if (either / (either + weights.other) < LEAST_VERDICT_PROBABILITY) throw new Error(NO_VERDICT);
    return verdict(weights.yes / either);
  }

  /** The word's first token, and its other spellings that are one token long. */
  private spellingsOf(word: string): Token[] {
    const others = [word.toLowerCase(), word.toUpperCase(), ` ${word}`].map((text) => plainTokens(this.model, text));
    return [plainTokens(this.model, word)[0] as Token, ...others.filter(({ length }) => length === 1).flat()];
  }

  /** Lets the model think, and ends its thought when the tokens run out. Gives what it has to read before it answers. */
  private async think(unread: Token[], maxTokens: number): Promise<Token[]> {
    const hasEnded = (tokens: Token[]): boolean =>
      this.model.detokenize(tokens.slice(-END_OF_THOUGHT.length), true).includes(END_OF_THOUGHT);
    const { tokens, endedTurn } = await this.generate(unread, maxTokens, hasEnded);
    const closing = controlTokens(this.model, hasEnded(tokens) ? '\n\n' : `\n${END_OF_THOUGHT}\n\n`);
    // The sequence has read each token but the last that it gave.
    return [...(endedTurn ? [] : tokens.slice(-1)), ...closing];
  }

  private async write(unread: Token[], writing: Writing): Promise<Reply> {
    const { model } = this;
    const schema = grammarSchema(writing);
    const grammar = schema && (await model.llama.createGrammarForJsonSchema(schema as GbnfJsonObjectSchema));
    const state = grammar && new LlamaGrammarEvaluationState({ model, grammar });
    // The grammar ends in blank lines, which are not worth waiting for.
    const isWhole = (tokens: Token[]): boolean =>
      !!schema && textOf(model, tokens.slice(-1)).includes('}') && jsonOf(textOf(model, tokens)) !== undefined;
    const { tokens, endedTurn } = await this.generate(unread, writing.maxTokens, isWhole, state);
    return {
      text: textOf(model, tokens).trim(),
      probability: 1,
      ...(!endedTurn && !isWhole(tokens) && { cutOff: true }),
    };
  }

  private async generate(
    unread: Token[],
    maxTokens: number,
    isDone: (tokens: Token[]) => boolean,
    grammarEvaluationState?: LlamaGrammarEvaluationState,
  ): Promise<{ tokens: Token[]; endedTurn: boolean }> {
    const tokens: Token[] = [];
    this.meter(unread.length, 0);
    for await (const token of this.sequence.evaluate(unread, { temperature: 0, grammarEvaluationState })) {
      this.meter(0, 1);
      if (tokens.push(token) >= maxTokens || isDone(tokens)) return { tokens, endedTurn: false };
    }
    return { tokens, endedTurn: true };
  }
}
