import { expect, test } from '@jest/globals';
import { added, edited, run } from '../support/rules.ts';

const routes = (...lines) => lines.map((line) => `router.${line};\n`).join('');
const GUARDED = routes(
  "get('/jobs', requireAdmin, list)",
  "post('/jobs/pause', requireAdmin, pause)",
  "post('/jobs/retry', requireAdmin, retry)",
);

async function findingsIn(...files) {
  const { findings } = await run(files);
  return findings.map(({ line, rule_id }) => `${line} ${rule_id}`);
}

test('gives the count, and points at a sibling', async () => {
  const { findings } = await run([edited('a.js', GUARDED, GUARDED + routes("post('/jobs/purge', purge)"))]);
  expect(findings.map(({ message }) => message)).toEqual([
    '3 of the 4 routes here use `requireAdmin` (line 1), but `POST /jobs/purge` does not',
  ]);
});

test.each([
  ['two new routes do not excuse each other', ["get('/jobs/a', a)", "get('/jobs/b', b)"], [4, 5]],
  ['a word such as reset does not open a route among those of administrators', ["post('/jobs/reset', reset)"], [4]],
  ['a login and a health check are open', ["post('/login', enter)", "get('/healthz', alive)"], []],
  ['a comment can say that a route is open', ["get('/jobs/count', count) /* public */"], []],
  ['middleware of the router counts', ['use(requireAdmin)', "post('/jobs/purge', purge)"], []],
])('%s', async (_, lines, expected) => {
  expect(await findingsIn(edited('a.js', GUARDED, GUARDED + routes(...lines)))).toEqual(
    expected.map((line) => `${line} convention/missing-guard`),
  );
});

test('an old open route is not reported when guarded ones join it', async () => {
  const open = routes("post('/jobs/purge', purge)");
  expect(await findingsIn(edited('a.js', open, open + GUARDED))).toEqual([]);
});

test('an old open route is not reported when it is laid out anew', async () => {
  const before = GUARDED + routes("post('/jobs/purge', purge)", "post('/jobs/drop', drop)");
  expect(await findingsIn(edited('a.js', before, before.replace("purge', purge", "purge',  purge")))).toEqual([]);
});

test('a guard that was removed is reported once', async () => {
  expect(await findingsIn(edited('a.js', GUARDED, GUARDED.replace('requireAdmin, retry', 'retry')))).toEqual([
    '3 regression/dropped-permission-check',
  ]);
});

test('a new value of an enum is missed in a switch of another file', async () => {
  const state = (more) => `export enum State { Open, Paid, Refunded${more} }\n`;
  const label = `import { State } from './state';
    export function label(state: State) {
      switch (state) { case State.Open: return 1; case State.Paid: return 2; case State.Refunded: return 3; }
    }`;
  expect(await findingsIn(edited('state.ts', state(''), state(', Lost')), added('label.ts', label))).toEqual([
    '1 convention/unhandled-value',
  ]);
});

test('a public page is not expected to have the role that the pages of administrators beside it ask for', async () => {
  const action = (name) => `[HttpPost("${name}")] public IActionResult ${name}(long id) { return Ok(); }`;
  const controller = (name, mark) =>
    added(
      `${name}Controller.cs`,
      `${mark} class ${name}Controller : Controller { ${action('Save')} ${action('Move')} }`,
    );
  const beside = (mark) => ['Order', 'Stock', 'Vendor'].map((name) => controller(name, mark));
  expect(await findingsIn(...beside('[Authorize]'), controller('Cart', ''))).toEqual(['1 convention/missing-guard']);
  expect(await findingsIn(...beside('[Authorize(Roles = "admin")]'), controller('Cart', ''))).toEqual([]);
});
