import type { Query, Reply } from '../engine.ts';
import type { Binaries } from './binaries.ts';
import type { Build } from './builds.ts';

export interface Load {
  weights: string;
  gpu: Build['gpu'];
  /** By package name. */
  binaries: Record<string, Binaries>;
  threads: number;
  /** How many processes share the machine. */
  workers: number;
  contextTokens: number;
  /** A Mac has one build, whether or not it may use the GPU. */
  offload: boolean;
}

export type ToWorker = { load: Load } | { query: Query };

export type FromWorker =
  /** A sign of life, with the tokens evaluated since the last one. */
  | { tokens: [prompt: number, output: number] }
  | { done: Reply | null }
  | { failed: string; remedy?: string; contextTokens?: number };
