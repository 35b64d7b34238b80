import { fileFromTexts } from '../../src/change/hunks.ts';
import type { ChangedFile } from '../../src/change/types.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { runRules, type RuleOptions } from '../../src/engine/run.ts';

/** Made up, and joined here so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'Zk3Qv8Lr1Xw5Tn7Bd2Hy9Mc4Fs6Ja0PuE8Rg'].join('_');

export const added = (path: string, text: string) => fileFromTexts(path, null, text);
export const edited = (path: string, before: string | undefined, after: string) =>
  fileFromTexts(path, before ?? null, after);
export const renamed = (oldPath: string, path: string, text: string): ChangedFile => ({
  ...fileFromTexts(path, text, text),
  oldPath,
  status: 'renamed',
});

/** A policy with one rule, `team/rule`, made of these fields. */
export const ruleOf = (fields: object, rest: object = {}) =>
  JSON.stringify({ ...rest, rules: [{ id: 'team/rule', severity: 'critical', ...fields }] });

export async function run(files: ChangedFile[], policy: string | null = null, options: Partial<RuleOptions> = {}) {
  return runRules({ files }, await loadPolicy(policy), { trustAddedSuppressions: true, ...options });
}

/** Where the policy's own rule reports, as `file:line`. */
export async function places(files: ChangedFile[], policy: string, options: Partial<RuleOptions> = {}) {
  const { findings, skipped } = await run(files, policy, options);
  const failure = skipped.find(({ reason }) => reason.includes('could not read'));
  if (failure) throw new Error(failure.reason);
  return findings.filter(({ rule_id }) => rule_id === 'team/rule').map(({ file, line }) => `${file}:${line}`);
}
