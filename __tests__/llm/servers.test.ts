// How real servers differ from one another, each played by a loopback mock.
import { json } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { EndpointModel } from '../../src/llm/endpoint/model.ts';
import { ContextOverflow, type Query, type JsonShape, ToolsUnsupported } from '../../src/llm/engine.ts';
import type { ModelOptions } from '../../src/llm/options.ts';
import { listen } from '../support/model-servers.ts';
import { isolateModels } from '../support/model-store.ts';

isolateModels();
const VERDICT = { material: 'code\n', question: 'Is it wrong?' };
const SHAPE: JsonShape = {
  type: 'object',
  properties: { lines: { type: 'array', items: { type: 'integer' } } },
  required: ['lines'],
  additionalProperties: false,
};
const WRITE = { ...VERDICT, write: { maxTokens: 100, shape: SHAPE } };
const WITH_TOOLS = {
  ...VERDICT,
  write: { ...WRITE.write, tools: [{ name: 'read_file', description: 'Reads a file', parameters: SHAPE }] },
};

type Route = (body: any) => object | [status: number, text: string];
const says = (message: string | object, more: object = {}, finish_reason = 'stop') => ({
  choices: [{ message: typeof message === 'string' ? { content: message } : message, finish_reason }],
  ...more,
});

async function serve(chat: Route, routes: Record<string, Route> = {}, options: ModelOptions = { name: 'm' }) {
  const bodies: any[] = [];
  const origin = await listen(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined;
    const isChat = request.url === '/v1/chat/completions';
    if (isChat) bodies.push(body);
    const answer = (isChat ? chat : routes[request.url!])?.(body) ?? [404, ''];
    if (Array.isArray(answer)) response.writeHead(answer[0]).end(answer[1]);
    else response.end(JSON.stringify(answer));
  });
  const model = new EndpointModel({ endpoint: `${origin}/v1`, ...options }, {});
  const { engines } = await model.open({ jobs: 1, contextTokens: 0, idleTimeoutMs: 30_000 });
  const tokens: number[][] = [];
  const ask = (query: Query) => engines[0]!.ask(query, (...spent) => tokens.push(spent), new AbortController().signal);
  return { model, bodies, tokens, ask };
}

test.each([401, 403])('a key that may not list models (%d) can still use a named one', async (status) => {
  const routes = { '/v1/models': (): [number, string] => [status, 'Missing scopes: api.model.read'] };
  expect((await (await serve(() => says('Yes'), routes)).ask(VERDICT)).text).toBe('Yes');
  await expect((await serve(() => says('Yes'), routes, {})).ask(VERDICT)).rejects.toMatchObject({
    remedy: expect.stringMatching(/name the model/),
  });
});

test.each(['You are not allowed to request logprobs from this model', 'Forbidden'])(
  'a 403 for logprobs (%s) costs only the probabilities',
  async (text) => {
    const { ask, bodies } = await serve((body) => (body.logprobs ? [403, text] : says('No')));
    expect(await ask(VERDICT)).toMatchObject({ text: 'No', wordOnly: true });
    await ask(VERDICT);
    expect(bodies).toHaveLength(3);
  },
);

test('a 403 for everything still blames the key', async () => {
  const { ask, bodies } = await serve(() => [403, 'Forbidden']);
  await expect(ask(VERDICT)).rejects.toMatchObject({ remedy: 'Check the API key.' });
  expect(bodies).toHaveLength(2);
});

/** Counts a token for every three and a half characters, and reads no more than `kept` of them. */
const cutting =
  (window: number, kept = window): Route =>
  ({ messages }) => {
    const tokens = Math.round(messages.map(({ content }: any) => content).join('').length / 3.5);
    return says('{"lines":[]}', { usage: { prompt_tokens: tokens > window ? kept : tokens, completion_tokens: 5 } });
  };
const promptOf = (tokens: number) => ({
  ...WRITE,
  question: '',
  material: 'total += price * count;\n'.repeat(tokens).slice(0, Math.round(tokens * 3.5)),
});

test.each([
  [9000, 4096],
  [4200, 4096],
  [4200, 2050],
])('a prompt of %d tokens that a server silently cuts to %d is noticed', async (tokens, kept) => {
  const { ask, model } = await serve(cutting(4096, kept));
  await expect(ask(promptOf(tokens))).rejects.toThrow(ContextOverflow);
  expect((await model.limits()).contextTokens).toBeLessThanOrEqual(4096);
  await expect(ask(promptOf(tokens))).rejects.toThrow(ContextOverflow);
  expect((await ask(promptOf(1500))).text).toBe('{"lines":[]}');
});

