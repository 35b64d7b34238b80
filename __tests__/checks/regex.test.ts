import { RegExpParser } from '@eslint-community/regexpp';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withinDeadline } from '../../src/engine/deadline.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { stepCounter } from '../../src/checks/regex/backtracker.ts';
import { blowUpOf } from '../../src/checks/regex/blow-up.ts';
import { nativeRegExp } from '../../src/policy/triggers/pattern.ts';
import { added, run } from '../support/rules.ts';

const analyse = ({ source, flags, global }: RegExp) => blowUpOf(source, flags, global ? 'all' : 'search');

test.each([/^(a+)+$/, /(a*)*b/, /^(a|aa)+$/, /^(\w+\s?)*$/, /"(\\.|[^"])*"/, /^(\d{1,3})+$/, /^(a|A)+$/i])(
  '%s is exponential, and its input stalls the real engine',
  (regex) => {
    const { degree, prefix, pump, suffix } = analyse(regex)!;
    expect(degree).toBe(Infinity);
    expect(() => withinDeadline(() => regex.test(prefix + pump.repeat(100) + suffix), 0.05)).toThrow('took more');
  },
);

test.each([
  [/\s+$/, 2],
  [/^\s+|\s+$/g, 2],
  [/^\d+\d*x/, 2],
  [/<[^>]*>/g, 2],
  [/^[^@]+@[^@]+\.[^@]+$/, 2],
  [/^\s*#/m, 2],
  [/^a\s*.*\s*b/, 3],
])('%s has degree %d', (regex, degree) => expect(analyse(regex)?.degree).toBe(degree));

test.each([
  /(a+)+/,
  /^(a|A)+$/,
  /aaa|a+(?=b)/g,
  /^\d+(\.\d+)*$/,
  /\s+/g,
  /^\s*(.*)/,
  /\w{1,40}=/,
  /(?<!\s)\s+$/,
  /^([a-z]+-)*[a-z]+$/,
  /^"(\\.|[^"\\])*"/,
  /^(?=(a+))\1b/,
])('%s is linear', (regex) => expect(analyse(regex)).toBeUndefined());

test('many repeats in a row are steep, and not exponential', () => {
  expect(analyse(/.*?\/\/host\/(.*?)\/(.*?)\/(.*?)\/x/)?.degree).toBeLessThan(Infinity);
});

test('a pattern that is invalid or huge is passed over', () => {
  for (const source of ['(a+', `${'('.repeat(1900)}a+${')'.repeat(1900)}`, '((a{60}){60}){60}b+']) {
    expect(blowUpOf(source, '', 'prefix')).toBeUndefined();
  }
});

test('what is called linear takes linear steps on any repeated input', () => {
  const { pattern } = fc.letrec<{ pattern: string; piece: string }>((tie) => ({
    piece: fc
      .tuple(
        fc.oneof(
          { maxDepth: 2 },
          fc.constantFrom('a', 'b', '[ab]'),
          tie('pattern').map((inner) => `(?:${inner})`),
        ),
        fc.constantFrom('', '*', '+', '?'),
      )
      .map((parts) => parts.join('')),
    pattern: fc.tuple(tie('piece'), fc.constantFrom('', '|'), tie('piece')).map((parts) => parts.join('')),
  }));
  const property = fc.property(pattern, fc.constantFrom('a', 'b', 'ab', 'aab'), (source, pump) => {
    fc.pre(blowUpOf(source, '', 'whole') === undefined);
    const count = stepCounter(new RegExpParser().parsePattern(source), '', 'whole');
    expect(count(`${pump.repeat(80)}!`, 1e6)).toBeLessThanOrEqual(2.5 * count(`${pump.repeat(40)}!`, 1e6));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('a quadratic pattern is reported on outside text, and otherwise only suspected', async () => {
  const outcome = (subject: string) => run([added('a.js', `function f() { return ${subject}.replace(/x+$/, ''); }`)]);
  expect((await outcome('req.url')).findings).toMatchObject([{ rule_id: 'security/regex-quadratic' }]);
  expect(await outcome('settings.folder')).toMatchObject({ findings: [], suspicions: [{ asked: false }] });
});

test("no built-in rule's pattern blows up, since they run on the backtracking engine", async () => {
  const slow = (await loadPolicy(null)).rules.flatMap(({ id, triggers, unless = [], actions = [] }) =>
    [...triggers, ...unless, ...actions].flatMap((search) => {
      const blowUp = 'pattern' in search && analyse(nativeRegExp(search.pattern));
      return blowUp && blowUp.degree > 2 ? [[id, search.pattern, blowUp]] : [];
    }),
  );
  expect(slow).toEqual([]);
});
