import { once } from 'node:events';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { INJECTION, TOKEN, forbidding, numbered, places } from '../support/change.ts';
import { CLI, ocr, run, start } from '../support/cli.ts';
import { startChat } from '../support/model-servers.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { sarifErrors, schemaErrors } from '../support/schemas.ts';

const onLinux = process.platform === 'linux' ? test : test.skip;
const repo = new Repo();
const LAST = ['review', '--commit', 'HEAD'];
const FOUND = ['src/a.js:3 security/command-injection'];

beforeAll(() => {
  repo.commit({ 'src/cart.js': 'class Cart {\n  total(items) {\n    return 0;\n  }\n}\n' });
  repo.commit({
    'src/a.js': INJECTION,
    'src/cart.js': 'class Cart {\n  total(items, tax) {\n    return tax;\n  }\n}\n',
  });
});

describe('ocr review', () => {
  test("finds the faults in the README's example, outside any repository", async () => {
    const args = ['review', '--diff', resolve('examples/change.diff'), '--format', 'json'];
    expect(places((await ocr(scratchFolder(), args)).json())).toEqual([
      'src/export.js:5 security/command-injection',
      'src/cart.js:2 regression/removed-null-check',
    ]);
  });

  test("keeps a secret that only a team's rule knows out of the code frame", async () => {
    const own = new Repo();
    const rule = { id: 'team/internal-token', description: 'No token', triggers: [{ pattern: 'acme_[a-z0-9]{32}' }] };
    own.commit({ '.review-rules.yaml': JSON.stringify({ rules: [rule] }) });
    own.commit({ 'a.js': 'connect("acme_k3v8r1x5n7d2y9c4s6a0u8g5t1m7q2z9");\n' });
    const { stdout } = await ocr(own.dir, LAST);
    expect(stdout).toContain('team/internal-token');
    expect(stdout).not.toContain('k3v8r1x5');
  });

  test("reviews the repair of a policy whose model does not exist, and lists a team's unanswered question", async () => {
    const own = new Repo();
    const rule = { id: 'team/timeout', description: 'Time out', triggers: [{ pattern: 'query' }], ask: 'No timeout?' };
    const policy = (name: string) => JSON.stringify({ model: { name }, rules: [rule] });
    own.commit({ '.review-rules.yaml': policy('qwen-typo') });
    own.commit({ '.review-rules.yaml': policy('none') });
    const review = () => ocr(own.dir, ['review', '--base', 'HEAD~', '--format', 'json'], { env: { OCR_MODEL: '' } });
    expect((await review()).json()).toMatchObject({ status: 'pass', model: { state: 'unavailable' } });
    own.commit({ 'a.js': 'db.query(all);\n' });
    expect((await review()).json().coverage.skipped).toEqual([
      { file: 'a.js', line: 1, reason: 'team/timeout was not answered, as the model is off' },
    ]);
  });

  test('has one status in every format, and prints only the result', async () => {
    const as = (format: string) => ocr(repo.dir, ['review', '--base', 'HEAD~', '--format', format]);
    const [text, json, markdown, sarif] = [await as('text'), await as('JSON'), await as('markdown'), await as('sarif')];
    for (const result of [text, json, markdown, sarif]) expect(result).toMatchObject({ status: 1, stderr: '' });
    expect(text.stdout).toMatch(/^CRITICAL src\/a\.js:3 .*\n[^]*> +3 │ +exec\('ls[^]*Failed: 1 critical/);
    expect([places(json.json()), schemaErrors('report', json.json())]).toEqual([FOUND, []]);
    expect(markdown.stdout).toContain('src/a.js');
    expect([sarif.json().runs[0].results.length, sarifErrors(sarif.json())]).toEqual([1, []]);
  });

  test('names paths from the current folder, and colours only on request', async () => {
    const from = (env = {}) => ocr(join(repo.dir, 'src'), LAST, { env });
    expect((await from()).stdout).toMatch(/^CRITICAL a\.js:3/);
    expect((await from({ FORCE_COLOR: '1' })).stdout).toContain('\x1b[31m');
    expect((await from({ FORCE_COLOR: '1', NO_COLOR: '1' })).stdout).not.toContain('\x1b');
  });

  test('reads patches from files and standard input, outside a repository too', async () => {
    const folder = scratchFolder();
    const input = repo.git('format-patch', '-1', '--stdout');
    writeFileSync(join(folder, 'p.patch'), input);
    expect(places((await ocr(folder, ['review', '--format', 'json', '--diff', 'p.patch'])).json())).toEqual(FOUND);
    const piped = (await ocr(folder, ['review', '--format', 'json', '--diff', '-'], { input })).json();
    expect(places(piped)).toEqual(FOUND);
    expect((await ocr(folder, ['explain', piped.findings[0].fingerprint])).status).toBe(0);
  });

  test('takes a tracked policy from the base, and an untracked one as it lies', async () => {
    const own = new Repo();
    own.commit({ 'ci/rules.yaml': forbidding('oops') });
    own.commit({ 'ci/rules.yaml': forbidding('other'), 'a.js': 'oops;\nmine;\n' });
    own.write({ 'ci/mine.yaml': forbidding('mine') });
    const under = async (policy: string) =>
      places(
        (await ocr(join(own.dir, 'ci'), ['review', '--base', 'HEAD~', '--policy', policy, '--format', 'json'])).json(),
      );
    expect(await under('rules.yaml')).toEqual(['a.js:1 team/oops']);
    expect(await under('mine.yaml')).toEqual(['a.js:2 team/mine']);
  });

  test('shows no secret and no control code from the change', async () => {
    const own = new Repo();
    own.commit({ 'a.js': `// \x1b]0;title\x07\nconst key = '${TOKEN}';\n` }, `Add ${TOKEN}`);
    for (const args of [LAST, ['diff', '--commit', 'HEAD'], ['log'], ['log', '--format', 'markdown']]) {
      const { output } = await ocr(own.dir, args);
      expect(output).toContain('secret');
      for (const unwanted of [TOKEN, '\x1b', '\x07']) expect(output).not.toContain(unwanted);
    }
    expect((await run(own.dir, ['git', 'grep', '--no-index', TOKEN, '.git/ocr'])).stdout).toBe('');
  });

  test.each([
    [['--base', 'mian'], '"mian" is not a commit'],
    [['--base', ''], '"" is not a commit'],
    [['--head', 'main'], '--head goes with --base'],
    [['--all', '--base', 'main'], 'cannot be used with'],
    [['--fail-on', 'sometimes'], 'Choose critical'],
    [['--budget', 'long'], 'number of seconds'],
    [['--shard', '3/2'], 'not a shard'],
    [['--diff', 'absent.patch'], 'absent.patch cannot be read'],
    [['--policy', 'absent.yaml'], 'absent.yaml cannot be read'],
    [['--model', 'absent.gguf'], 'no model file'],
    [['--record'], 'Only a whole review of commits'],
    [['--bse', 'main'], 'Did you mean --base'],
    [['main'], 'There is no file or folder main'],
  ])('ends with 2 and the cause for %j', async (args, cause) => {
    const { status, output } = await ocr(repo.dir, ['review', ...args]);
    expect([status, output]).toEqual([2, expect.stringContaining(cause)]);
    expect(output).not.toMatch(/Passed|\n +at /);
  });

  test('keeps its status when the reader leaves early', async () => {
    const own = new Repo();
    own.commit({ '.review-rules.yaml': forbidding('oops'), 'a.txt': numbered(2000, 'oops ') });
    const { child, ended } = start(own.dir, [process.execPath, CLI, ...LAST]);
    ended.catch(() => {});
    child.stdout.destroy();
    expect((await once(child, 'close'))[0]).toBe(1);
  });

  onLinux('does not pass when its output cannot be written', async () => {
    const full = await run(repo.dir, ['sh', '-c', '"$0" "$1" review > /dev/full', process.execPath, CLI]);
    expect([full.status, full.stderr]).toEqual([2, expect.stringContaining('ENOSPC')]);
  });

  onLinux('stands, and leaves the last review whole, when the disk takes nothing', async () => {
    const { fingerprint } = (await ocr(repo.dir, [...LAST, '--format', 'json'])).json().findings[0];
    const limited = await run(repo.dir, ['sh', '-c', 'ulimit -f 0; "$0" "$@"', process.execPath, CLI, ...LAST]);
    expect(limited).toMatchObject({ status: 1, stderr: expect.stringContaining('could not be stored') });
    expect(readdirSync(join(repo.dir, '.git/ocr'))).toEqual(['last-review.json']);
    expect((await ocr(repo.dir, ['explain', fingerprint])).status).toBe(0);
  });

  onLinux('ends at Ctrl-C with no verdict', async () => {
    const own = new Repo();
    own.commit({ 'a.js': INJECTION });
    const chat = await startChat(() => void running.child.kill('SIGINT'));
    const running = start(own.dir, [process.execPath, CLI, ...LAST, '--model', 'stand-in', '--endpoint', chat.url]);
    expect(await running.ended).toMatchObject({ signal: 'SIGINT', stdout: '' });
    expect(existsSync(join(own.dir, '.git/ocr'))).toBe(false);
  });

  test('in shards is joined by ocr merge', async () => {
    const folder = scratchFolder();
    const share = async (index: number) =>
      writeFileSync(
        join(folder, `${index}.json`),
        (await ocr(repo.dir, [...LAST, '--shard', `${index}/2`, '--format', 'json'])).stdout,
      );
    await share(1);
    expect((await ocr(folder, ['merge', '.'])).stdout).toContain('No report came from shard 2/2');
    await share(2);
    const merged = await ocr(folder, ['merge', '.', '--format', 'json']);
    expect([merged.status, places(merged.json())]).toEqual([1, FOUND]);
  });
});

describe('evidence', () => {
  test('ocr explain shows the rule, the AST path and the flow', async () => {
    const { fingerprint } = (await ocr(repo.dir, [...LAST, '--format', 'json'])).json().findings[0];
    const { stdout } = await ocr(repo.dir, ['explain', fingerprint.slice(0, 6).toUpperCase()]);
    expect(stdout).toMatch(
      /Rule\n +security\/command-injection \(CWE-78[^]*AST path\n.*call exec[^]*Flow\n.*req\.query\.folder/,
    );
    expect(await ocr(repo.dir, ['explain', 'xyz'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('No finding'),
    });
  });

  test("ocr explain shows a report's exact prompt, and asks again", async () => {
    const own = new Repo();
    own.write({ '.review-rules.yaml': forbidding('fetch', '    ask: Is there no timeout?\n') });
    own.git('add', '.');
    own.commit({ 'b.js': 'fetch(url);\n' });
    let probability = 0.97;
    const chat = await startChat(({ prompt }) => (prompt.includes('no timeout') ? probability : 0.01));
    const model = ['--model', 'stand-in', '--endpoint', chat.url];
    const folder = scratchFolder();
    const report = await ocr(own.dir, [...LAST, ...model, '--format', 'json']);
    writeFileSync(join(folder, 'report.json'), report.stdout);
    const { fingerprint, evidence } = report.json().findings.find(({ file }: any) => file === 'b.js');
    const explain = (...args: string[]) =>
      ocr(folder, ['explain', fingerprint, '--report', 'report.json', '--again', ...model, ...args]);

    const { stdout } = await explain();
    for (const line of evidence.answers[0].prompt.split('\n')) expect(stdout).toContain(`│ ${line}`);
    expect(stdout).toMatch(/Model: stand-in[^]*The answer holds: the probability of yes is 97\.0%/);
    probability = 0.2;
    const again = (await explain('--format', 'json')).json();
    expect([again.again[0].holds, schemaErrors('explain', again)]).toEqual([false, []]);
  });

  test('a dry run shows the plan, asks nothing and gives no verdict', async () => {
    const dry = (...args: string[]) => ocr(repo.dir, [...LAST, '--dry-run', ...args]);
    const plan = (await dry('--format', 'json')).json();
    expect(plan).toMatchObject({
      ready: true,
      parsers: ['javascript'],
      files: [{ file: 'src/a.js' }, {}],
      model: null,
    });
    expect(schemaErrors('dry-run', plan)).toEqual([]);
    const chat = await startChat(() => 0.5);
    const served = await dry('--endpoint', chat.url, '--model', 'stand-in');
    expect([served.status, served.stdout]).toEqual([0, expect.stringMatching(/The model would read[^]*no verdict/)]);
    expect(chat.calls.filter(({ prompt }) => prompt.includes('req.query'))).toEqual([]);
    expect(await dry('--endpoint', `${chat.url}/wrong`, '--model', 'stand-in')).toMatchObject({ status: 2 });
  });

  test('ocr diff gives AST paths and structural changes', async () => {
    const outline = (await ocr(repo.dir, ['diff', '--base', 'HEAD~'])).json();
    expect(schemaErrors('diff', outline)).toEqual([]);
    expect(outline.files[1]).toMatchObject({
      read_as: 'syntax',
      structure: [{ kind: 'signature', function: 'Cart.total' }],
      hunks: [{ function: 'Cart.total', ast_path: 'class Cart > function total' }],
    });
  });
});

test('the version names what shapes a review', async () => {
  expect((await ocr('.', ['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
  const { stdout } = await ocr('.', ['--version', '--verbose']);
  expect(stdout).toMatch(
    /engine +node-llama-cpp \d[^]*grammars .*python \d[^]*prompts .*@\d[^]*rules +\d+ built in, \w{16}/,
  );
});

test("every command's help has an example", async () => {
  const pending: string[][] = [[]];
  for (const path of pending) {
    const { status, stdout } = await ocr('.', [...path, '--help']);
    expect([path, status, stdout]).toEqual([path, 0, expect.stringMatching(/Example.*:\s+.*ocr\b/)]);
    const listed = /Commands:\n([^]*?)(\n\n|$)/.exec(stdout)?.[1] ?? '';
    for (const [, name] of listed.matchAll(/^ {2}(?!help)(\w+)/gm)) pending.push([...path, name!]);
  }
  expect(pending.length).toBeGreaterThan(20);
});
