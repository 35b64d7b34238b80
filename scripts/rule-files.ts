import { readFileSync, readdirSync } from 'node:fs';
import { compilePolicy } from '../src/policy/compile.ts';
import type { Rule } from '../src/policy/types.ts';

/** The built-in rules whose id holds one of these words, with their examples. Each is in `rules/<its id>.yaml`. */
export async function builtInRules(words = ['']): Promise<Rule[]> {
  const ids = readdirSync('rules', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => name.replaceAll('\\', '/').replace(/\.yaml$/, ''))
    .filter((id) => words.some((word) => id.includes(word)));
  return Promise.all(ids.sort().map(compileRule));
}

async function compileRule(id: string): Promise<Rule> {
  const path = `rules/${id}.yaml`;
  const policy = `rules:\n-${readFileSync(path, 'utf8')
    .replace(/^(?=.)/gm, '  ')
    .slice(1)}`;
  const [rule] = (await compilePolicy(policy, path, [], { trusted: true })).rules;
  if (rule?.id !== id) throw new Error(`${path} must hold the rule ${id}`);
  return rule;
}
