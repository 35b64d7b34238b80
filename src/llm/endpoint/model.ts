import * as v from 'valibot';
import { ReviewError } from '../../core/errors.ts';
import { shortHash } from '../../core/hash.ts';
import type { Watcher } from '../download.ts';
import type { Demand, Engine, Engines, Identity, Limits, Meter, Model, Query, Reply } from '../engine.ts';
import { either } from '../http.ts';
import type { ModelOptions } from '../options.ts';
import { Client, Refusal } from './client.ts';
import { CompletionSchema, verdictOf, writtenText } from './completion.ts';

const REQUESTS = 4;
const HEALTH_SECONDS = 10;
/** Room for a blank or a mark of emphasis before the word. */
const VERDICT_TOKENS = 3;

/** What some servers refuse. Each is left out from the first refusal that names it; unnamed, in this order. */
const OPTIONAL = [
  'chat_template_kwargs',
  'reasoning_effort',
  'logprobs',
  'response_format',
  'temperature',
  'max_tokens',
];

/** A server reads these in a message as its own marks, so the first character is set apart. */
const MARKS = /<(?=[|｜]|\/?(think|tool_call|s|start_of_turn|end_of_turn)>)|\[(?=\/?INST\])/g;

const ListSchema = v.object({ data: v.array(v.object({ id: v.string(), meta: v.optional(v.unknown()) })) });

/** A model behind an OpenAI-compatible server. */
export class EndpointModel implements Model {
  readonly name: string;
  private readonly client: Client;
  private identity?: Promise<Identity>;
  private refused = new Set<string>();

  constructor(
    private readonly options: ModelOptions & { endpoint: string },
    private readonly watcher: Watcher,
  ) {
    this.client = new Client(options.endpoint, options.apiKey);
    this.name = options.name ?? this.client.address;
  }

  /** Doubles as the health check. */
  identify(): Promise<Identity> {
    return (this.identity ??= (async () => {
      const { address } = this.client;
      const listed = await this.list();
      const only = listed.length === 1 ? listed[0] : undefined;
      const name = this.options.name ?? only?.id;
      if (name === undefined) {
        const names = listed.slice(0, 8).map(({ id }) => id);
        throw new ReviewError(
          `The endpoint ${address} lists ${listed.length || 'no'} models.`,
          `Name the one to use as the model${names.length > 0 ? `: ${names.join(', ')}` : ', or check the address'}.`,
        );
      }
      // llama-server answers to any name, so what it says of its one model tells when the weights change.
      const hash = shortHash(address, name, JSON.stringify(only ?? null, ['id', 'meta', 'size', 'n_params']));
      return { name, hash, settings: { engine: 'endpoint', temperature: 0 } };
    })());
  }

  async limits(): Promise<Limits> {
    return { contextTokens: 32_768, slow: false };
  }

  async prepare(): Promise<void> {}

  async warm(): Promise<void> {}

  async fetch(): Promise<void> {
    await this.identify();
  }

  async open({ jobs, patienceMs }: Demand): Promise<Engines> {
    const engine: Engine = {
      ready: async () => {},
      ask: (query, meter, signal) => this.ask(query, meter, 2 * patienceMs, signal),
    };
    const engines = Array.from({ length: Math.min(jobs, this.options.parallel ?? REQUESTS) }, () => engine);
    return { engines, release: async () => {} };
  }

  async check(): Promise<string> {
    const query = { material: '', question: 'Is 2 greater than 1? Answer Yes or No.' };
    const { wordOnly } = await this.ask(query, () => {}, 120_000, this.watcher.signal);
    return `answers at ${this.client.address}, ${wordOnly ? 'without' : 'with'} probabilities`;
  }

  private async list(): Promise<v.InferOutput<typeof ListSchema>['data']> {
    const seconds = Math.max(1, Math.min(HEALTH_SECONDS, this.options.budget ?? Infinity));
    const late = AbortSignal.timeout(Math.round(seconds * 1000));
    try {
      const answer = await this.client.call('/models', undefined, 60_000, either(late, this.watcher.signal));
      return v.is(ListSchema, answer) ? answer.data : [];
    } catch (error) {
      // Not every server lists its models.
      if (error instanceof Refusal && [404, 405, 501].includes(error.status)) return [];
      if (!late.aborted) throw error;
      throw new ReviewError(
        `The endpoint ${this.client.address} did not answer in ${seconds} s.`,
        'Check that the server is running.',
      );
    }
  }

  private async ask(query: Query, meter: Meter, timeoutMs: number, signal?: AbortSignal): Promise<Reply> {
    const parsed = v.safeParse(CompletionSchema, await this.complete(query, timeoutMs, signal));
    if (!parsed.success) throw new Error(`${this.client.address} did not answer with a chat completion`);
    const { usage } = parsed.output;
    if (usage) meter(usage.prompt_tokens - (usage.prompt_tokens_details?.cached_tokens ?? 0), usage.completion_tokens);
    return query.write ? { text: writtenText(parsed.output), probability: 1 } : verdictOf(parsed.output);
  }

  private async complete(query: Query, timeoutMs: number, signal?: AbortSignal): Promise<unknown> {
    const { name } = await this.identify();
    const without = new Set(this.refused);
    for (;;) {
      const body = bodyOf(name, query, without);
      try {
        const answer = await this.client.call('/chat/completions', body, timeoutMs, signal);
        // Only a success shows that these were at fault, and not the prompt.
        this.refused = new Set([...this.refused, ...without]);
        return answer;
      } catch (error) {
        if (!(error instanceof Refusal && [400, 422].includes(error.status))) throw error;
        const sent = OPTIONAL.filter((key) => key in body);
        const blamed = sent.find((key) => error.message.includes(key)) ?? sent[0];
        if (!blamed) throw error;
        without.add(blamed);
      }
    }
  }
}

function bodyOf(model: string, { material, question, write }: Query, without: Set<string>): object {
  const tokens = write?.maxTokens ?? VERDICT_TOKENS;
  const unless = (key: string, value: unknown, also = {}): object =>
    without.has(key) ? {} : { [key]: value, ...also };
  const format = { type: 'json_schema', json_schema: { name: 'answer', schema: write?.shape } };
  return {
    model,
    messages: [{ role: 'user', content: (material + question).replace(MARKS, '$& ') }],
    ...(without.has('max_tokens') ? { max_completion_tokens: Math.max(tokens, 16) } : { max_tokens: tokens }),
    ...unless('temperature', 0),
    ...unless('chat_template_kwargs', { enable_thinking: false }),
    ...unless('reasoning_effort', 'none'),
    ...(!write && unless('logprobs', true, { top_logprobs: 5 })),
    ...(write?.shape && unless('response_format', format)),
  };
}
