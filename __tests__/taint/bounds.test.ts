import { expect, test } from '@jest/globals';
import { review } from './support.ts';

const SINK = "const { exec } = require('child_process');\nexports.list = (folder) => exec('ls ' + folder);\n";
const route = (callee, argument) =>
  `const next = require('./${callee}');\napp.get('/', (req, res) => {\n  next.list(${argument});\n});\n`;
const passesTo = (callee) =>
  `const next = require('./${callee}');\nexports.list = (name) => {\n  next.list(name);\n};\n`;

/** step0.js calls step1.js, and so on to `last`. */
const chain = (length, last) =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [`step${at}.js`, passesTo(at + 1 < length ? `step${at + 1}` : last)]),
  );

test('untrusted data that is not followed to its end is listed', async () => {
  const repository = { ...chain(12, 'disk'), 'disk.js': SINK };
  const { places, skipped } = await review(repository, { 'routes.js': route('step0', 'req.query.name') });
  expect(places).toEqual([]);
  expect(skipped).toMatchObject([{ file: 'routes.js', line: 3, unread: true }]);
  expect(skipped[0].reason).toContain('step7.js');
  for (const harmless of ["'notes'", 'Number(req.query.name)'])
    expect((await review(repository, { 'routes.js': route('step0', harmless) })).skipped).toEqual([]);
});

test('files that call one another in a cycle leave no gap', async () => {
  const repository = { ...chain(3, 'step0'), 'disk.js': SINK };
  repository['step1.js'] = repository['step1.js'].replace('  next', "  require('./disk').list(name);\n  next");
  const { places, skipped } = await review(repository, { 'routes.js': route('step0', 'req.query.name') });
  expect([places, skipped]).toEqual([['routes.js:3 CRITICAL'], []]);
});

test('a new caller of a sink with many callers is found', async () => {
  const callers = Array.from({ length: 100 }, (_, at) => [`a${at}.js`, route('disk', 'req.query.name')]);
  const repository = { ...Object.fromEntries(callers), 'disk.js': SINK };
  expect((await review(repository, { 'z.js': route('disk', 'req.query.name') })).places).toEqual(['z.js:3 CRITICAL']);
});

test('a path through a new function is reported once, at its caller', async () => {
  const written = { 'routes.js': route('service', 'req.query.name'), 'service.js': passesTo('disk') };
  expect((await review({ 'disk.js': SINK }, written)).places).toEqual(['routes.js:3 CRITICAL']);
});

test('a function that moves to a new file and loses its check is reported there', async () => {
  const checked = passesTo('disk').replace('  next', '  if (!/^\\w+$/.test(name)) return;\n  next');
  const repository = { 'disk.js': SINK, 'service.js': checked, 'routes.js': route('service', 'req.query.name') };
  const written = { 'service.js': "module.exports = require('./moved');\n", 'moved.js': passesTo('disk') };
  expect((await review(repository, written)).places).toEqual(['moved.js:3 CRITICAL']);
});

test('a path that moves to another file is not new', async () => {
  const repository = { 'disk.js': SINK, 'a.js': route('disk', 'req.query.name') };
  expect((await review(repository, { 'a.js': '\n', 'b.js': repository['a.js'] })).places).toEqual([]);
});

test.each([
  ['a check that is commented out', (check) => `/*\n${check}\n*/`, 1],
  ['a comment above it', (check) => `// Only words.\n${check}`, 0],
])('%s', async (_, edit, count) => {
  const check = 'if (!/^\\w+$/.test(req.query.name)) return;';
  const code = (lines) => route('disk', 'req.query.name').replace('  next.list', () => `${lines}\n  next.list`);
  const { places } = await review({ 'disk.js': SINK, 'a.js': code(check) }, { 'a.js': code(edit(check)) });
  expect(places).toHaveLength(count);
});

test.each([
  ['a pattern at the top of the file', 'const SAFE = /^\\w+$/;', 'const SAFE = /^.+$/;'],
  ['a pattern that was a constant', "const SAFE = new RegExp('^[a-z]+$');", "const SAFE = new RegExp('^.+$');"],
])('loosening %s is found in the function that uses it', async (_, strict, loose) => {
  const code = (top) =>
    `${top}\n${route('disk', 'req.query.name').replace('  next.list', '  if (SAFE.test(req.query.name)) next.list')}`;
  const { places } = await review({ 'disk.js': SINK, 'a.js': code(strict) }, { 'a.js': code(loose) });
  expect(places).toEqual(['a.js:1 CRITICAL']);
});

test('an edit reaches an inner function through the variables that it uses', async () => {
  const code = (value) =>
    `const next = require('./disk');\napp.get('/', (req, res) => {\n  const a = ${value};\n  const b = a;${'\n'.repeat(300)}  function later() {\n    next.list(b);\n  }\n  later();\n});\n`;
  const { places } = await review({ 'disk.js': SINK, 'a.js': code("'x'") }, { 'a.js': code('req.query.a') });
  expect(places).toEqual(['a.js:3 CRITICAL']);
});

test.each([
  ['destructuring', 'function show({ query }, res)', 'app.get("/", show);', 'query.name'],
  ['a helper in another file', 'function show()', 'module.exports = show;', "require('./input').param('a')"],
])('a source that is read by %s starts a search', async (_, heading, use, argument) => {
  const repository = { 'disk.js': SINK, 'input.js': 'exports.param = (name) => req.query[name];' };
  const code = `const next = require('./disk');\n${heading} {\n  next.list(${argument});\n}\n${use}\n`;
  expect((await review(repository, { 'a.js': code })).places).toEqual([expect.stringMatching(/^a.js:3 /)]);
});
