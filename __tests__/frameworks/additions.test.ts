import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as v from 'valibot';
import { TeamFlowSchema } from '../../src/frameworks/schema.ts';
import { matches } from '../taint/support.ts';

const CODE = "app.get('/', (req, res) => { const a = { b: req.query['c'] }; a.d = run(a.b, { e: 1 }); eval(a.d); });";
const PIECES = [...'.*{},()|+?!$/=:@ ', 'run', 'a', 'b', 'req', '0', '9', 'this', '[]', '->', ' if ', ' unless '];
const isAccepted = (team) => v.safeParse(TeamFlowSchema, team).success;

test("a team's pattern is refused, or can be used", async () => {
  const pattern = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 6 }).map((it) => it.join(''));
  const team = fc
    .tuple(pattern, fc.constantFrom('', '(0)', '(this,0+)', '(x|1)', '(result)', '=', ':'))
    .map(([name, use]) => [name + use])
    .map((list) => ({ sources: { request: list }, sinks: { shell: list }, sanitizers: { code: list } }))
    .filter(isAccepted);
  await fc.assert(
    fc.asyncProperty(team, async (team) => {
      expect(await matches('a.js', CODE, { sinks: ['shell', 'code'], team })).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test.each(['{a,b}'.repeat(30), 'db.{query,exec(0)', 'db.query}(0)', '{a,{b,c}}', '...', `${'*a'.repeat(30)}b(0)`])(
  'refuses the pattern %s',
  (pattern) => expect(isAccepted({ sinks: { sql: [pattern] } })).toBe(false),
);
