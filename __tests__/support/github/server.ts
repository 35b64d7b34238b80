import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterEach } from '@jest/globals';
import { GIT_ENV } from '../repo.ts';
import { answerGraphql } from './graphql.ts';
import { answerRest } from './rest.ts';
import { REPOSITORY, Refusal, State, TOKENS } from './state.ts';

/** Upsets the next `times` requests whose route matches. */
export interface Fault {
  route: RegExp;
  times?: number;
  /** Do the work first, as when only the answer is lost. */
  landed?: boolean;
  /** Happens before the answer. With no `status` or `cut`, the request then succeeds. */
  meanwhile?(): unknown;
  status?: number;
  headers?: Record<string, string>;
  body?: object;
  cut?: 'at once' | 'in the body';
}

const running: GitHub[] = [];
afterEach(() => running.splice(0).forEach((github) => github.stop()));

/** A loopback stand-in for GitHub, at the addresses of an Enterprise Server. */
export class GitHub extends State {
  url = '';
  /** API routes, such as `POST /pulls/1/reviews`, `query` or `mutation`. */
  requests: string[] = [];
  /** What it refused as malformed. A test's own faults are not here. */
  rejections: string[] = [];
  faults: Fault[] = [];
  private server = createServer((request, response) => void this.serve(request, response));

  static async start() {
    const github = new GitHub();
    await once(github.server.listen(0, '127.0.0.1'), 'listening');
    github.url = `http://127.0.0.1:${(github.server.address() as AddressInfo).port}`;
    running.push(github);
    return github;
  }

  get env() {
    return {
      GITHUB_SERVER_URL: this.url,
      GITHUB_API_URL: `${this.url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${this.url}/api/graphql`,
      GITHUB_REPOSITORY: REPOSITORY,
    };
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async serve(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url!, this.url);
    const input = await buffer(request);
    if (url.pathname.startsWith(`/${REPOSITORY}/`)) return this.serveGit(request, url, input, response);

    const body = input.length ? JSON.parse(input.toString()) : undefined;
    const isGraphql = url.pathname === '/api/graphql';
    const route = isGraphql
      ? body.query.match(/^\w+/)[0]
      : `${request.method} ${url.pathname.replace(`/api/v3/repos/${REPOSITORY}`, '')}`;
    this.requests.push(route);

    const work = async (): Promise<[number, unknown]> => {
      try {
        const token = TOKENS[request.headers.authorization?.replace(/^(token|bearer) /i, '') ?? ''];
        if (!token) throw new Refusal(401, 'Bad credentials');
        if (!isGraphql) return [200, answerRest(route, { state: this, token, query: url.searchParams, body })];
        const answer = await answerGraphql(this, token, body);
        this.rejections.push(...(answer.errors ?? []).filter(({ type }) => !type).map(({ message }) => message));
        return [200, answer];
      } catch (error: any) {
        if (![401, 403, 404].includes(error.status)) this.rejections.push(error.message);
        return [error.status ?? 500, { message: error.message }];
      }
    };

    const fault = this.faults.find((one) => one.route.test(route) && (one.times ??= 1) > 0);
    if (fault) fault.times!--;
    if (fault?.landed) await work();
    await fault?.meanwhile?.();
    const json = { 'content-type': 'application/json', ...fault?.headers };
    if (fault?.cut === 'at once') return response.destroy();
    if (fault?.cut) return response.writeHead(200, json).write('{"da', () => response.destroy());
    const [status, answer] = fault?.status ? [fault.status, fault.body ?? { message: 'Server Error' }] : await work();
    response.writeHead(answer ? status : 204, json).end(JSON.stringify(answer));
  }

  /** Git's smart protocol, for a private repository. */
  private serveGit(request: IncomingMessage, url: URL, input: Buffer, response: ServerResponse) {
    const credentials = Buffer.from(request.headers.authorization?.split(' ')[1] ?? '', 'base64').toString();
    if (!TOKENS[credentials.replace('x-access-token:', '')]) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="GitHub"' }).end();
    }
    const advertise = url.pathname.endsWith('/info/refs');
    const args = ['upload-pack', '--stateless-rpc', ...(advertise ? ['--advertise-refs'] : []), this.origin.dir];
    const { stdout } = spawnSync('git', args, {
      input: request.headers['content-encoding'] === 'gzip' ? gunzipSync(input) : input,
      env: { ...process.env, ...GIT_ENV, GIT_PROTOCOL: 'version=2' },
    });
    const type = `application/x-git-upload-pack-${advertise ? 'advertisement' : 'result'}`;
    response.writeHead(200, { 'content-type': type }).end(stdout);
  }
}
