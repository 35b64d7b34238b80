// Fits each `ask:` rule's threshold on its examples, and compares it with 0.5 on snippets that it has not seen.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { parse, stringify } from 'yaml';
import { loadPolicy } from '../../src/policy/load.ts';
import type { Rule } from '../../src/policy/types.ts';
import { answerExamples, askedExamples } from '../../src/reading/fit-rule.ts';
import { Session } from '../../src/reading/session.ts';
import { requiredModel } from '../../src/reading/setting.ts';
import { fitThreshold } from '../../src/reading/threshold.ts';

const text = { type: 'string' } as const;
const { model: name, endpoint } = parseArgs({ options: { model: text, endpoint: text } }).values;
if (!name && !endpoint) {
  console.error('Usage: --model NAME [--endpoint URL]');
  process.exit(2);
}

const entries: { examples: object; unseen: object }[] = parse(
  readFileSync(new URL('ask-rules.yaml', import.meta.url), 'utf8'),
);

async function rulesWith(set: 'examples' | 'unseen'): Promise<Rule[]> {
  const rules = entries.map((entry) => ({ ...entry, examples: entry[set], unseen: undefined }));
  const policy = await loadPolicy(stringify({ version: 1, rules }), 'ask-rules.yaml');
  return policy.rules.filter(({ origin }) => origin === 'policy');
}

const policy = await loadPolicy(null, 'ask-rules.yaml');
const request = { name, endpoint, apiKey: process.env.OCR_API_KEY, budget: Infinity, keepLoadedSeconds: 5 };
const session = await Session.open(requiredModel(request, policy, {}), request, policy, {});

async function answersOf(rule: Rule): Promise<[bad: number[], good: number[]]> {
  const { bad = [], good = [] } = (await askedExamples(rule)) ?? {};
  if (bad.length + good.length < Object.values(rule.examples ?? {}).flat().length) {
    throw new Error(`${rule.id} does not ask its question in every snippet`);
  }
  return session.finish(
    async (ask) => [await answerExamples(bad, policy, ask), await answerExamples(good, policy, ask)],
    rule.id,
  );
}

const unseen = await rulesWith('unseen');
const rows = [];
for (const [at, rule] of (await rulesWith('examples')).entries()) {
  const { threshold, usable } = fitThreshold(...(await answersOf(rule)));
  const [bad, good] = await answersOf(unseen[at] as Rule);
  const rightAt = (cut: number): number => bad.filter((p) => p >= cut).length + good.filter((p) => p < cut).length;
  const row = { rule: rule.id, usable, threshold, snippets: bad.length + good.length };
  rows.push({ ...row, fitted: rightAt(threshold), half: rightAt(0.5) });
  console.error(rule.id, 'bad', bad, 'good', good);
}
await session.cache.close();

console.table(rows);
for (const [label, some] of [
  ['All rules', rows] as const,
  ['Usable rules', rows.filter(({ usable }) => usable)] as const,
]) {
  const total = (key: 'snippets' | 'fitted' | 'half'): number => some.reduce((sum, row) => sum + row[key], 0);
  console.log(
    `${label}: of ${total('snippets')} unseen snippets, ${total('fitted')} right when fitted, and ${total('half')} at 0.5`,
  );
}