test('a prompt that happens to have 4,096 tokens is not taken for a cut one', async () => {
  const { ask, model } = await serve(cutting(100_000));
  expect((await ask(promptOf(4096))).text).toBe('{"lines":[]}');
  expect((await model.limits()).contextTokens).toBe(32_768);
});

const listing = (entry: object) => ({ '/v1/models': () => ({ data: [{ id: 'other' }, { id: 'm', ...entry }] }) });

test.each([
  ['vLLM', listing({ max_model_len: 12_000 }), 12_000],
  ['a router', listing({ context_length: 200_000 }), 200_000],
  [
    'llama-server',
    { ...listing({ owned_by: 'llamacpp' }), '/props': () => ({ default_generation_settings: { n_ctx: 3000 } }) },
    3000,
  ],
  [
    'Ollama',
    {
      ...listing({ id: 'm:latest', owned_by: 'library' }),
      '/api/generate': () => ({ done: true }),
      '/api/ps': () => ({ models: [{ name: 'm:latest', context_length: 16_384 }] }),
    },
    16_384,
  ],
  ['an Ollama that does not say', listing({ owned_by: 'library' }), 4096],
  ['a server that does not say', listing({}), 32_768],
])('the context of %s is known before the first prompt', async (_, routes, contextTokens) => {
  const { model, bodies } = await serve(() => says(''), routes);
  expect([await model.limits(), bodies]).toEqual([{ contextTokens, slow: false }, []]);
});

test('OCR_CONTEXT_TOKENS states the context, and must be a number', async () => {
  process.env.OCR_CONTEXT_TOKENS = '2000';
  const { model, ask, bodies } = await serve(() => says(''), listing({ max_model_len: 12_000 }));
  expect((await model.limits()).contextTokens).toBe(2000);
  await expect(ask(promptOf(5000))).rejects.toThrow(ContextOverflow);
  expect(bodies).toEqual([]);
  process.env.OCR_CONTEXT_TOKENS = '32k';
  await expect(serve(() => says(''))).rejects.toThrow(/OCR_CONTEXT_TOKENS/);
});

test.each([
  "This model's maximum context length is 8192 tokens. However, you requested 9100 tokens",
  '{"error":{"message":"request (9100 tokens) exceeds the available context size (8192 tokens)","n_ctx":8192}}',
  'prompt is too long: 9100 tokens > 8192 maximum',
])('a refusal as too long is not repeated, and teaches the size: %s', async (text) => {
  const { ask, model, bodies } = await serve(() => [400, text]);
  await expect(ask(promptOf(9000))).rejects.toThrow(ContextOverflow);
  expect([bodies.length, (await model.limits()).contextTokens]).toEqual([1, 8192]);
});

test('without json_schema a server gets json_object, then nothing, and the schema in the prompt', async () => {
  const { ask, bodies } = await serve((body) =>
    body.response_format ? [400, 'response_format is unavailable'] : says('```json\n{"lines":[1]}\n```'),
  );
  expect((await ask(WRITE)).text).toBe('{"lines":[1]}');
  expect(bodies.map((body) => body.response_format?.type)).toEqual(['json_schema', 'json_object', undefined]);
  expect(bodies.map((body) => body.messages[0].content.includes('"required":["lines"]'))).toEqual([false, true, true]);
});

test('a system message joins the first user message where the server has no such role', async () => {
  const { ask, bodies } = await serve(({ messages }) =>
    messages[0].role === 'system' ? [400, 'System role not supported'] : says('No'),
  );
  await ask({ ...VERDICT, system: 'Be brief.' });
  expect(bodies[1].messages).toEqual([{ role: 'user', content: 'Be brief.\n\ncode\nIs it wrong?' }]);
});

