import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { ACTION } from '../support/github/runner.ts';

/** The first two cells of each row of a section's table. */
function rowsOf(heading: string) {
  const section = readFileSync('docs/action.md', 'utf8').split(`## ${heading}\n`)[1].split('\n## ')[0];
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  return rows.map((row) =>
    row
      .replaceAll('`', '')
      .split(/ *\| */)
      .slice(1, 3),
  );
}

test('the tables list the inputs, defaults and outputs of action.yml', () => {
  expect(rowsOf('Inputs')).toEqual(
    Object.entries<any>(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']),
  );
  expect(rowsOf('Outputs').map(([name]) => name)).toEqual(Object.keys(ACTION.outputs));
});

const pages = readdirSync('.', { withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ name }) => name)
  .concat(readdirSync('docs').map((name) => `docs/${name}`))
  // The rule reference shows faulty fragments on purpose.
  .filter((path) => path !== 'docs/rules.md')
  .filter((path) => path.endsWith('.md'));
const workflows = pages.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```ya?ml\n([^]*?)^```/gm)]
    .filter(([, text]) => /^jobs:/m.test(text))
    .map(([, text], index) => [`${page} #${index + 1}`, text]),
);

test.each(workflows)('%s fills the cache if its pull requests use the built-in model', (_, text) => {
  const { on, jobs } = parse(text);
  const events = typeof on === 'string' ? [on] : Array.isArray(on) ? on : Object.keys(on);
  const steps = Object.values<any>(jobs).flatMap((job) => job.steps);
  const downloads = steps.some(
    ({ uses, with: inputs }) => uses?.includes('open-code-review') && !inputs?.endpoint && inputs?.model !== 'none',
  );
  const forPulls = events.some((event) => event.startsWith('pull_request'));
  expect(!downloads || !forPulls || events.includes('push')).toBe(true);
});

// .ci/run installs actionlint and sets this.
(process.env.OCR_TEST_WORKFLOWS ? describe : describe.skip)('actionlint', () => {
  const lint = (args: string[], input?: string) => {
    const { status, stdout, stderr } = spawnSync('actionlint', args, { input, encoding: 'utf8' });
    return [status, stdout + stderr];
  };
  // As a local action of a file that exists, its inputs and outputs are checked against action.yml.
  const lintText = (text: string) =>
    lint(['-stdin-filename', '.github/workflows/review.yml', '-'], text.replaceAll('OWNER/open-code-review@v1', './'));

  test("accepts this project's workflows", () => expect(lint([])).toEqual([0, '']));

  test.each(workflows)('accepts %s', (_, text) => expect(lintText(text)).toEqual([0, '']));

  test('would notice an input that does not exist', () => {
    const [, text] = workflows.find(([, text]) => text.includes('require-model:'))!;
    expect(lintText(text.replace('require-model:', 'need-model:'))).toEqual([1, expect.stringContaining('need-model')]);
  });
});
