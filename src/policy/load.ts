import { readFileSync } from 'node:fs';
import { assetPath } from '../assets.ts';
import { shortHash } from '../core/hash.ts';
import type { Policy } from './types.ts';

export const DEFAULT_POLICY_PATH = '.review-rules.yaml';

let builtIn: Policy | undefined;
let last: { text: string; policy: Policy } | undefined;

/** Compiled from rules/ when the product is bundled. */
export function builtInPolicy(): Policy {
  return (builtIn ??= JSON.parse(readFileSync(assetPath('rules.json'), 'utf8')) as Policy);
}

/** The built-in rules under a team's policy, or alone when `text` is null. `path` names the file in errors. */
export async function loadPolicy(text: string | null, path: string = DEFAULT_POLICY_PATH): Promise<Policy> {
  if (text === null) return builtInPolicy();
  // A server asks for the same policy again and again, and compiled patterns are cached on its objects.
  if (last?.text !== text || last.policy.path !== path) last = { text, policy: await compile(text, path, false) };
  return last.policy;
}

/** As `loadPolicy`, but it also parses every `ast` pattern. For a policy that has just been edited. */
export function checkPolicy(text: string, path: string): Promise<Policy> {
  return compile(text, path, true);
}

async function compile(text: string, path: string, thorough: boolean): Promise<Policy> {
  const { compilePolicy } = await import('./compile.ts');
  const policy = await compilePolicy(text, path, builtInPolicy().rules, { thorough });
  return { ...policy, path, hash: shortHash(JSON.stringify(policy)) };
}