test('a tool call and its result go back to the server as it gave them, or as text once tools are withdrawn', async () => {
  const call = { id: 'a1', type: 'function', function: { name: 'read_file', arguments: '{"lines":[3]}' }, signed: 'x' };
  const { ask, bodies } = await serve(({ messages }) =>
    says(messages.length === 1 ? { content: null, tool_calls: [call] } : '{"lines":[]}'),
  );
  const { calls, text } = await ask(WITH_TOOLS);
  expect(calls).toEqual([{ id: 'a1', name: 'read_file', arguments: '{"lines":[3]}' }]);
  const turns: Query['turns'] = [
    { role: 'assistant', text, calls },
    { role: 'tool', callId: 'a1', text: 'three' },
  ];
  expect((await ask({ ...WITH_TOOLS, turns })).calls).toBeUndefined();
  expect(bodies[1].tools[0].function.name).toBe('read_file');
  expect(bodies[1].messages.slice(1)).toEqual([
    { role: 'assistant', content: '', tool_calls: [call] },
    { role: 'tool', tool_call_id: 'a1', content: 'three' },
  ]);
  await ask({ ...WRITE, turns });
  expect(bodies[2].messages.slice(1)).toEqual([
    { role: 'assistant', content: '{"tool":"read_file","arguments":{"lines":[3]}}' },
    { role: 'user', content: 'Result of read_file:\nthree' },
  ]);
});

test('a call may lack its id, and have an object for its arguments', async () => {
  const { ask } = await serve(() => says({ tool_calls: [{ function: { name: 'read_file', arguments: { a: 1 } } }] }));
  expect((await ask(WITH_TOOLS)).calls).toEqual([{ id: expect.any(String), name: 'read_file', arguments: '{"a":1}' }]);
});

test.each([
  [400, 'gemma:2b does not support tools'],
  [400, '"auto" tool choice requires --enable-auto-tool-choice'],
  [404, 'No endpoints found that support tool use'],
  [500, 'tools param requires --jinja flag'],
])('a server without tools says so once: %d %s', async (status, text) => {
  const { ask, bodies } = await serve((body) => (body.tools ? [status, text] : says('{"lines":[]}')));
  await expect(ask(WITH_TOOLS)).rejects.toThrow(ToolsUnsupported);
  const sent = bodies.length;
  await expect(ask(WITH_TOOLS)).rejects.toThrow(ToolsUnsupported);
  await ask(WRITE);
  expect([bodies.length, bodies.at(-1).response_format.type]).toEqual([sent + 1, 'json_schema']);
});

test('a server that takes tools or a schema, but not both, keeps each', async () => {
  const { ask, bodies } = await serve((body) =>
    body.tools && body.response_format ? [400, 'json mode cannot be combined with tool calling'] : says('{}'),
  );
  await ask(WITH_TOOLS);
  await ask(WRITE);
  expect(bodies.slice(1).map((body) => [!!body.tools, body.response_format?.type])).toEqual([
    [true, undefined],
    [false, 'json_schema'],
  ]);
});

test('a cut-off answer is marked, and tokens are estimated where none are counted', async () => {
  const { ask, tokens } = await serve(() => says('{"lines":[1,', {}, 'length'));
  expect(await ask(promptOf(600))).toMatchObject({ text: '{"lines":[1,', cutOff: true, estimated: true });
  expect(tokens).toEqual([[700, 4]]);
});

test('a model that may think is not told to stop, and its thoughts fit the context', async () => {
  const { ask, bodies } = await serve(() => says('Hmm.</think>{"lines":[]}'), listing({ max_model_len: 3000 }));
  expect((await ask({ ...WRITE, write: { ...WRITE.write, thinkTokens: 1000 } })).text).toBe('{"lines":[]}');
  await ask({ ...WRITE, write: { ...WRITE.write, thinkTokens: 8000 } });
  expect(bodies[0].max_tokens).toBe(1100);
  expect(Object.keys(bodies[0])).not.toContain('reasoning_effort');
  expect(bodies[1].max_tokens).toBeLessThan(3000);
});

test.each([
  ['in its text', says('<think>Let me', {}, 'length')],
  ['in a field', says({ content: '', reasoning_content: 'Let me' }, {}, 'length')],
  ['unseen', says('', { usage: { prompt_tokens: 9, completion_tokens_details: { reasoning_tokens: 3 } } }, 'length')],
])('a model that cannot stop thinking (%s) is given room, from then on', async (_, unfinished) => {
  const { ask, bodies, tokens } = await serve((body) =>
    body.max_tokens < 1000 ? unfinished : says('<think>No? Well.</think>Yes'),
  );
  expect((await ask(VERDICT)).text).toBe('Yes');
  await ask(VERDICT);
  expect([bodies.length, tokens.length]).toEqual([3, 3]);
});
