// Writes docs/rules.md from the built-in rules.
import { writeFileSync } from 'node:fs';
import { groupBy } from '../src/core/groups.ts';
import type { Example, Rule } from '../src/policy/types.ts';
import { maskSecrets } from '../src/secrets/mask.ts';
import { TOOLS } from '../src/checks/registry.ts';
import { PROGRAM_LANGUAGES, languageOf } from '../src/languages/names.ts';
import { builtInRules } from './rule-files.ts';

/** Text as Markdown, with each capture as code. */
function prose(text = ''): string {
  return text
    .split(/(`[^`]*`)/)
    .map((part, index) => (index % 2 ? part : part.replace(/[<*]/g, '\\$&').replace(/\$\{?\w+\}?/g, '`$&`')))
    .join('')
    .replaceAll('|', '\\|');
}

function languagesOf({ languages }: Rule): string {
  if (!languages) return 'every file';
  if (!PROGRAM_LANGUAGES.every((language) => languages.includes(language))) return languages.join(', ');
  return ['all twelve', ...languages.filter((language) => !PROGRAM_LANGUAGES.includes(language as never))].join(', ');
}

function block(title: string, rule: Rule, example: Example | undefined): string {
  if (!example) return '';
  const linesOf = (text: string): string[] => maskSecrets(text).trimEnd().split('\n');
  const after = linesOf(example.after);
  if (example.before !== undefined) {
    const lines = [...linesOf(example.before).map((line) => `- ${line}`), ...after.map((line) => `+ ${line}`)];
    return `${title}:\n\n\`\`\`diff\n${lines.join('\n')}\n\`\`\`\n`;
  }
  const language = example.language ?? (example.path ? languageOf(example.path) : rule.languages?.[0]) ?? 'text';
  // Indented by a space, so that the sample of a conflict is not one.
  const code = after.map((line) => line.replace(/^([<=>])\1{6}/, ' $&')).join('\n');
  return `${title}:\n\n\`\`\`${language === 'workflow' ? 'yaml' : language}\n${code}\n\`\`\`\n`;
}

function section(rule: Rule): string {
  const facts = [rule.severity, ...(rule.cwe ?? []), languagesOf(rule)].join(' · ');
  return [
    `### ${rule.id}\n`,
    `${prose(rule.description)}. ${facts}\n`,
    `- **Remedy:** ${prose(rule.suggestion)}\n- **Wrong if** ${prose(rule.wrong_if).replace(/\.?$/, '.')}\n`,
    block('Reported', rule, rule.examples?.bad[0]),
    block('Not reported', rule, rule.examples?.good[0]),
  ].join('\n');
}

const rules = (await builtInRules()).sort((a, b) => (a.id < b.id ? -1 : 1));
const row = (rule: Rule): string =>
  `| [${rule.id}](#${rule.id.replace('/', '')}) | ${rule.severity} | ${prose(rule.description)} |`;
const tools = [...TOOLS.values()].map(({ name, description, args, ...tool }) => {
  const names = Object.keys((args as { entries?: object }).entries ?? {}).map((key) => `\`${key}\``);
  return `| \`${name}\` | ${'compare' in tool ? 'both' : 'one'} | ${names.join(', ')} | ${prose(description)} |`;
});

const page = [
  '# Built-in rules\n',
  '<!-- Written by `npm run docs:rules` from rules/. Edit those files instead. -->\n',
  'A severity here is the highest that the rule gives. [policy.md](policy.md) says how to change a rule or add one.\n',
  `| Rule | Severity | About |\n|---|---|---|\n${rules.map(row).join('\n')}\n`,
  ...[...groupBy(rules, ({ id }) => id.split('/')[0])].flatMap(([name, group]) => [
    `## ${name}\n`,
    ...group.map(section),
  ]),
  '## Tools\n',
  'Any rule can call these with `tool:` and `args:`. A tool that reads both sides compares a file before and after.\n',
  `| Tool | Sides | Arguments | Finds |\n|---|---|---|---|\n${tools.sort().join('\n')}\n`,
];
writeFileSync('docs/rules.md', page.join('\n'));
