import { ReviewError } from '../../core/errors.ts';
import { shortHash } from '../../core/hash.ts';
import type { Watcher } from '../watcher.ts';
import type { EngineOptions, Engine, Engines, ModelIdentity, Limits, Model } from '../engine.ts';
import type { ModelOptions } from '../options.ts';
import { Chat } from './chat.ts';
import { Client } from './client.ts';
import { ContextWindow, configuredContext } from './context.ts';
import { type ListedModel, listModels, serverKind, statedContext } from './server.ts';

const REQUESTS = 4;
const HEALTH_SECONDS = 10;

/** A model behind an OpenAI-compatible server. */
export class EndpointModel implements Model {
  readonly name: string;
  private readonly client: Client;
  private readonly contextTokens = configuredContext();
  private listing?: Promise<{ name: string; listed: ListedModel[] }>;
  private chat?: Promise<Chat>;

  constructor(
    private readonly options: ModelOptions & { endpoint: string },
    private readonly watcher: Watcher,
  ) {
    this.client = new Client(options.endpoint, options.apiKey);
    this.name = options.name ?? this.client.address;
  }

  async identify(): Promise<ModelIdentity> {
    const { name, listed } = await this.list();
    // llama-server answers to any name, so what it says of its one model tells when the weights change.
    const only = JSON.stringify(listed.length === 1 ? listed[0] : null, ['id', 'meta', 'size', 'n_params']);
    return { name, hash: shortHash(this.client.address, name, only), settings: { engine: 'endpoint', temperature: 0 } };
  }

  async limits(): Promise<Limits> {
    return { contextTokens: (await this.connect()).window.tokens, slow: false };
  }

  async prepare(): Promise<void> {}

  async warm(): Promise<void> {}

  async fetch(): Promise<void> {
    await this.connect();
  }

  async open({ jobs, idleTimeoutMs }: EngineOptions): Promise<Engines> {
    const engine: Engine = {
      ready: async () => {},
      ask: async (query, meter, signal) =>
        (await this.connect()).ask(query, { meter, timeoutMs: 2 * idleTimeoutMs, signal }),
    };
    const engines = Array.from({ length: Math.min(jobs, this.options.parallel ?? REQUESTS) }, () => engine);
    return { engines, release: async () => {} };
  }

  async check(): Promise<string> {
    const query = { material: '', question: 'Is 2 greater than 1? Answer Yes or No.' };
    const chat = await this.connect();
    const { wordOnly } = await chat.ask(query, { meter: () => {}, timeoutMs: 120_000, signal: this.watcher.signal });
    return `answers at ${this.client.address}, ${wordOnly ? 'without' : 'with'} probabilities`;
  }

  private list(): NonNullable<EndpointModel['listing']> {
    const { client, options, watcher } = this;
    return (this.listing ??= (async () => {
      const seconds = Math.max(1, Math.min(HEALTH_SECONDS, options.budget ?? Infinity));
      const listed = await listModels(client, { seconds, named: options.name !== undefined, signal: watcher.signal });
      const name = options.name ?? (listed.length === 1 ? listed[0]?.id : undefined);
      if (name !== undefined) return { name, listed };
      const names = listed.slice(0, 8).map(({ id }) => id);
      throw new ReviewError(
        `The endpoint ${client.address} lists ${listed.length || 'no'} models.`,
        `Name the one to use as the model${names.length > 0 ? `: ${names.join(', ')}` : ', or check the address'}.`,
      );
    })());
  }

  private connect(): Promise<Chat> {
    const { client, watcher } = this;
    return (this.chat ??= (async () => {
      const listing = await this.list();
      const kind = serverKind(client, listing.listed);
      const tokens = this.contextTokens ?? (await statedContext(client, listing, watcher.signal));
      return new Chat(client, listing.name, kind, new ContextWindow(kind, tokens));
    })());
  }
}
