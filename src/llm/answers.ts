import { createHash } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { type Answer, AnswerSchema, type ModelToolCall, type Usage } from '../core/answer.ts';
import * as v from 'valibot';
import { shortHash } from '../core/hash.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { Engine, Identity, Query } from './engine.ts';
import { type CacheEntry, type CacheHooks, cacheEntry, readRecord, tryWriteRecord } from './store.ts';

/** A query, with what its record should say of it. */
export interface Question extends Query {
  /** The part of `question` that a person would call the question. The prompt's last occurrence of it starts there. */
  gist: string;
  version: string;
  toolCalls?: ModelToolCall[];
}

export type Ask = (question: Question) => Promise<Answer>;

const KEPT_ANSWERS = 20_000;

/** The cache holds no prompt, and so no code. */
const ResultSchema = v.pick(AnswerSchema, [
  'settings',
  'text',
  'probability',
  'prompt_tokens',
  'output_tokens',
  'seconds',
]);
type Result = v.InferOutput<typeof ResultSchema>;

/** Puts one question to an engine, and adds the tokens to `usage` even if no answer comes. */
export async function evaluate(
  engine: Engine,
  identity: Identity,
  question: Question,
  usage: Usage,
  signal: AbortSignal,
): Promise<Answer> {
  const started = performance.now();
  const spent: Usage = { prompt_tokens: 0, output_tokens: 0 };
  const meter = (prompt: number, output: number): void => {
    for (const total of [spent, usage]) {
      total.prompt_tokens += prompt;
      total.output_tokens += output;
    }
  };
  const query = { material: question.material, question: question.question, write: question.write };
  const { text, probability, wordOnly } = await engine.ask(query, meter, signal);
  return recordOf(identity, question, {
    settings: { ...identity.settings, ...(wordOnly && { probabilities: false }) },
    text: maskSecrets(text),
    probability: Number(probability.toFixed(4)),
    ...spent,
    seconds: Math.round(performance.now() - started) / 1000,
  });
}

function recordOf({ name, hash }: Identity, question: Question, result: Result): Answer {
  const { gist, version, toolCalls, write } = question;
  const prompt = question.material + question.question;
  return {
    question: gist,
    prompt,
    prompt_version: version,
    prompt_hash: shortHash(prompt),
    model: name,
    model_hash: hash,
    ...(toolCalls?.length && { tool_calls: toolCalls }),
    ...(write && {
      format: { max_tokens: write.maxTokens, ...(write.shape && { schema: JSON.stringify(write.shape) }) },
    }),
    ...result,
  };
}

/** The question that a record came from. */
export function questionOf({
  prompt,
  question,
  prompt_version: version,
  tool_calls: toolCalls,
  format,
}: Answer): Question {
  const start = Math.max(0, prompt.lastIndexOf(question));
  const write = format && { maxTokens: format.max_tokens, shape: format.schema && JSON.parse(format.schema) };
  return { material: prompt.slice(0, start), question: prompt.slice(start), gist: question, version, toolCalls, write };
}

/** One model's answers, a file each, so that runs side by side or cut short never damage them. */
export class AnswerCache {
  private readonly entry: CacheEntry;
  private grown = false;

  private constructor(
    private readonly identity: Identity,
    private readonly hooks?: CacheHooks,
  ) {
    this.entry = cacheEntry('answers', shortHash(identity.hash));
  }

  static async open(identity: Identity, hooks?: CacheHooks): Promise<AnswerCache> {
    const cache = new AnswerCache(identity, hooks);
    await hooks?.restore(cache.entry);
    return cache;
  }

  get(question: Question): Answer | undefined {
    const path = this.pathOf(question);
    const result = readRecord(path, ResultSchema);
    if (result) ignoreFailure(() => utimesSync(path, new Date(), new Date()));
    return result && recordOf(this.identity, question, result);
  }

  set(question: Question, answer: Answer): void {
    if (tryWriteRecord(this.pathOf(question), v.parse(ResultSchema, answer))) this.grown = true;
  }

  async close(): Promise<void> {
    if (!this.grown) return;
    ignoreFailure(() => this.forgetUnused());
    await this.hooks?.save(this.entry);
  }

  private pathOf({ version, material, question, write }: Question): string {
    const content = JSON.stringify([this.identity.hash, this.identity.settings, version, material, question, write]);
    return join(this.entry.folder, `${createHash('sha256').update(content).digest('hex')}.json`);
  }

  private forgetUnused(): void {
    const paths = readdirSync(this.entry.folder).map((name) => join(this.entry.folder, name));
    if (paths.length <= KEPT_ANSWERS) return;
    const newestFirst = paths.map((path) => ({ path, used: statSync(path).mtimeMs })).sort((a, b) => b.used - a.used);
    for (const { path } of newestFirst.slice(KEPT_ANSWERS / 2)) rmSync(path, { force: true });
  }
}

/** Housekeeping fails in a read-only store, or when another run does the same. */
function ignoreFailure(chore: () => void): void {
  try {
    chore();
  } catch {
    // The answers are as good as before.
  }
}
