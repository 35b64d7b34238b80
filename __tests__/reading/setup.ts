import { readChange } from '../../src/review/open.ts';
import type { ModelRequest } from '../../src/reading/request.ts';
import { type AskOptions, askModel } from '../../src/reading/run.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { runRules } from '../../src/engine/run.ts';
import { type ChatCall, type Script, startChat } from '../support/model-servers.ts';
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

/** A policy under which the model looks for faults without an exam, and writes no summary. */
export const searching = (more = '') => `model: { find_faults: true, summary: false, ${more} }\n`;

export const NOTHING = { findings: [] };
export const HOLDS = { reason: 'Nothing guards it.', confidence: 0.9, suggestion: 'Keep the check.' };
/** What a good reviewer says of the change from GUARDED to UNGUARDED. */
export const CLAIM = {
  file: 'a.js',
  line: 3,
  quote: 'return prefix + user.name;',
  problem: 'A null user now throws.',
  wrong_if: 'No caller passes null.',
  kind: 'null-check',
  confidence: 0.8,
  replacement: '',
};

export function jobOf({ prompt, body }: ChatCall) {
  if (prompt.includes('Try to refute')) return 'look';
  if (prompt.includes('List the bugs')) return 'read';
  return body.logprobs ? 'verdict' : 'summary';
}

type Part = Script | string | number | object;

/** A script with an answer for each of the model's jobs. */
export function reviewer(parts: Partial<Record<ReturnType<typeof jobOf>, Part>> = {}): Script {
  const all = { read: NOTHING, look: HOLDS, verdict: 0.1, summary: 'Changes a label.', ...parts };
  return (call) => {
    const part = all[jobOf(call)];
    return typeof part === 'function' ? part(call) : part;
  };
}

/** The model stage, against an endpoint that follows the script. */
export async function review(script: Script, ...args: Parameters<typeof subject>) {
  const { url, calls } = await startChat(script);
  const { ask, ...rest } = await subject(...args);
  const outcome = await ask({ endpoint: url, parallel: 1 });
  return { ...rest, ...outcome, ask, url, calls, prompts: calls.map(({ prompt }) => prompt) };
}

/** Each too large to share a unit with another, in a window of this many tokens. */
export const SMALL_WINDOW = '2400';
export const largePrograms = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`src/s${n}.js`, program(n) + `run('${'x'.repeat(550)}');\n`.repeat(3)]),
  );
