import { createHash } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { type Answer, AnswerSchema, type ModelToolCall, type Usage } from '../core/answer.ts';
import * as v from 'valibot';
import { shortHash } from '../core/hash.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { Engine, ModelIdentity, Query, ToolCall, Turn } from './engine.ts';
import { type CacheEntry, type CacheHooks, cacheEntry, readRecord, tryWriteRecord } from './store.ts';

/** A query, with what its record should say of it. */
export interface Question extends Omit<Query, 'turns'> {
  /** The part of `question` that a person would call the question. The prompt's last occurrence of it starts there. */
  gist: string;
  version: string;
  /** The model's look-ups so far, which follow the first message as turns. */
  toolCalls?: ModelToolCall[];
}

/** An answer's record, and what only the asker needs to know. */
export interface Answered {
  answer: Answer;
  cutOff?: boolean;
  /** The tools that the model called instead of answering. */
  calls?: Omit<ToolCall, 'id'>[];
}

const KEPT_ANSWERS = 20_000;

/** The cache holds no prompt. */
const ResultSchema = v.object({
  ...v.pick(AnswerSchema, ['settings', 'text', 'probability', 'prompt_tokens', 'output_tokens', 'seconds']).entries,
  cutOff: v.optional(v.boolean()),
  calls: v.optional(v.array(v.object({ name: v.string(), arguments: v.string() }))),
});
type Result = v.InferOutput<typeof ResultSchema>;

/** The ids are our own, so that a conversation is the same in every run. Some servers insist on nine characters. */
function turnsOf(calls: ModelToolCall[]): Turn[] {
  return calls.flatMap(({ tool, argument, result }, at): Turn[] => {
    const id = `call${String(at + 1).padStart(5, '0')}`;
    return [
      { role: 'assistant', text: '', calls: [{ id, name: tool, arguments: argument }] },
      { role: 'tool', callId: id, text: result },
    ];
  });
}

/** Puts one question to an engine, and adds the tokens to `usage` even if no answer comes. */
export async function askEngine(
  engine: Engine,
  identity: ModelIdentity,
  question: Question,
  usage: Usage,
  signal: AbortSignal,
): Promise<Answered> {
  const started = performance.now();
  const spent: Usage = { prompt_tokens: 0, output_tokens: 0 };
  const meter = (prompt: number, output: number): void => {
    for (const total of [spent, usage]) {
      total.prompt_tokens += prompt;
      total.output_tokens += output;
    }
  };
  const { system, material, write, toolCalls } = question;
  const turns = toolCalls?.length ? turnsOf(toolCalls) : undefined;
  const reply = await engine.ask({ system, material, question: question.question, turns, write }, meter, signal);
  return answeredFrom(identity, question, {
    settings: { ...identity.settings, ...(reply.wordOnly && { probabilities: false }) },
    text: maskSecrets(reply.text),
    probability: Number(reply.probability.toFixed(6)),
    ...spent,
    seconds: Math.round(performance.now() - started) / 1000,
    cutOff: reply.cutOff,
    calls: reply.calls?.map((call) => ({ name: maskSecrets(call.name), arguments: maskSecrets(call.arguments) })),
  });
}

function answeredFrom(
  { name, hash }: ModelIdentity,
  question: Question,
  { cutOff, calls, ...result }: Result,
): Answered {
  const { system, gist, version, toolCalls, write } = question;
  const prompt = question.material + question.question;
  const format = write && {
    max_tokens: write.maxTokens,
    ...(write.shape && { schema: JSON.stringify(write.shape) }),
    ...(write.tools && { tools: JSON.stringify(write.tools) }),
    ...(write.thinkTokens && { think_tokens: write.thinkTokens }),
  };
  const answer = {
    question: gist,
    ...(system && { system }),
    prompt,
    prompt_version: version,
    prompt_hash: system ? shortHash(system, prompt) : shortHash(prompt),
    model: name,
    model_hash: hash,
    ...(toolCalls?.length && { tool_calls: toolCalls }),
    ...(format && { format }),
    ...result,
  };
  return { answer, cutOff, calls };
}

/** The question that a record came from. */
export function questionOf({ system, prompt, question: gist, prompt_version, tool_calls, format }: Answer): Question {
  const start = Math.max(0, prompt.lastIndexOf(gist));
  return {
    system,
    material: prompt.slice(0, start),
    question: prompt.slice(start),
    gist,
    version: prompt_version,
    // In a record with no system prompt, any look-ups are part of the prompt.
    toolCalls: system ? tool_calls : undefined,
    write: format && {
      maxTokens: format.max_tokens,
      shape: format.schema && JSON.parse(format.schema),
      tools: format.tools && JSON.parse(format.tools),
      thinkTokens: format.think_tokens,
    },
  };
}

/** One model's answers, a file each, so that runs side by side or cut short never damage them. */
export class AnswerCache {
  private readonly entry: CacheEntry;
  private hasNewEntries = false;

  private constructor(
    private readonly identity: ModelIdentity,
    private readonly hooks?: CacheHooks,
  ) {
    this.entry = cacheEntry('answers', shortHash(identity.hash));
  }

  static async open(identity: ModelIdentity, hooks?: CacheHooks): Promise<AnswerCache> {
    const cache = new AnswerCache(identity, hooks);
    await hooks?.restore(cache.entry);
    return cache;
  }

  get(question: Question): Answered | undefined {
    const result = this.read(cacheKeyOf(question), ResultSchema);
    return result && answeredFrom(this.identity, question, result);
  }

  set(question: Question, { answer, ...rest }: Answered): void {
    this.write(cacheKeyOf(question), v.parse(ResultSchema, { ...answer, ...rest }));
  }

  /** Anything else that was learnt of this model, such as its result in the exam. */
  read<T>(key: unknown[], schema: v.GenericSchema<unknown, T>): T | undefined {
    const path = this.pathOf(key);
    const value = readRecord(path, schema);
    if (value !== undefined) ignoreFailure(() => utimesSync(path, new Date(), new Date()));
    return value;
  }

  write(key: unknown[], value: unknown): void {
    if (tryWriteRecord(this.pathOf(key), value)) this.hasNewEntries = true;
  }

  async close(): Promise<void> {
    if (!this.hasNewEntries) return;
    ignoreFailure(() => this.forgetUnused());
    await this.hooks?.save(this.entry);
  }

  private pathOf(key: unknown[]): string {
    const content = JSON.stringify([this.identity.hash, this.identity.settings, ...key]);
    return join(this.entry.folder, `${createHash('sha256').update(content).digest('hex')}.json`);
  }

  private forgetUnused(): void {
    const paths = readdirSync(this.entry.folder).map((name) => join(this.entry.folder, name));
    if (paths.length <= KEPT_ANSWERS) return;
    const newestFirst = paths.map((path) => ({ path, used: statSync(path).mtimeMs })).sort((a, b) => b.used - a.used);
    for (const { path } of newestFirst.slice(KEPT_ANSWERS / 2)) rmSync(path, { force: true });
  }
}

export function cacheKeyOf({ version, system, material, question, toolCalls, write }: Question): unknown[] {
  return [version, system, material, question, toolCalls, write];
}

/** Housekeeping fails in a read-only store, or when another run does the same. */
function ignoreFailure(task: () => void): void {
  try {
    task();
  } catch {
    // The answers are as good as before.
  }
}
