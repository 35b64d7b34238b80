import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Usage } from '../../src/core/answer.ts';
import { messageOf } from '../../src/core/errors.ts';
import type { Engine, Query, Reply } from '../../src/llm/engine.ts';
import { openModel } from '../../src/llm/open.ts';
import { measure } from './measure.ts';

export interface Served {
  url: string;
  usage: Usage;
  /** Those that the engine read. */
  prompts: string[];
  chat(system: string, user: string): Promise<string>;
}

const { signal } = new AbortController();

async function withEngine<T>(
  weights: string,
  contextTokens: number,
  use: (ask: (query: Query) => Promise<Reply>, usage: Usage, loadSeconds: number) => Promise<T>,
): Promise<T> {
  const model = openModel({ name: weights }, {});
  await model.fetch();
  const { engines, release } = await model.open({ jobs: 1, contextTokens, idleTimeoutMs: 600_000 });
  const engine = engines[0] as Engine;
  const usage = { prompt_tokens: 0, output_tokens: 0 };
  const meter = (prompt: number, output: number): void => {
    usage.prompt_tokens += prompt;
    usage.output_tokens += output;
  };
  const { seconds } = await measure(() => engine.ready(signal));
  return use((query) => engine.ask(query, meter, signal), usage, seconds).finally(release);
}

/** The built-in engine as an OpenAI-compatible server on loopback, so that no peer is slowed by another build. */
export function withServer<T>(weights: string, maxTokens: number, use: (served: Served) => Promise<T>): Promise<T> {
  return withEngine(weights, 8192, async (ask, usage) => {
    const prompts: string[] = [];
    const chat: Served['chat'] = async (material, question) => {
      const { text } = await ask({ material, question, write: { maxTokens } });
      prompts.push(question);
      return text;
    };
    const server = createServer(async (request, response) => {
      try {
        const { messages } = (await json(request)) as { messages: { content: string }[] };
        const [system = '', ...rest] = messages.map(({ content }) => `${content}\n`);
        const message = { role: 'assistant', content: await chat(system, rest.join('')) };
        const body = JSON.stringify({
          id: '1',
          model: 'local',
          choices: [{ index: 0, message, finish_reason: 'stop' }],
        });
        response.writeHead(200, { 'content-type': 'application/json' }).end(body);
      } catch (error) {
        response.writeHead(400).end(messageOf(error));
      }
    });
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    return use({ url, usage, prompts, chat }).finally(() => server.close());
  });
}

export function engineFigures(weights: string): Promise<Record<string, number>> {
  return withEngine(weights, 3072, async (ask, usage, load) => {
    const material = Array.from({ length: 30 }, (_, n) => `total += price[${n}] * count;\n`).join('');
    const reading = await measure(() => ask({ material, question: 'Is it wrong?' }));
    const { prompt_tokens: read, output_tokens: before } = usage;
    const writing = await measure(() => ask({ material, question: 'Explain it at length.', write: { maxTokens: 64 } }));
    return {
      'load s': Number(load.toFixed(2)),
      'reads tokens/s': Math.round(read / reading.seconds),
      'writes tokens/s': Math.round((usage.output_tokens - before) / writing.seconds),
    };
  });
}
