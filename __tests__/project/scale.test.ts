import { expect, test } from '@jest/globals';
import { callersOf } from '../../src/project/index.ts';
import { review } from '../taint/support.ts';
import { type Files, firstModule, functionIn, placeOf } from './support.ts';

const SINK = "import { exec } from 'node:child_process';\nexport function list(folder) {\n  exec('ls ' + folder);\n}\n";
const CHECKED = SINK.replace('+ folder', '+ Number(folder)');
const routeTo = (path: string) =>
  `import { list } from '${path}';\napp.get('/', (req, res) => list(req.query.name));\n`;

const many = (count: number, file: (at: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => file(at)));

test('a function with 10,000 callers that loses its check blocks once, and at most 40 files are parsed', async () => {
  const repository = { 'disk.js': CHECKED, ...many(10_000, (at) => [`routes/${at}.js`, routeTo('../disk')]) };
  expect((await review(repository, { 'disk.js': SINK })).places).toEqual(['disk.js:3 CRITICAL']);
  const { read, cutShort } = callersOf(functionIn(await firstModule(repository), 'list'));
  expect([read.length, cutShort]).toEqual([40, true]);
});

test('among 100,000 files, a search keeps to the widest folder that fits, and an import leads anywhere', async () => {
  const repository = {
    'packages/0/src/disk.js': SINK,
    'packages/0/routes.js': routeTo('./src/disk'),
    'packages/9/routes.js': routeTo('../0/src/disk'),
    ...many(100_000, (at) => [`packages/${at % 10}/src/${at}.js`, `export const id = ${at};`]),
  };
  const { items, complete } = callersOf(functionIn(await firstModule(repository), 'list'));
  expect([items.map(placeOf), complete]).toEqual([['packages/0/routes.js:2'], false]);
  const { places } = await review(repository, { 'packages/5/routes.js': routeTo('../0/src/disk') });
  expect(places).toEqual(['packages/5/routes.js:2 CRITICAL']);
});
