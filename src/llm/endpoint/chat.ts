import * as v from 'valibot';
import { type Meter, type Query, type Reply, ToolsUnsupported } from '../engine.ts';
import { estimateTokens } from '../estimate.ts';
import { type Client, EndpointRefusal } from './client.ts';
import {
  type Completion,
  CompletionSchema,
  hasThought,
  isCutOff,
  outputText,
  verdictReply,
  writtenReply,
} from './completion.ts';
import type { ContextWindow } from './context.ts';
import { type ChatRequest, type Feature, type RequestOptions, blamedFeature, chatRequest } from './request.ts';
import type { ServerKind } from './server.ts';

/** For a model that thinks although it was asked not to. */
const FORCED_THINK_TOKENS = 2048;
/** A request may take this much longer for each token that it lets the model write. */
const MS_PER_TOKEN = 100;
/** OpenAI's refusal when a model's thinking uses up a small limit. */
const NO_ROOM_TO_THINK = /output limit was reached/;
/** Tells a server without tools from one that refused a single malformed call. */
const NO_SUCH_FEATURE = /support|require|enable|unknown|unrecogni[sz]ed|not (permitted|allowed)/i;

interface Call {
  meter: Meter;
  timeoutMs: number;
  signal?: AbortSignal;
}

/** Chat completions from one model. It learns what the server refuses, and does without that from then on. */
export class Chat {
  private readonly refused = new Set<Feature>();
  private readonly echoes: RequestOptions['echoes'] = new Map();
  private alwaysThinks = false;

  constructor(
    private readonly client: Client,
    private readonly model: string,
    kind: ServerKind,
    readonly window: ContextWindow,
  ) {
    // These hold the whole answer to the schema, which leaves the model no way to call a tool.
    if (kind !== 'other') this.refused.add('schema_with_tools');
  }

  async ask(query: Query, call: Call): Promise<Reply> {
    const hadRoom = this.alwaysThinks || query.write?.thinkTokens;
    const completion = await this.complete(query, call);
    if (!hadRoom && isCutOff(completion) && hasThought(completion)) {
      this.alwaysThinks = true;
      return this.ask(query, call);
    }
    const { write, turns = [] } = query;
    const reply = write ? writtenReply(completion, !!write.shape, turns.length) : verdictReply(completion);
    const { tool_calls: calls, reasoning_content: thoughts } = completion.choices[0].message;
    for (const made of calls) {
      if (made.id) this.echoes.set(made.id, { call: made, message: thoughts ? { reasoning_content: thoughts } : {} });
    }
    return completion.usage?.prompt_tokens ? reply : { ...reply, estimated: true };
  }

  private async complete(query: Query, call: Call): Promise<Completion> {
    const without = new Set(this.refused);
    if (query.write?.tools?.length && without.has('tools')) throw new ToolsUnsupported('the server takes no tools');
    for (;;) {
      const request = this.requestFor(query, without);
      this.window.checkPrompt(request.prompt);
      try {
        const completion = await this.send(request, call);
        // Only a success shows that these were at fault, and not the prompt.
        for (const feature of without) this.refused.add(feature);
        const { prompt_tokens: read = 0, completion_tokens: written = 0 } = completion.usage ?? {};
        const recount = (): Promise<number> => this.countPadded(query, without, call);
        if (read > 0) await this.window.checkCounts(request.prompt, read, written, recount);
        return completion;
      } catch (error) {
        if (!(error instanceof EndpointRefusal)) throw error;
        const overflow = this.window.overflowOf(error);
        if (overflow) {
          // Now that the size is known, less room for thinking may do.
          if (this.requestFor(query, without).outputTokens >= request.outputTokens) throw overflow;
        } else if (NO_ROOM_TO_THINK.test(error.answer) && !this.alwaysThinks) this.alwaysThinks = true;
        else without.add(this.featureToDrop(error, request));
      }
    }
  }

  private featureToDrop(refusal: EndpointRefusal, request: ChatRequest): Feature {
    const feature = blamedFeature(refusal, request);
    if (!feature) throw refusal;
    if (feature !== 'tools') return feature;
    if (NO_SUCH_FEATURE.test(refusal.answer)) this.refused.add('tools');
    throw new ToolsUnsupported(refusal.message);
  }

  private requestFor(query: Query, without: Set<Feature>): ChatRequest {
    const options = { model: this.model, without, echoes: this.echoes };
    const request = chatRequest(query, { ...options, thinkTokens: 0 });
    const wanted = query.write?.thinkTokens || (this.alwaysThinks ? FORCED_THINK_TOKENS : 0);
    if (wanted === 0) return request;
    const room = this.window.tokens - estimateTokens(JSON.stringify(request.body)) - request.outputTokens;
    return chatRequest(query, { ...options, thinkTokens: Math.max(0, Math.min(wanted, room)) });
  }

  /** The server's count for the same prompt with a few more words, which is no higher if it cuts prompts there. */
  private async countPadded(query: Query, without: Set<Feature>, call: Call): Promise<number> {
    const write = query.write && { ...query.write, maxTokens: 1, thinkTokens: 0 };
    const padded = { ...query, question: query.question + ' and so on'.repeat(8), write };
    const request = chatRequest(padded, { model: this.model, without, echoes: this.echoes, thinkTokens: 0 });
    try {
      return (await this.send(request, call)).usage?.prompt_tokens ?? Infinity;
    } catch (error) {
      // A server that refuses a long prompt does not cut it.
      if (error instanceof EndpointRefusal) return Infinity;
      throw error;
    }
  }

  private async send(request: ChatRequest, { meter, timeoutMs, signal }: Call): Promise<Completion> {
    const limitMs = timeoutMs + MS_PER_TOKEN * request.outputTokens;
    const parsed = v.safeParse(
      CompletionSchema,
      await this.client.call('/chat/completions', request.body, limitMs, signal),
    );
    if (!parsed.success) throw new Error(`${this.client.address} did not answer with a chat completion`);
    const { usage } = parsed.output;
    if (usage?.prompt_tokens) {
      // Some servers count thinking only in the total.
      const written = Math.max(usage.completion_tokens, usage.total_tokens - usage.prompt_tokens);
      meter(Math.max(0, usage.prompt_tokens - (usage.prompt_tokens_details?.cached_tokens ?? 0)), written);
    } else {
      const tools = request.body.tools ? JSON.stringify(request.body.tools) : '';
      meter(estimateTokens(request.prompt + tools), estimateTokens(outputText(parsed.output)));
    }
    return parsed.output;
  }
}
