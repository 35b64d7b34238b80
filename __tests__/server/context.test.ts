import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { TOKEN } from '../support/change.ts';
import { ocr } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';
import { serve } from './setup.ts';

const CART = `import { priceOf } from './price'; export class Cart {
  total(items, rate) {
    const sum = items.reduce((all, item) => {
      return all + priceOf(item);
    }, 0);
    return round(sum * rate);
  }
}
function round(n) { return n; }
`;

function shop() {
  const repo = new Repo();
  const first = repo.commit(
    {
      'src/cart.js': CART,
      'src/price.ts': 'export function priceOf(item: Item) {\n  return item.price;\n}\nfunction round() {}\n',
      'src/pay.js': '// total() is not called here\nfunction pay(cart) {\n  return cart.total([], 1);\n}\n',
      'src/typed.ts':
        "import { Cart } from './cart';\nconst sum = (cart: Cart) => cart.total();\nnew Date().total();\n",
      'src/own.js': 'function total() {}\ntotal();\n',
      'other.py': 'cart.total()\n',
      'vendor/lib.js': 'cart.total();\n',
    },
    'Add the cart',
  );
  return { repo, first };
}

test('a line has its place, callers, callees and last commit', async () => {
  const { repo, first } = shop();
  const second = repo.commit(
    { 'src/cart.js': CART.replace('all + ', 'all + 2 * '), 'more.js': 'a().total();\n' },
    'Double',
  );
  repo.write({ 'src/cart.js': 'not committed\n' });
  const { get } = serve(join(repo.dir, 'src'));

  const outline = (await ocr(repo.dir, ['diff', '--commit', 'HEAD'])).json();
  const added = outline.files.at(-1).hunks[0].lines.find(({ kind }) => kind === 'added');
  expect((await get('/context?file=src/cart.js&line=4&commit=')).json).toEqual({
    schema_version: 1,
    commit: second,
    file: 'src/cart.js',
    line: 4,
    fingerprint: added.fingerprint,
    language: 'javascript',
    ast: {
      path: expect.stringMatching(/^class Cart > function total > .*return$/),
      function: { name: 'Cart.total', parameters: ['items', 'rate'], start_line: 2, end_line: 7 },
    },
    callers: [
      { file: 'src/typed.ts', line: 2, function: 'sum' },
      { file: 'src/pay.js', line: 3, function: 'pay', by_name: true },
      { file: 'more.js', line: 1, function: null, by_name: true },
    ],
    callees: [
      { name: 'reduce', line: 3, definitions: [] },
      { name: 'priceOf', line: 4, definitions: [{ file: 'src/price.ts', line: 1, function: 'priceOf' }] },
      { name: 'round', line: 6, definitions: [{ file: 'src/cart.js', line: 9, function: 'round' }] },
    ],
    truncated: false,
    last_commit: { id: second, author: 'test', date: expect.stringMatching(/^\d{4}-/), subject: 'Double' },
  });
  expect((await get('/context?file=src/cart.js&line=6')).json.last_commit.id).toBe(first);
  const earlier = (await get('/context?file=src/cart.js&line=4&commit=HEAD~1')).json;
  expect(earlier).toMatchObject({
    commit: first,
    callers: [{ file: 'src/typed.ts' }, { file: 'src/pay.js' }],
    last_commit: { id: first },
  });
});

test('awkward files and settings give the same answers, and nothing is left behind', async () => {
  const repo = new Repo();
  const name = '-é "a" [b]*.js';
  repo.commit({ 'a.js': CART, [name]: `\uFEFF${CART.replaceAll('\n', '\r\n')}`, 'notes.txt': 'one\ntwo' });
  repo.git('config', 'blame.ignoreRevsFile', 'missing-file');
  const TMPDIR = scratchFolder();
  const { get, server } = serve(repo.dir, [], { TMPDIR });
  const { fingerprint, ast, last_commit } = (await get('/context?file=a.js&line=1')).json;
  const awkward = await get(`/context?file=${encodeURIComponent(name)}&line=1`);
  expect(awkward.json).toMatchObject({ fingerprint, ast, last_commit });
  expect((await get('/context?file=notes.txt&line=2')).json).toMatchObject({ ast: null, callers: [], language: null });
  await server.stop();
  expect(readdirSync(TMPDIR)).toEqual([]);
  expect(readdirSync(join(repo.dir, '.git/objects/info'))).toEqual([]);
});

test('secrets are masked, and a fingerprint does not depend on one', async () => {
  const repo = new Repo();
  const other = `ghp_${[...TOKEN.slice(4)].reverse().join('')}`;
  const holding = (token: string) => `const handlers = { '${token}': function () { go(); } };\n`;
  repo.commit({ 'a.js': holding(TOKEN), 'b.js': holding(other), 'c.js': 'function go() {}\n' }, `Use ${TOKEN}`);
  const { get } = serve(repo.dir);
  const answers = await Promise.all(['a', 'b', 'c', TOKEN].map((file) => get(`/context?file=${file}.js&line=1`)));
  expect(answers.map(({ text }) => text).join()).not.toMatch(/ghp_\w{8}/);
  expect(answers[0]!.json.fingerprint).toBe(answers[1]!.json.fingerprint);
  expect(answers[2]!.json.callers).toHaveLength(2);
});

test('only the files of commits can be reached', async () => {
  const { repo } = shop();
  repo.commit({ 'logo.png': Buffer.from([0, 1, 2, 0, 255, 254]), target: 'src/cart.js' });
  repo.git('update-index', '--add', '--cacheinfo', `120000,${repo.git('rev-parse', 'HEAD:target')},link.js`);
  repo.git('commit', '-q', '-m', 'Add a link');
  repo.git('checkout', '--', 'link.js');
  repo.write({ 'src/cart.js': 'stashed\n' });
  repo.git('stash');
  repo.write({ 'loose.js': 'a();\n', 'staged.js': 'a();\n' });
  repo.git('add', 'staged.js');
  const { get } = serve(repo.dir);
  const cases = {
    'file=loose.js': 404,
    'file=staged.js': 404,
    'file=link.js': 404,
    'file=src': 404,
    'file=.git/config': 404,
    'file=../a.js': 400,
    [`file=${repo.dir}/loose.js`]: 400,
    'file=logo.png': 422,
    'file=staged.js&commit=:0': 400,
    'file=src/cart.js&commit=stash': 404,
    'file=src/cart.js&commit=stash@{0}': 400,
    'file=src/cart.js&commit=--all': 400,
    'file=src/cart.js&commit=nowhere': 404,
  };
  for (const [query, status] of Object.entries(cases)) {
    expect([query, (await get(`/context?${query}&line=1`)).status]).toEqual([query, status]);
  }
  expect((await get('/context?file=src/cart.js&line=10')).json.error).toBe('src/cart.js has no line 10.');
});
