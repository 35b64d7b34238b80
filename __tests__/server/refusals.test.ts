import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Call } from '../../bench/clients.ts';
import { checkAccess } from '../../src/server/guard.ts';
import { TOKEN } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { faultsOf, serve } from './setup.ts';

const repo = new Repo();
repo.commit({ 'a.js': 'a();\n' });

test('a bad request gets a 4xx that names the cause', async () => {
  const { send, get } = serve(repo.dir);
  const huge = JSON.stringify({ diff: 'x'.repeat(9 << 20) });
  const cases: [Call, number, string][] = [
    [{ path: '/analyze', body: `{"diff": ${TOKEN}` }, 400, 'not valid JSON'],
    [{ path: '/analyze', body: '' }, 400, 'not valid JSON'],
    [{ path: '/analyze', body: [] }, 400, 'not a JSON object'],
    [{ path: '/analyze', body: { patch: '' } }, 400, 'diff is missing. patch is no known field'],
    [{ path: '/analyze', body: { diff: 1 } }, 400, 'diff must be a string'],
    [{ path: '/analyze', body: { diff: 'hello' } }, 400, 'no unified diff'],
    [{ path: '/analyze', body: { diff: '--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n a\n' } }, 400, 'ends inside a hunk'],
    [{ path: '/analyze', body: '{}', headers: { 'content-type': 'text/plain' } }, 415, 'Content-Type'],
    [{ path: '/analyze', body: huge }, 413, '8 MiB'],
    [{ path: '/analyze', body: huge, headers: { 'transfer-encoding': 'chunked' } }, 413, '8 MiB'],
    [{ path: '/analyze' }, 405, 'does not take GET'],
    [{ path: '/nowhere' }, 404, '/nowhere'],
    [{ path: '/context?file=a.js' }, 400, 'line is missing'],
    [{ path: '/context?file=a.js&line=0' }, 400, 'line must be a line number'],
    [{ path: '/context?file=a.js&line=1&line=2' }, 400, 'more than once'],
    [{ path: '/feedback', body: { fingerprint: 'a'.repeat(16), verdict: TOKEN } }, 400, 'verdict must be one of'],
    [{ path: '/review', body: { base: '--output=x' } }, 400, 'base must be'],
    [{ path: '/review', body: { base: 'main', head: 'nowhere' } }, 404, '"nowhere" is not a commit'],
    [{ path: '/ruleset', headers: { host: 'page.invalid' } }, 403, 'Host'],
    [{ path: '/ruleset', headers: { host: '127.0.0.1.page.invalid' } }, 403, 'Host'],
    [{ path: '/ruleset', headers: { host: 'a b' } }, 400, 'Host'],
    [{ path: '/ruleset', headers: { origin: 'http://page.invalid' } }, 403, 'Origin'],
    [{ path: '/ruleset', headers: { origin: 'http://127.0.0.1:1' } }, 403, 'Origin'],
    [{ path: '/ruleset', headers: { origin: 'null' } }, 403, 'Origin'],
    [{ path: '/ruleset', headers: { 'sec-fetch-site': 'cross-site' } }, 403, 'Origin'],
  ];
  for (const [call, status, cause] of cases) {
    const answer = await send(call);
    expect([answer.status, answer.json.error]).toEqual([status, expect.stringContaining(cause)]);
    expect(answer.text).not.toContain('ghp_');
  }
  expect((await get('/ruleset')).status).toBe(200);
});

test('no input is a server error, and what the description forbids is refused', async () => {
  const { post, get } = serve(repo.dir);
  const word = fc.oneof(
    fc.constantFrom('HEAD', 'main', 'a.js', '1', 'wrong', 'a'.repeat(16), '\0', 'a\nb'),
    fc.string(),
  );
  const value = fc.oneof({ arbitrary: word, weight: 5 }, fc.jsonValue({ maxDepth: 1 }));
  const fields = { analyze: ['diff'], feedback: ['fingerprint', 'verdict', 'reason'], review: ['base', 'head'] };
  for (const [name, keys] of Object.entries(fields)) {
    const property = fc.asyncProperty(fc.dictionary(fc.constantFrom(...keys), value), async (body) => {
      const { status } = await post(`/${name}`, body);
      const faults = faultsOf(`/paths/~1${name}/post/requestBody/content/application~1json/schema`, body);
      expect(faults?.length ? [400] : [200, 400, 404]).toContain(status);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  }
  const property = fc.asyncProperty(
    fc.record({ file: word, line: fc.constantFrom('1', '2'), commit: word }),
    async (query) => {
      expect((await get(`/context?${new URLSearchParams(query)}`)).status).toBeLessThan(500);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a token is asked of every caller, and an allowed name is served', async () => {
  const OCR_SERVER_TOKEN = 'a'.repeat(20);
  const { send, server } = serve(repo.dir, ['--allow-host', 'review.invalid'], { OCR_SERVER_TOKEN });
  const statusWith = async (headers: Record<string, string>) => (await send({ path: '/ruleset', headers })).status;
  const authorization = `Bearer ${OCR_SERVER_TOKEN}`;
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ authorization: `${authorization}a` })).toBe(401);
  expect(await statusWith({ authorization, origin: await server.url })).toBe(200);
  expect(await statusWith({ authorization, host: 'Review.invalid:8443' })).toBe(200);
  expect(await statusWith({ authorization, host: 'localhost' })).toBe(200);
  expect(await statusWith({ authorization, host: 'other.invalid' })).toBe(403);
});

// No socket is opened here.
test('any address but loopback needs a token', () => {
  const check =
    (host: string, token?: string, ...allowedHosts: string[]) =>
    () =>
      checkAccess({ host, token, allowedHosts });
  for (const host of ['127.0.0.1', '127.1.2.3', '::1', '0:0:0:0:0:0:0:1']) expect(check(host)).not.toThrow();
  for (const host of ['0.0.0.0', '::', '192.0.2.1']) {
    expect(check(host)).toThrow('needs a token');
    expect(check(host, 'short')).toThrow('too short');
    expect(check(host, 'a'.repeat(16))).not.toThrow();
  }
  expect(check('127.0.0.1', undefined, 'review.invalid')).toThrow('needs a token');
  expect(check('')).toThrow('not an IP address');
});

test('a wrong set-up stops the start', async () => {
  const { port } = new URL(await serve(repo.dir).server.url);
  const cases: [string, string[], string][] = [
    [repo.dir, ['--port', port], 'already in use'],
    [repo.dir, ['--port', '70000'], '65535'],
    [repo.dir, ['--port', '0', '--policy', 'none.yaml'], 'none.yaml'],
    [repo.dir, ['--port', '0', '--model', 'no-such-model'], 'no-such-model'],
    [repo.dir, ['--port', '0', '--allow-host', 'review.invalid'], 'OCR_SERVER_TOKEN'],
    [scratchFolder(), ['--port', '0'], 'not in a git repository'],
  ];
  for (const [folder, args, cause] of cases) {
    expect(await ocr(folder, ['serve', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  }
});
