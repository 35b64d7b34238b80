import { plainMessages, withSchemaInPrompt, withoutSystem } from '../conversation.ts';
import type { Query, Turn } from '../engine.ts';
import type { EndpointRefusal } from './client.ts';

/** What some servers refuse, with the words by which a refusal names it. After a refusal that names none, the first is dropped. */
const FEATURES = {
  chat_template_kwargs: /chat_template_kwargs/,
  reasoning_effort: /reasoning|thinking/i,
  logprobs: /logprobs/i,
  schema_with_tools: /tool|function|response_format|schema|grammar/i,
  json_schema: /response_format|schema|grammar|structured/i,
  json_object: /response_format|json/i,
  temperature: /temperature/i,
  max_tokens: /max_tokens/,
  thinking_room: /max_completion_tokens|(completion|output) tokens/,
  system: /system|role/i,
  tools: /tool|function/i,
};
export type Feature = keyof typeof FEATURES;

export interface ChatRequest {
  body: { messages: object[] } & Record<string, unknown>;
  /** All the text of the messages. */
  prompt: string;
  /** Those that the body uses. */
  features: Set<Feature>;
  outputTokens: number;
}

export interface RequestOptions {
  model: string;
  without: Set<Feature>;
  /** Room for thinking, whether or not the query invites it. */
  thinkTokens: number;
  /** By call id: the fields that a server wants to see again, such as a signature of the model's thoughts. */
  echoes: Map<string, { call: object; message: object }>;
}

/** Room for a blank or a mark of emphasis before the word. */
const VERDICT_TOKENS = 3;
/** OpenAI refuses a lower `max_completion_tokens`. */
const LEAST_COMPLETION_TOKENS = 16;

/** A server reads these in a message as its own control tokens, so the first character is set apart. */
const CONTROL_TOKENS = /<(?=[|｜]|\/?(think|tool_call|tool_response|s|start_of_turn|end_of_turn)>)|\[(?=\/?INST\])/g;

const escaped = (text: string): string => text.replace(CONTROL_TOKENS, '$& ');

export function chatRequest(original: Query, { model, without, thinkTokens, echoes }: RequestOptions): ChatRequest {
  const features = new Set<Feature>();
  const use = (feature: Feature): boolean => !without.has(feature) && !!features.add(feature);
  const { write } = original;
  const tools = write?.tools?.length && use('tools') ? write.tools : undefined;
  const outputTokens = (write?.maxTokens ?? VERDICT_TOKENS) + (thinkTokens && use('thinking_room') ? thinkTokens : 0);

  let query = original.system && !use('system') ? withoutSystem(original) : original;
  let format: object | undefined;
  if (write?.shape) {
    const allowed = !tools || use('schema_with_tools');
    if (allowed && use('json_schema')) {
      format = { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema: write.shape } };
    } else {
      if (allowed && use('json_object')) format = { type: 'json_object' };
      query = withSchemaInPrompt(query, write.shape);
    }
  }

  const turns = tools ? (query.turns ?? []) : [];
  const plain = plainMessages(tools ? { ...query, turns: [] } : query);
  const body = {
    model,
    messages: [
      ...plain.map(({ role, text }) => ({ role, content: escaped(text) })),
      ...turns.map((turn) => messageOf(turn, echoes)),
    ],
    ...(use('max_tokens')
      ? { max_tokens: outputTokens }
      : { max_completion_tokens: Math.max(outputTokens, LEAST_COMPLETION_TOKENS) }),
    ...(use('temperature') && { temperature: 0 }),
    ...(!write?.thinkTokens && {
      ...(use('chat_template_kwargs') && { chat_template_kwargs: { enable_thinking: false } }),
      ...(use('reasoning_effort') && { reasoning_effort: 'none' }),
    }),
    ...(!write && use('logprobs') && { logprobs: true, top_logprobs: 5 }),
    ...(format && { response_format: format }),
    ...(tools && { tools: tools.map((tool) => ({ type: 'function', function: tool })) }),
  };
  return { body, prompt: [...plain, ...turns].map(({ text }) => text).join('\n'), features, outputTokens };
}

function messageOf(turn: Turn, echoes: RequestOptions['echoes']): object {
  const content = escaped(turn.text);
  if (turn.role === 'tool') return { role: 'tool', tool_call_id: turn.callId, content };
  if (turn.role === 'user' || !turn.calls?.[0]) return { role: turn.role, content };
  const calls = turn.calls.map(({ id, ...call }) => ({
    ...echoes.get(id)?.call,
    id,
    type: 'function',
    function: call,
  }));
  return { ...echoes.get(turn.calls[0].id)?.message, role: 'assistant', content, tool_calls: calls };
}

/** The feature to try without. Undefined when the refusal is about something else. */
export function blamedFeature({ status, answer }: EndpointRefusal, { features }: ChatRequest): Feature | undefined {
  if (status === 401) return undefined;
  const sent = (Object.keys(FEATURES) as Feature[]).filter((feature) => features.has(feature));
  const named = sent.find((feature) => FEATURES[feature].test(answer));
  if (status === 400 || status === 422) return named ?? sent[0];
  // OpenAI answers 403 to `logprobs` for some models.
  return named ?? (status === 403 && features.has('logprobs') ? 'logprobs' : undefined);
}
