import { readFileSync, readdirSync } from 'node:fs';
import { compilePolicy } from '../src/rules/policy/compile.ts';
import type { Rule } from '../src/rules/policy/types.ts';

/** The built-in rules with their examples, by the file that holds them. */
export async function compileRuleFiles(): Promise<Map<string, Rule[]>> {
  const paths = readdirSync('rules', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .map((name) => `rules/${name.replaceAll('\\', '/')}`);
  const files = new Map<string, Rule[]>();
  for (const path of paths.sort()) {
    const earlier = [...files.values()].flat();
    const { rules } = await compilePolicy(readFileSync(path, 'utf8'), path, earlier, { trusted: true });
    files.set(path, rules.slice(earlier.length));
  }
  return files;
}
