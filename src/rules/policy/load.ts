import { readFileSync } from 'node:fs';
import { assetPath } from '../../assets.ts';
import type { Policy, Rule } from './types.ts';

export const DEFAULT_POLICY_PATH = '.review-rules.yaml';

let builtIn: Rule[] | undefined;
let last: { text: string; policy: Policy } | undefined;

/** Compiled from rules/ when the product is bundled. */
export function builtInRules(): Rule[] {
  return (builtIn ??= JSON.parse(readFileSync(assetPath('rules.json'), 'utf8')) as Rule[]);
}

/** The built-in rules under a team's policy, or alone when `text` is null. `path` names the file in errors. */
export async function loadPolicy(text: string | null, path: string = DEFAULT_POLICY_PATH): Promise<Policy> {
  if (text === null) return { rules: builtInRules(), scope: {}, minSeverity: 'MEDIUM', model: {} };
  // A server asks for the same policy again and again, and compiled patterns are cached on its objects.
  if (last?.text !== text) {
    const { compilePolicy } = await import('./compile.ts');
    last = { text, policy: await compilePolicy(text, path, builtInRules(), {}) };
  }
  return last.policy;
}

/** As `loadPolicy`, but it also parses every `ast` pattern. For a policy that has just been edited. */
export async function checkPolicy(text: string, path: string): Promise<Policy> {
  const { compilePolicy } = await import('./compile.ts');
  return compilePolicy(text, path, builtInRules(), { thorough: true });
}
