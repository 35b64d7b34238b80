import { describe, expect, test } from '@jest/globals';
import { builtInRules } from '../../scripts/rule-files.ts';
import { testExamples } from '../../src/engine/examples.ts';

const rules = await builtInRules();

describe.each(rules.map((rule) => [rule.id, rule] as const))('%s', (_id, rule) => {
  test('explains itself and has both kinds of example', () => {
    expect(rule.id).toMatch(/^[a-z]+\/[a-z\d-]+$/);
    expect(rule.description).not.toBe(rule.id);
    expect(rule.suggestion).toBeTruthy();
    expect(rule.wrong_if).toBeTruthy();
    expect(rule.examples?.bad.length).toBeGreaterThan(0);
    expect(rule.examples?.good.length).toBeGreaterThan(0);
  });

  test('says how sure it is of each bad example, so that it cannot decay into a question', () => {
    expect(rule.examples?.bad.filter(({ certainty }) => !certainty)).toEqual([]);
  });

  test('says where its patterns may start, so that none matches in a comment by oversight', () => {
    expect(rule.in ? [] : rule.triggers.filter((trigger) => 'pattern' in trigger)).toEqual([]);
  });

  test('treats its examples as it should', async () => {
    expect((await testExamples(rule)).filter(({ failure }) => failure)).toEqual([]);
  });
});
