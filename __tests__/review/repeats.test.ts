import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { Editor } from '../../bench/clients.ts';
import { asOneFinding } from '../../src/core/repeats.ts';
import { renderMarkdown } from '../../src/report/markdown.ts';
import { renderSarif } from '../../src/report/sarif.ts';
import { adding, serve } from '../server/setup.ts';
import { TOKEN } from '../support/change.ts';
import { USER_ENV, ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { aFinding, aReport, toHtml } from '../support/report.ts';
import { sarifErrors } from '../support/schemas.ts';

const RULE = 'security/path-traversal';
const CODE = `const fs = require('fs');
const app = require('express')();
app.get('/', (req, res) => {
  const file = '/srv/' + req.query.name;
  fs.readFileSync(file);
  fs.writeFileSync(file, '${TOKEN}');
});
`;
const ofRule = (findings) => findings.filter(({ rule_id }) => rule_id === RULE);

const repo = new Repo();
repo.commit({ Procfile: 'web: node a.js\n' });
repo.commit({ 'a.js': CODE });
const review = (...args: string[]) => ocr(repo.dir, ['review', '--commit', 'HEAD', '--format', 'json', ...args]);

test('a repeat is masked, is recorded in the notes, and comes through a merge', async () => {
  const whole = await review('--record');
  expect(ofRule(whole.json().findings)).toMatchObject([{ line: 5, repeats: [{ line: 6 }] }]);
  expect(whole.output).not.toContain(TOKEN);
  expect(ofRule((await ocr(repo.dir, ['stats', '--format', 'json'])).json().rules)).toMatchObject([{ fired: 2 }]);

  const shard = join(scratchFolder(), 'shard.json');
  writeFileSync(shard, (await review('--shard', '1/1')).stdout);
  expect((await ocr(repo.dir, ['merge', shard, '--format', 'json'])).json().findings).toEqual(whole.json().findings);
});

test("another tool's result on a repeat's line is merged into it", async () => {
  const location = { physicalLocation: { artifactLocation: { uri: 'a.js' }, region: { startLine: 6 } } };
  const results = [{ ruleId: 'path', properties: { tags: ['cwe-22'] }, locations: [location] }];
  const path = join(scratchFolder(), 'lint.sarif');
  writeFileSync(path, JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'lint' } }, results }] }));
  const { findings } = (await review('--import', path)).json();
  expect(findings.filter(({ source }) => source === 'import')).toEqual([]);
  expect(ofRule(findings)[0].repeats[0].evidence.tools).toContain('lint/path');
});

test('/analyze gives a repeat, and /feedback knows it', async () => {
  const { post } = serve(repo.dir);
  const [{ repeats }] = ofRule((await post('/analyze', adding('b.js', CODE))).json.findings);
  expect((await post('/feedback', { fingerprint: repeats[0].fingerprint, verdict: 'useful' })).json.rule_id).toBe(RULE);
});

test('an editor underlines each place', async () => {
  const editor = await new Editor({ cwd: repo.dir, args: [], env: USER_ENV }).initialize({});
  const found = await editor.open('b.js', CODE).finally(() => editor.stop());
  expect(found.filter(({ code }) => code === RULE).map(({ range }) => range.start.line + 1)).toEqual([5, 6]);
});

test('SARIF has a repeat as a related location, and its text stays text', () => {
  const repeat = aFinding({ file: '<img src=x>.js', line: 7, message: 'see [this](https://x.invalid)' });
  const report = aReport({ findings: [asOneFinding([aFinding(), repeat])!] });
  const sarif = JSON.parse(renderSarif(report));
  expect(sarifErrors(sarif)).toEqual([]);
  expect(sarif.runs[0].results).toMatchObject([
    {
      relatedLocations: [
        { physicalLocation: { region: { startLine: 7 } }, message: { text: 'see \\[this\\](https://x.invalid)' } },
      ],
    },
  ]);
  expect(toHtml(renderMarkdown(report))).toContain('&lt;img src=x&gt;.js:7');
});
