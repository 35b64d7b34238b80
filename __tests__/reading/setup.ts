import { readChange } from '../../src/review/open.ts';
import type { ModelRequest } from '../../src/reading/request.ts';
import { type AskOptions, askModel } from '../../src/reading/run.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { runRules } from '../../src/engine/run.ts';
import { Repo } from '../support/repo.ts';

type Files = Record<string, string | null>;

export const GUARDED = `function label(user) {
  const prefix = 'Dear ';
  if (user === null) return prefix;
  return prefix + user.name;
}
`;
export const UNGUARDED = GUARDED.replace('  if (user === null) return prefix;\n', '');

/** A file with one thing to ask about, which differs from every other one's. */
export const program = (n: number) => `export function step${n}(list) {\n  return list.at(${n});\n}\n`;
export const programs = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/s${n}.js`, program(n)]));

/** A real commit, under a policy that has no built-in rules, so that these tests stand whatever those come to find. */
export async function subject(before: Files, after: Files, policyText = '') {
  const repo = new Repo();
  repo.commit(before);
  const { change } = await readChange({ folder: repo.dir, target: { kind: 'commit', commit: repo.commit(after) } });
  const loaded = await loadPolicy(`version: 1\n${policyText}`, 'policy.yaml');
  const policy = { ...loaded, rules: loaded.rules.filter(({ origin }) => origin === 'policy') };
  const rules = await runRules(change, policy, { trustAddedSuppressions: true });
  const ask = (request: ModelRequest, options?: AskOptions) =>
    askModel(change, policy, rules, request, { folder: repo.dir, ...options });
  return { repo, change, policy, rules, ask };
}
