import { expect, test } from '@jest/globals';
import { handlerOf, routesIn, routesTo } from '../../src/frameworks/routes.ts';
import { openProjects } from '../../src/project/index.ts';
import { excerpt } from '../../src/syntax/nodes.ts';

async function moduleIn(texts) {
  const [path] = Object.keys(texts);
  const { head } = await openProjects({ files: [], tree: { kind: 'texts', texts } });
  await head.prepare(path);
  return head.module(path);
}

const shown = ({ method, path, middleware }) => [method, path, ...middleware.map((it) => excerpt(it.program, it))];

test.each([
  ['a.js', "router.post('/notes', auth, limit(5), (req, res) => {});", ['POST', '/notes', 'auth', 'limit(5)']],
  ['a.js', "router.route('/notes').get(list);", ['GET', '/notes']],
  ['a.js', "fastify.route({ method: 'PUT', url: '/notes', handler: save });", ['PUT', '/notes']],
  [
    'a.py',
    "@app.route('/notes', methods=['POST'])\n@login_required\ndef save(): pass",
    ['POST', '/notes', '@login_required'],
  ],
  [
    'A.java',
    '@RequestMapping("/notes") class A { @Secured @GetMapping("/{id}") void f() {} }',
    ['GET', '/notes/{id}', '@Secured'],
  ],
])('reads a route in %s: %s', async (path, code, expected) => {
  expect(routesIn(await moduleIn({ [path]: code })).map(shown)).toEqual([expected]);
});

test('links a route and its handler across files', async () => {
  const module = await moduleIn({
    'routes.js': "const notes = require('./notes');\napp.get('/notes', auth, notes.list);",
    'notes.js': 'exports.list = (a, b) => b.end();',
  });
  const handler = handlerOf(routesIn(module)[0]);
  expect(handler.module.path).toBe('notes.js');
  expect(routesTo(handler).map(shown)).toEqual([['GET', '/notes', 'auth']]);
});
