import { expect, test } from '@jest/globals';
import { ChatTemplate } from '../../src/llm/local/template.ts';

const templateOf = (source?: string) => new ChatTemplate(source, { bos: '<s>', eos: '</s>' });
const TURNS = '{% for m in messages %}{{ m.role }}:{{ m.content }};{% endfor %}';

test('a model that always thinks starts its answer with an empty thought, unless it may think', () => {
  const template = templateOf('{{ bos_token }}U:{{ messages[0].content }}\nA:<think>\n');
  expect(template.frame(['user'], false)).toEqual(['<s>U:', '\nA:<think>\n\n</think>\n\n']);
  expect(template.frame(['user'], true)[1]).toMatch(/A:<think>\s*$/);
});

test('a model that can be told not to think is started on a thought when it may', () => {
  const template = templateOf(`${TURNS}A:{% if not enable_thinking %}<think></think>{% endif %}`);
  expect([template.canThink, templateOf(TURNS).canThink]).toEqual([true, false]);
  expect([false, true].map((think) => template.frame(['user'], think)[1])).toEqual([
    ';A:<think></think>',
    ';A:<think>\n',
  ]);
});

test.each([
  [TURNS, true],
  [undefined, true],
  [`{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}${TURNS}`, false],
  ["{% for m in messages if m.role != 'system' %}{{ m.content }}{% endfor %}", false],
])('%s has a system role: %s', (source, has) => expect(templateOf(source).hasSystemRole).toBe(has));

test("a prompt does not depend on today's date", () => {
  expect(templateOf(`{{ strftime_now('%Y') }}${TURNS}`).frame(['user'], false)[0]).toBe('01 January 2026user:');
});
