import { readFileSync } from 'node:fs';
import { afterEach, expect } from '@jest/globals';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { type Call, Server } from '../../bench/clients.ts';
import { USER_ENV } from '../support/cli.ts';

export const DESCRIPTION = JSON.parse(readFileSync('schemas/openapi.json', 'utf8'));
const ajv = addFormats(new Ajv({ strict: false })).addSchema(DESCRIPTION, 'api');

const running: Server[] = [];
afterEach(() => Promise.all(running.splice(0).map((server) => server.stop())));

export function faultsOf(pointer: string, document: unknown) {
  const validate = ajv.getSchema(`api#${pointer}`)!;
  return validate(document) ? [] : validate.errors;
}

/** The real bundle. Every answer is checked against the published description. */
export function serve(cwd: string, args: string[] = [], env = {}) {
  const server = new Server({ cwd, args, env: { ...USER_ENV, ...env } });
  running.push(server);
  const send = async (call: Call) => {
    const answer = await server.send(call);
    const type = answer.headers['content-type']!.split(';')[0]!;
    const json = type === 'application/json' ? JSON.parse(answer.text) : undefined;
    const name = call.path.slice(1).split('?')[0];
    const method = call.body === undefined ? 'get' : 'post';
    const at = answer.status === 200 ? `/paths/~1${name}/${method}/responses` : '/components/responses';
    const pointer = `${at}/${answer.status}/content/${type.replace('/', '~1')}/schema`;
    expect(faultsOf(pointer, json ?? answer.text)).toEqual([]);
    return { ...answer, json };
  };
  return {
    server,
    send,
    get: (path: string) => send({ path }),
    post: (path: string, body: string | object) => send({ path, body }),
  };
}

export const adding = (path: string, text: string) => {
  const lines = text.trimEnd().split('\n');
  return { diff: `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n+${lines.join('\n+')}\n` };
};
