import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Body {
  messages: { content: string }[];
  response_format?: object;
}

export interface StandIn {
  url: string;
  /** The prompts since the last call of this. */
  takePrompts(): string[];
  close(): void;
}

/** An empty answer in the form that the prompt asks for: ours, or that of PR-Agent's `improve` or `review`. */
function nothingFound(prompt: string, { response_format }: Body): string {
  if (response_format) return '{"findings":[],"summary":"None."}';
  if (prompt.includes('code_suggestions')) return 'code_suggestions: []';
  return prompt.includes('key_issues_to_review') ? 'review:\n  key_issues_to_review: []' : 'No';
}

/** A loopback endpoint that finds nothing. It shows what a reviewer sends, and says nothing of any model. */
export async function startStandIn(): Promise<StandIn> {
  const prompts: string[] = [];
  const server = createServer(async (request, response) => {
    response.setHeader('content-type', 'application/json');
    if (request.method !== 'POST') return void response.end('{"data":[{"id":"stand-in"}]}');
    const body = (await json(request)) as Body;
    const prompt = body.messages.map(({ content }) => content).join('\n');
    prompts.push(prompt);
    const message = { role: 'assistant', content: nothingFound(prompt, body) };
    response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: 'stop' }] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    takePrompts: () => prompts.splice(0),
    close: () => server.close(),
  };
}
