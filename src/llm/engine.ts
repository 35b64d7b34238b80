import type { Watcher } from './download.ts';

/** The part of JSON Schema that both the built-in grammar and OpenAI-compatible servers take. */
export type Shape =
  | { enum: (string | number)[] }
  | { type: 'string'; maxLength: number }
  | { type: 'object'; properties: Record<string, Shape>; required: string[]; additionalProperties: false };

/** One user message, `material` then `question`. Queries in a row with the same material read it once. */
export interface Query {
  material: string;
  question: string;
  /** Absent for a one-token answer, Yes or No. */
  write?: { maxTokens: number; shape?: Shape };
}

export interface Reply {
  text: string;
  /** Of Yes, against No. For written text it is 1. */
  probability: number;
  /** The server gave no probabilities, so it is 0 or 1. */
  wordOnly?: boolean;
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

export interface Demand extends Watcher {
  /** How many queries could be answered side by side. */
  jobs: number;
  contextTokens: number;
  /** How long an engine may show no sign of life. */
  patienceMs: number;
}

export interface Identity {
  name: string;
  /** The weights' SHA-256. A server does not tell it, so there it is a hash of the address and the name. */
  hash: string;
  /** Whatever else decides an answer. */
  settings: Record<string, string | number | boolean>;
}

export interface Model {
  readonly name: string;
  /** The GGUF file, where the user named one. */
  readonly file?: string;
  /** Needs no download, so cached answers can be used without the weights. */
  identify(): Promise<Identity>;
  /** Restores and checks what is already to be had. It downloads and loads nothing, and `fetch` reports its failure. */
  prepare(): Promise<void>;
  /** Makes sure that everything is here and sound. */
  fetch(): Promise<void>;
  /** Leaves the weights and the engine in the cache, if they are not there. */
  warm(): Promise<void>;
  open(demand: Demand): Promise<Engines>;
  /** Says what state it is in, without a download. Throws when it cannot work. */
  check(): Promise<string>;
}
