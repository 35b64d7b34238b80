import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { GIT_ENV, scratchFolder } from './repo.ts';

export const CLI = resolve('dist/cli.js');

interface Options {
  input?: string;
  env?: Record<string, string | undefined>;
}

const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(OCR_|HF_|GIT_|NO_COLOR|FORCE_COLOR|PRE_COMMIT|CI$)/.test(name),
);
export const USER_ENV = {
  ...Object.fromEntries(inherited),
  ...GIT_ENV,
  OCR_MODEL: 'none',
  OCR_MODEL_PATH: scratchFolder(),
};

export function start(cwd: string, [program, ...args]: string[], { input = '', env }: Options = {}) {
  const child = spawn(program!, args, { cwd, env: { ...USER_ENV, ...env } });
  child.stdin.on('error', () => {}).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status, signal]]) => ({
      stdout,
      stderr,
      status,
      signal,
      output: stdout + stderr,
      json: () => JSON.parse(stdout),
    }),
  );
  return { child, ended };
}

export const run = (cwd: string, command: string[], options?: Options) => start(cwd, command, options).ended;

/** The real bundle. */
export const ocr = (cwd: string, args: string[], options?: Options) =>
  run(cwd, [process.execPath, CLI, ...args], options);
