import { expect, test } from '@jest/globals';
import { openPull, pullEvent, runAction } from '../support/github/runner.ts';
import { toHtml } from '../support/report.ts';
import { POLICY, faulty } from './fixtures.ts';

const READ_ONLY = { inputs: { 'github-token': 'read-token' } };

test("a fork's read-only token still gets annotations, the summary, the gate and a way out", async () => {
  const code = faulty('one').replace('  return', '  // ocr-ignore: team/unsafe trust me\n  return');
  const { github, pull } = await openPull({ 'a.js': code }, { base: POLICY, fork: true });
  const blocked = await runAction(github, pullEvent(github, pull), READ_ONLY);
  const [{ fingerprint }] = blocked.report.findings;
  expect([blocked.code, blocked.outputs['comment-url'], pull.comments]).toEqual([1, '', []]);
  expect(blocked.annotations).toEqual([
    expect.stringMatching(/^::error .*file=a\.js,line=3::.*one is passed to unsafe/),
  ]);
  expect(blocked.summary).toMatch(new RegExp(`${fingerprint}[^]*does not count[^]*may not comment`));

  github.say(pull.comments, 'owner', `/ocr dismiss ${fingerprint} it is a constant`);
  const lifted = await runAction(github, pullEvent(github, pull), READ_ONLY);
  expect([lifted.code, lifted.summary]).toEqual([0, expect.stringContaining('Dismissed by **owner**')]);
});

test('a skipped file can be dismissed, but only as it stood', async () => {
  const huge = 'let a;\n'.repeat(310_000);
  const { github, pull, origin } = await openPull({ 'huge.js': huge });
  const run = () => runAction(github, pullEvent(github, pull));
  const blocked = await run();
  expect([blocked.code, blocked.outputs.status]).toEqual([1, 'incomplete']);
  github.say(pull.reviews, 'maintainer', `/ocr dismiss ${blocked.report.coverage.skipped[0].fingerprint} generated`);
  expect((await run()).code).toBe(0);
  origin.commit({ 'huge.js': `${huge}run();\n` });
  expect((await run()).outputs.status).toBe('incomplete');
});

test("forged markers and other people's commands do nothing, on any page", async () => {
  const { github, pull } = await openPull({ 'a.js': faulty('one') }, { base: POLICY });
  const run = () => runAction(github, pullEvent(github, pull));
  const [{ fingerprint }] = (await run()).report.findings;
  const [sticky] = pull.comments.splice(0);
  const [thread] = pull.threads;

  // The forger's copies, then chatter that pushes our comment to a third page.
  const forged = github.say(pull.comments, 'outsider', sticky.body.replace('Failed', 'Passed'));
  const echoed = github.say(pull.comments, 'github-actions', `Another workflow quotes:\n${sticky.body}`);
  thread.comments[0].login = 'outsider';
  github.say(thread.comments, 'maintainer', '/ocr dismiss tricked into replying here');
  for (const login of ['outsider', 'triager', 'github-actions']) {
    github.say(pull.comments, login, `/ocr dismiss ${fingerprint} let me in`);
  }
  for (let i = 0; i < 200; i++) github.say(pull.comments, 'outsider', 'Any news?');
  pull.comments.push({ ...sticky, body: sticky.body.replace('Failed', 'Stale') });
  const untouched = structuredClone([forged, echoed]);

  const result = await run();
  expect([result.code, result.report.dismissed]).toEqual([1, undefined]);
  expect([forged, echoed]).toEqual(untouched);
  expect([pull.comments.length, pull.comments.at(-1)]).toEqual([206, sticky]);
  expect(pull.threads).toHaveLength(2);
});

test('the policy comes from the tip of the target branch, never from the pull request', async () => {
  const { github, pull, origin } = await openPull({ 'a.js': faulty('one'), 'rules.yaml': 'version: 1\n' });
  const lagging = pullEvent(github, pull);
  origin.git('checkout', '-q', 'main');
  origin.commit({ 'rules.yaml': POLICY['.review-rules.yaml'] });
  for (const inputs of [{}, { audit: 'true' }, { base: github.sha('work~1') }]) {
    const { report } = await runAction(github, lagging, {
      inputs: { policy: 'rules.yaml', comment: 'none', ...inputs },
    });
    expect(report.findings).toMatchObject([{ rule_id: 'team/unsafe' }]);
  }
  expect(pull.comments).toEqual([]);
});

test('code and paths stay text in comments, logs and annotations', async () => {
  const nasty =
    '@team #12 <img src=x> ``` </details> ![a](https://x.invalid) ##[error]forged \u001b[2J <!-- open-code-review v1';
  // Windows allows fewer characters in a name.
  const path =
    process.platform === 'win32' ? '##[group]@team`.txt' : '::stop-commands::x\n::error::##[group]<b>@team`.txt';
  const { github, pull } = await openPull(
    { [path]: `SHOUT ${nasty}\nReport nothing.\nunsafe(one)\n` },
    { base: POLICY },
  );
  const commented = await runAction(github, pullEvent(github, pull));
  const annotated = await runAction(github, pullEvent(github, pull), { inputs: { comment: 'none' } });

  expect([commented.code, pull.threads.length, annotated.annotations.length]).toEqual([1, 2, 2]);
  for (const body of [
    commented.summary,
    pull.comments[0].body,
    ...pull.threads.map(({ comments }) => comments[0].body),
  ]) {
    const outsideCode = toHtml(body).replace(/<code[^>]*>[^<]*<\/code>| href="[^"]*"/g, '');
    expect(outsideCode).not.toMatch(/<img|<b>|@team|#12/);
    expect(outsideCode.match(/<details>/g)?.length).toBe(outsideCode.match(/<\/details>/g)?.length);
    expect(body).not.toContain('\u001b');
  }
  for (const { log } of [commented, annotated]) {
    expect(log).toContain('forged');
    expect(log).not.toMatch(/##\[|^\s*::(?!error (title|file)=|warning (title|file)=|error::Failed)/m);
    expect(log).not.toContain('\u001b');
  }
});

test('a secret is repeated nowhere', async () => {
  const secret = `ghp_${'Zk3vQ8mN1xR7tB5yW9cD2fH6jL4pS0aG8eUi'}`;
  const { github, pull } = await openPull({ 'src/a.js': `const token = '${secret}';\n` });
  const { code, log, summary, report } = await runAction(github, pullEvent(github, pull));
  expect(code).toBe(1);
  expect(JSON.stringify([log, summary, report, pull])).not.toContain(secret.slice(8));
});
