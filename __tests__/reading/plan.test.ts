import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { fill } from '../../src/llm/prompts.ts';
import { planChange } from '../../src/reading/plan.ts';
import { compact } from '../../src/reading/slices.ts';
import { TOPICS } from '../../src/reading/topics.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { GUARDED, UNGUARDED, program } from './setup.ts';

const policy = await loadPolicy(null, 'policy.yaml');
const snapshot = { read: async () => null, search: async () => [] };

function plan(...files: [path: string, before: string | null, after: string | null][]) {
  return planChange({ base: null, head: null, snapshot, files: files.map((file) => fileFromTexts(...file)) }, policy);
}

test.each([
  ['formatting', 'a.js', "run('a', b);\n", 'run(\n  "a",\n  b,\n)\n'],
  ['comments or imports', 'a.py', 'run(a)\n', 'import os\n\n# Why: f(x)\nrun(a)\n'],
  ['no logic', 'a.ts', 'interface A {\n}\n', 'interface A {\n  name: string;\n}\n'],
  ['generated', 'package-lock.json', '{}\n', '{"a": "f(x)"}\n'],
  ['test', 'a.test.js', '', 'run(a);\n'],
  ['docs', 'README.md', '', 'run(a);\n'],
  ['not a program', 'a.css', '', 'a { color: rgb(0 0 0) }\n'],
])('%s is passed over', (reason, path, before, after) => {
  expect(plan([path, before, after])).toMatchObject({ readings: [], passedOver: [{ reason }] });
});

test('moved code is passed over, but not a change of order or of block', () => {
  expect(plan(['a.js', GUARDED, ''], ['b.js', '', GUARDED]).readings).toEqual([]);
  expect(plan(['a.js', 'a();\nb();\nc();\nd();\n', 'c();\nd();\na();\nb();\n']).readings).toHaveLength(1);
  expect(plan(['a.py', 'if a:\n  b()\n  c()\n', 'if a:\n  b()\nc()\n']).readings).toHaveLength(1);
});

test.each([
  ['null-check', GUARDED, UNGUARDED],
  ['cleanup', 'use(file);\nfile.close();\n', 'use(file);\n'],
  ['concurrency', 'await save(a);\n', 'save(a);\n'],
  ['boundary', 'ok = at < size;\n', 'ok = at <= size;\n'],
  ['injection', '', 'db.query("SELECT " + name);\n'],
  ['slow-loop', '', 'for (const id of ids) {\n  rows.push(fetch(id));\n}\n'],
  ['changed-logic', 'total(a, b);\n', 'total(a, a);\n'],
  ['new-logic', '', program(1)],
])('the question fits: %s', (name, before, after) => {
  expect(plan(['a.js', before, after]).readings[0]?.topics[0]?.name).toBe(name);
});

test.each(TOPICS)('$name has a question', ({ name }) => expect(fill('faults', name)).toMatch(/\?$/));

test('the riskiest slice goes first', () => {
  const { readings } = plan(['a.js', null, program(1)], ['auth.js', null, program(2)], ['z.js', GUARDED, UNGUARDED]);
  expect(readings.map(({ slice }) => slice.file.path)).toEqual(['z.js', 'auth.js', 'a.js']);
});

test('a change is classified by its shape', () => {
  const many = (name: string) => Array.from({ length: 30 }, (_, n) => `${name}(${n});\n`).join('');
  expect(plan(['a.js', null, program(1)]).kind).toBe('feature');
  expect(plan(['a.js', GUARDED, UNGUARDED]).kind).toBe('fix');
  expect(plan(['a.js', many('old'), many('fresh')]).kind).toBe('refactor');
  expect(plan(['a.test.js', null, program(1)], ['a.md', '', 'a']).kind).toBe('test');
  expect(plan(['a.md', '', 'a']).kind).toBe('docs');
});

test('every added line is in exactly one slice, and no slice is long', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 280 }), { minLength: 1, maxLength: 60 });
  const covered = fc.property(lengths, (sizes) => {
    const text = sizes.map((size, n) => `run${n}(${'x'.repeat(size)});\n`).join('');
    const slices = plan(['a.js', null, text]).readings.map(({ slice }) => slice.lines);
    expect(slices.flatMap((lines) => lines.map(({ newLine }) => newLine)).sort((a, b) => a - b)).toEqual(
      sizes.map((_, n) => n + 1),
    );
    for (const lines of slices) expect(compact(lines.map(({ text }) => text)).join('').length).toBeLessThan(1400);
  });
  fc.assert(covered, { seed: 1, numRuns: 50 });
});
