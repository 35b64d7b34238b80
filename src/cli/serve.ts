import { type Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../core/errors.ts';
import { log, print } from './io.ts';
import {
  type ModelFlags,
  type PolicyOptions,
  addModelOptions,
  addPolicyOptions,
  modelRequestOf,
  policySourceOf,
} from './options.ts';
import { confirmDownload } from './progress.ts';

interface Options extends ModelFlags, Required<Pick<PolicyOptions, 'failOn'>> {
  policy?: string;
  port: number;
  host: string;
  allowHost?: string[];
}

const EXAMPLE = `
Example:
  ocr serve --port 7420 --model none &
  git diff | jq -Rs '{diff: .}' | curl --json @- http://127.0.0.1:7420/analyze`;

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

export function addServeCommand(command: Command): void {
  command
    .description('Answers other tools over HTTP, for this repository. GET /openapi.json describes the requests.')
    .option('--port <number>', 'the port; 0 takes a free one', portNumber, 7420)
    .option('--host <address>', 'the IP address; any but loopback needs OCR_SERVER_TOKEN', '127.0.0.1')
    .option('--allow-host <name...>', 'names by which callers reach the server');
  addPolicyOptions(addModelOptions(command))
    .option('--require-model', 'a review is incomplete unless the model reads all that it should')
    .addHelpText('after', EXAMPLE)
    .action(serveCommand);
}

async function serveCommand(options: Options): Promise<void> {
  const { serve } = await import('../server/serve.ts');
  let consent: Promise<boolean> | undefined;
  const server = await serve({
    folder: process.cwd(),
    port: options.port,
    host: options.host.toLowerCase() === 'localhost' ? '127.0.0.1' : options.host,
    allowedHosts: options.allowHost ?? [],
    token: process.env.OCR_SERVER_TOKEN?.trim() || undefined,
    policy: await policySourceOf(options.policy),
    failOn: options.failOn,
    parallel: options.parallel,
    // Nobody watches the terminal once the server has started.
    model: { ...modelRequestOf(options), mayDownload: (download) => (consent ??= confirmDownload(download)) },
    onModelFault: (error) => log(`note: The model is not ready. ${messageOf(error)}`),
  });
  // With no listener left, a second signal ends the process at once.
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const stop = (): void => {
    for (const signal of signals) process.off(signal, stop);
    void server.close();
  };
  for (const signal of signals) process.on(signal, stop);
  print(`Listening on ${server.url}`);
}
