import type { Watcher } from './watcher.ts';

/** The part of JSON Schema that both the built-in grammar and OpenAI-compatible servers take. */
export type JsonShape = { description?: string } & (
  | { enum: (string | number)[] }
  | { type: 'string'; maxLength?: number }
  | { type: 'integer' | 'number' | 'boolean' | 'null' }
  | { type: 'array'; items: JsonShape; maxItems?: number }
  | { type: 'object'; properties: Record<string, JsonShape>; required: string[]; additionalProperties: false }
  | { anyOf: JsonShape[] }
);

export interface Tool {
  name: string;
  description: string;
  parameters: JsonShape;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, so it may be broken. */
  arguments: string;
}

/** Each of an assistant's calls is followed by one `tool` turn. */
export type Turn =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls?: ToolCall[] }
  | { role: 'tool'; callId: string; text: string };

/** A conversation. Its first user message is `material` then `question`; queries in a row read a shared start once. */
export interface Query {
  system?: string;
  material: string;
  question: string;
  /** What followed the first user message. */
  turns?: Turn[];
  /** Absent for a one-token answer, Yes or No. */
  write?: Writing;
}

export interface Writing {
  maxTokens: number;
  /** A server may ignore it, so check the answer. */
  shape?: JsonShape;
  /** The model may call these instead of answering. */
  tools?: Tool[];
  /** Lets a reasoning model think first, for this many tokens beyond `maxTokens`. */
  thinkTokens?: number;
}

export interface Reply {
  /** Without any thinking. */
  text: string;
  /** Of Yes, against No. For written text it is 1. */
  probability: number;
  /** The server gave no probabilities, so it is 0 or 1. */
  wordOnly?: boolean;
  /** The model had not finished when its tokens ran out. */
  cutOff?: boolean;
  /** The tools that it called instead of answering. Never empty. */
  calls?: ToolCall[];
  /** The server gave no token counts, so the meter was given estimates. */
  estimated?: boolean;
}

/** The query does not fit the model's context. A shorter one may. */
export class ContextOverflow extends Error {
  constructor(
    message: string,
    /** The size of the context, where it is known. */
    readonly contextTokens?: number,
  ) {
    super(message);
  }
}

/** The server takes no tools. Later queries with tools fail in the same way, without a request. */
export class ToolsUnsupported extends Error {}

/** What decides how much to put in one query. */
export interface Limits {
  /** For the prompt, any thinking and the answer together. */
  contextTokens: number;
  /** It runs on this machine's CPU, and reads tens of tokens a second. */
  slow: boolean;
}

/** Hears of tokens as they are evaluated, so that those of an unfinished answer count too. */
export type Meter = (promptTokens: number, outputTokens: number) => void;

/** Answers one query at a time. */
export interface Engine {
  /** Loads or reloads what is needed. When this fails, nothing can be asked. */
  ready(signal: AbortSignal): Promise<void>;
  /** When this fails, only this query is lost. */
  ask(query: Query, meter: Meter, signal: AbortSignal): Promise<Reply>;
}

export interface Engines {
  engines: Engine[];
  release(): Promise<void>;
}

export interface EngineOptions extends Watcher {
  /** How many queries could be answered side by side. */
  jobs: number;
  /** The built-in engine allocates this much, up to the model's limit. */
  contextTokens: number;
  /** How long an engine may show no sign of life. */
  idleTimeoutMs: number;
}

export interface ModelIdentity {
  name: string;
  /** The weights' SHA-256. A server does not tell it, so there it is a hash of the address and the name. */
  hash: string;
  /** Whatever else decides an answer. */
  settings: Record<string, string | number | boolean>;
  /** For the report: why this is not the model that the user would expect. */
  notice?: string;
}

export interface Model {
  readonly name: string;
  /** The GGUF file, where the user named one. */
  readonly file?: string;
  /** Needs no download, so cached answers can be used without the weights. */
  identify(): Promise<ModelIdentity>;
  /** Needs no download either. The context shrinks when a server turns out to have less. */
  limits(): Promise<Limits>;
  /** Restores and checks what is already to be had. It downloads and loads nothing, and `fetch` reports its failure. */
  prepare(): Promise<void>;
  /** Makes sure that everything is here and intact. */
  fetch(): Promise<void>;
  /** Leaves the weights and the engine in the cache, if they are not there. */
  warm(): Promise<void>;
  open(engineOptions: EngineOptions): Promise<Engines>;
  /** Says what state it is in, without a download. Throws when it cannot work. */
  check(): Promise<string>;
}
