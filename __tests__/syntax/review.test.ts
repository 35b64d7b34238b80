import { describe, expect, test } from '@jest/globals';
import { runRules } from '../../src/engine/run.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { added, edited, places, ruleOf, run } from '../support/rules.ts';

const marks = ({ findings }) => findings.map(({ line, rule_id, severity }) => `${line} ${rule_id} ${severity}`);
const handler = (body) => `app.get('/', (req, res) => {\n${body}\n});\n`;

describe('code that cannot be parsed', () => {
  test('is listed, and an injection beside it is found', async () => {
    const outcome = await run([added('a.js', handler('  x = = |> y;\n  eval(req.query.a);'))]);
    expect(marks(outcome)).toEqual(['3 security/code-injection CRITICAL']);
    expect(outcome.skipped).toEqual([
      { file: 'a.js', line: 2, reason: expect.stringContaining('line 2'), unread: true },
    ]);
  });

  test.each([
    ['a.js', handler('  req.query.a |> eval(%);'), 'eval'],
    ['a.js', `a = ${'['.repeat(3000)}eval(b)${']'.repeat(3000)}`, 'eval'],
    ['a.py', 'def f(request):\n    os.system(\n        request.args ?? "a"\n    )\n', 'system'],
    ['a.vue', '<script>\nlocation.hash |> eval(%);\n</script>', 'eval'],
  ])("blocks in %s when it holds a blocking rule's sink", async (path, text, sink) => {
    const { skipped } = await run([added(path, text)]);
    expect(skipped).toMatchObject([
      { unread: true, blocking: true, reason: expect.stringContaining(`\`${sink}\``), fingerprint: expect.any(String) },
    ]);
  });

  test("blocks on a team's own sink", async () => {
    const policy = ruleOf({ languages: ['javascript'], triggers: [{ ast: 'launch($A)' }], message: 'No' });
    expect((await run([added('a.js', 'a |> launch(%);')], policy)).skipped).toMatchObject([{ blocking: true }]);
  });

  test('is not listed where the change adds only a comment to it, or code elsewhere', async () => {
    const before = 'a = b\n  |> eval(%);\n';
    const files = [
      edited('a.js', before, before.replace('\n', '\n  // Why.\n')),
      edited('b.js', before, `${before}c();\n`),
    ];
    expect((await run(files)).skipped).toEqual([]);
  });
});

describe.each([
  ['a chain of 600 calls', (value) => `  const text = ${value}${'\n    .trim()'.repeat(600)};`],
  [
    'a concatenation of 1,100 lines',
    (value) => `  const text = 'a'${"\n    + 'b'".repeat(550)} + ${value}${"\n    + 'b'".repeat(550)};`,
  ],
])('%s', (_name, statement) => {
  const before = handler(`${statement("'c'")}\n  eval(text);`);

  test('takes a comment above it', async () => {
    expect(await run([edited('a.js', before, `// Why.\n${before}`)])).toMatchObject({ findings: [], skipped: [] });
  });

  test('carries an injection', async () => {
    const outcome = await run([edited('a.js', before, before.replace("'c'", 'req.query.a'))]);
    expect(outcome.findings).toMatchObject([{ rule_id: 'security/code-injection', severity: 'CRITICAL' }]);
  });
});

describe('embedded code', () => {
  const page =
    '<p>Never call launch(1).</p>\n<!--\n launch(2) -->\n<script lang="ts">\nlaunch(3); // launch(4)\n</script>\n';
  const at = ({ pattern, ast, ...fields }: any) =>
    places([added('a.vue', page)], ruleOf({ message: 'No', triggers: [{ pattern, ast }], ...fields }));

  test("a language's rules read only its region", async () => {
    expect(await at({ languages: ['typescript'], pattern: 'launch' })).toEqual(['a.vue:5']);
    expect(await at({ languages: ['typescript'], ast: 'launch($A)' })).toEqual(['a.vue:5']);
    expect(await at({ languages: ['javascript', 'svelte'], pattern: 'launch' })).toEqual([]);
  });

  test.each(['vue', 'html'])('a rule for %s reads the whole component, and knows its comments', async (language) => {
    expect(await at({ languages: [language], pattern: 'launch', in: 'anywhere' })).toEqual([
      'a.vue:1',
      'a.vue:3',
      'a.vue:5',
    ]);
    expect(await at({ languages: [language], pattern: 'launch', in: 'code' })).toEqual(['a.vue:1', 'a.vue:5']);
  });

  test.each(['a.html', 'a.vue', 'a.svelte', 'a.ejs', 'a.blade.php'])(
    'an old fault in the script of %s is not new when markup moves it',
    async (path) => {
      const before = '<script>\neval(location.hash);\n</script>\n';
      expect(marks(await run([added(path, before)]))).toEqual(['2 security/code-injection CRITICAL']);
      expect(marks(await run([edited(path, before, `<h1>A</h1>\n${before}`)]))).toEqual([]);
    },
  );

  test.each([
    ['a.html.erb', '<% q = params[:q] %>\n<%== q %>'],
    ['a.html.erb', '\n<%= raw params[:q] %>'],
    ['a.ejs', '\n<%- req.query.q %>'],
    ['a.jsp', '<% String q = request.getParameter("q"); %>\n<%= q %>'],
    ['a.jsp', '\n<p>${param.q}</p>'],
    ['a.blade.php', "@php $q = request('q'); @endphp\n{!! $q !!}"],
    ['a.cshtml', '@{ var q = Request.Query["q"]; }\n@Html.Raw(q)'],
    ['a.html', '\n<p>{{ request.args.q|safe }}</p>'],
    ['a.vue', '\n<template><p v-html="q"/></template>\n<script setup>const q = location.hash;</script>'],
    ['a.svelte', '<script>const q = location.hash;</script>\n{@html q}'],
  ])('request data that %s prints unescaped is proved, once: %s', async (path, text) => {
    const { findings } = await run([added(path, text)]);
    expect(marks({ findings })).toEqual(['2 security/xss HIGH']);
    expect(findings[0].message).not.toContain('@unescaped');
  });

  test.each([
    ['a.ejs', "<% list.forEach((item) => { %><%- include('row', { item }) %><%= item.name %><% }) %>"],
    ['a.blade.php', "{!! csrf_field() !!}{!! $items->links() !!}{{ request('q') }}"],
    ['a.jsp', '<a href="<%= request.getContextPath() %>"><c:out value="${param.q}"/></a>'],
    ['a.html.erb', '<%= params[:q] %><%= raw sanitize(params[:q]) %>'],
  ])('%s that escapes draws nothing', async (path, text) => {
    expect(await run([added(path, text)])).toMatchObject({ findings: [], skipped: [] });
  });
});

test('the failure of a rule that cannot block does not hide unparsed code that does', async () => {
  const { rules, ...policy } = await loadPolicy(null);
  const failing = { id: 'team/broken', description: '', severity: 'MEDIUM', triggers: [{ tool: 'none' }] } as never;
  const files = [added('a.js', handler('  req.query.a |> eval(%);'))];
  const { skipped } = await runRules(
    { files },
    { ...policy, rules: [...rules, failing] },
    { trustAddedSuppressions: true },
  );
  expect(skipped).toMatchObject([{ reason: expect.stringContaining('team/broken') }, { blocking: true }]);
});
