import { createHash } from 'node:crypto';
import { type IncomingMessage, type RequestListener, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll } from '@jest/globals';

const closers: (() => void)[] = [];
afterAll(() => closers.forEach((close) => close()));

/** A loopback server that lasts until the end of the test file. */
export async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export const sha256 = (data: Buffer) => createHash('sha256').update(data).digest('hex');

/** Serves these bytes under every name, as the hub does: a redirect that carries the hash, and then ranges. */
export async function startHub(bytes: Buffer) {
  const hub = {
    url: '',
    address: 'hf:team/tiny/tiny.gguf',
    sha256: sha256(bytes),
    /** The first byte of each download. */
    downloads: [] as number[],
    requests: [] as IncomingMessage[],
    /** Stands in for the sound answer. */
    serve: undefined as ((response: ServerResponse, rest: Buffer) => void) | undefined,
    status: undefined as number | undefined,
    ranges: true,
  };
  const storage = await listen((request, response) => {
    const start = (hub.ranges && Number(/bytes=(\d+)-/.exec(request.headers.range ?? '')?.[1])) || 0;
    hub.requests.push(request);
    hub.downloads.push(start);
    if (start >= bytes.length) return void response.writeHead(416).end();
    response.writeHead(start ? 206 : 200, { 'content-length': bytes.length - start });
    if (hub.serve) hub.serve(response, bytes.subarray(start));
    else response.end(bytes.subarray(start));
  });
  hub.url = await listen((request, response) => {
    hub.requests.push(request);
    const linked = {
      'x-linked-etag': `"${hub.sha256}"`,
      'x-linked-size': bytes.length,
      'x-repo-commit': 'c'.repeat(40),
    };
    response.writeHead(hub.status ?? 302, { location: `${storage}/blob`, ...linked }).end();
  });
  return hub;
}

export interface ChatCall {
  body: any;
  prompt: string;
  request: IncomingMessage;
  response: ServerResponse;
}

/**
 * A number is the probability of Yes, a string is written text, and an object is written as JSON, except for
 * `{ tool_calls: [{ name, arguments }] }` and `{ cut_off: text }`. Undefined: the script has answered by itself.
 */
export type Script = (
  call: ChatCall,
) => number | string | object | undefined | Promise<number | string | object | undefined>;

/** An OpenAI-compatible server that follows a script. */
export async function startChat(script: Script, models = ['stand-in']) {
  const calls: ChatCall[] = [];
  const origin = await listen(async (request, response) => {
    if (request.url === '/v1/models') return void response.end(JSON.stringify({ data: models.map((id) => ({ id })) }));
    if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const body = JSON.parse(await text(request));
    const call = {
      body,
      prompt: body.messages.map(({ content }: any) => content ?? '').join('\n\n'),
      request,
      response,
    };
    calls.push(call);
    const said = await script(call);
    if (said === undefined) return;
    const usage = { prompt_tokens: 100, completion_tokens: 1, prompt_tokens_details: { cached_tokens: 10 } };
    response.end(JSON.stringify({ choices: [choiceOf(said)], usage }));
  });
  return { url: `${origin}/v1`, calls };
}

function choiceOf(said: any) {
  if (said.cut_off !== undefined) return { message: { content: said.cut_off }, finish_reason: 'length' };
  if (said.tool_calls) {
    const calls = said.tool_calls.map((call: any, index: number) => ({
      id: `call_${index}`,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.arguments ?? {}) },
    }));
    return { message: { content: null, tool_calls: calls }, finish_reason: 'tool_calls' };
  }
  if (typeof said !== 'number') return { message: { content: typeof said === 'string' ? said : JSON.stringify(said) } };
  const top = [
    { token: 'Yes', logprob: Math.log(said) },
    { token: 'No', logprob: Math.log(1 - said) },
  ].sort((a, b) => b.logprob - a.logprob);
  return { message: { content: top[0]!.token }, logprobs: { content: [{ ...top[0], top_logprobs: top }] } };
}
