import { writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { findRepository } from '../change/git.ts';
import { plural } from '../core/phrases.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import { printable } from '../report/escape.ts';
import { policyOf, readWorkTreePolicy, type PolicyFile } from '../review/policy.ts';
import { listRules } from '../policy/listing.ts';
import { checkPolicy } from '../policy/load.ts';
import type { Policy, Rule } from '../policy/types.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { LANGUAGES, PROGRAM_LANGUAGES } from '../languages/names.ts';
import { log, print, printJson, style } from './io.ts';
import { type ModelFlags, addModelOptions, choice, modelRequestOf } from './options.ts';
import { progressDisplay } from './progress.ts';
import type { SuggestOptions } from './suggest.ts';

interface Options {
  policy?: string;
}

export function addRulesCommands(command: Command): void {
  command.description('Shows, starts, validates and tests the policy, and drafts rules for it.');
  command.addHelpText('after', '\nExample:\n  ocr rules init --lang java && ocr rules test');
  const add = (name: string, description: string, example: string): Command =>
    command
      .command(name)
      .description(description)
      .option('--policy <file>', 'the policy (default: .review-rules.yaml)')
      .addHelpText('after', `\nExample:\n  ocr rules ${example}`);

  add('list', 'show the rules in force', 'list --format json')
    .addOption(choice('--format <format>', 'what to print', ['text', 'json']))
    .action(list);
  add('init', 'write a starter policy', 'init --lang java')
    .option('--lang <language...>', `add a sample rule for: ${PROGRAM_LANGUAGES.join(', ')}`)
    .action(init);
  add('check', 'validate the policy', 'check')
    .argument('[file]', 'the same as --policy')
    .action((file: string | undefined, options: Options) => check(file ?? options.policy));
  addModelOptions(add('test', "run the examples of the policy's rules", 'test team/do-not-merge'))
    .argument('[id...]', 'only these rules')
    .option('--history <range>', 'instead, replay past commits and show what this policy changes')
    .action(test);
  addModelOptions(add('suggest', 'draft a rule, test it and try it on history', 'suggest "Log with logger, not print"'))
    .argument('<theme>', 'a theme from ocr stats, or a sentence')
    .option('--lang <language>', "the rule's language (default: the model chooses among the repository's)")
    .option('--history <range>', 'the commits to try it on (default: the last 100)')
    .addOption(choice('--format <format>', 'what to print', ['text', 'json']))
    .action(async (theme: string, options: Options & SuggestOptions & { lang?: string }) => {
      const language = options.lang === undefined ? undefined : await languageNamed(options.lang, LANGUAGES);
      const { policy } = await readInForce(options.policy);
      await (await import('./suggest.ts')).suggest(theme, language, policy, options);
    });
}

async function read(named: string | undefined): Promise<PolicyFile & { root: string }> {
  const root = (named ? undefined : await findRepository({ root: process.cwd() }))?.root ?? process.cwd();
  return { root, ...(await readWorkTreePolicy(root, named)) };
}

/** Warns of what a review would warn of, such as a misnamed policy file. */
async function readInForce(named: string | undefined): Promise<PolicyFile & { root: string; policy: Policy }> {
  const file = await read(named);
  const { policy, problems = [] } = await policyOf(file);
  for (const { message, remedy } of problems) log(printable(`${message} ${remedy}`));
  return { ...file, policy };
}

async function readChecked(named: string | undefined): Promise<{ path: string; root: string; policy: Policy }> {
  const { path, text, root } = await readInForce(named);
  if (text === null) throw new UsageError(`There is no ${path} in ${root}.`, 'Start one with `ocr rules init`.');
  return { path, root, policy: await checkPolicy(text, path) };
}

async function list(options: Options & { format: string }): Promise<void> {
  const { path, policy } = await readInForce(options.policy);
  const listing = listRules(policy);
  if (options.format === 'json') return printJson(listing);
  const width = Math.max(0, ...listing.rules.map(({ id }) => id.length));
  for (const { id, severity, description, origin } of listing.rules) {
    const note = origin === 'built-in' ? '' : style.dim(origin === 'policy' ? `  (${path})` : `  (changed in ${path})`);
    print(`${style.bold(id.padEnd(width))}  ${severity.padEnd(8)}  ${printable(description)}${note}`);
  }
}

async function languageNamed<Name extends string>(name: string, names: readonly Name[]): Promise<Name> {
  const { didYouMean, spelling } = await import('../policy/spelling.ts');
  const language = spelling(name, names);
  if (!language) throw new UsageError(`Unknown language "${name}".`, didYouMean(name, names));
  return language as Name;
}

async function init(options: Options & { lang?: string[] }): Promise<void> {
  const { starterPolicy } = await import('../policy/starter.ts');
  const names = (options.lang ?? []).flatMap((list) => list.split(','));
  const languages = await Promise.all(names.map((name) => languageNamed(name, PROGRAM_LANGUAGES)));
  const usual = options.policy ? undefined : await read(undefined);
  const path = usual ? join(usual.root, usual.path) : resolve(options.policy ?? '');
  const shown = relative('.', path);
  await writeFile(path, starterPolicy([...new Set(languages)]), { flag: 'wx' }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code === 'EEXIST') throw new UsageError(`${shown} already exists.`, 'Edit it, or move it away first.');
      throw new UsageError(`${shown} cannot be written: ${messageOf(error)}`, 'Check its folder and permissions.');
    },
  );
  print(`Wrote ${shown}. Edit it, and try it with \`ocr rules test\`.`);
}

async function check(named: string | undefined): Promise<void> {
  const { path, policy } = await readChecked(named);
  const own = policy.rules.filter(({ origin }) => origin === 'policy').length;
  print(`${path} is valid: ${plural(policy.rules.length, 'rule')} in force, ${own} of them its own.`);
}

async function test(ids: string[], options: Options & ModelFlags & { history?: string }): Promise<void> {
  if (options.history !== undefined) {
    process.exitCode = await (await import('./history.ts')).replayHistory(options.history, options.policy);
    return;
  }
  const { testExamples } = await import('../engine/examples.ts');
  const { path, root, policy } = await readChecked(options.policy);
  const own = policy.rules.filter(({ origin, examples }) => origin === 'policy' || examples);
  const unknown = ids.find((id) => !own.some((rule) => rule.id === id));
  if (unknown) throw new UsageError(`${path} has no rule ${unknown}.`, 'See `ocr rules list`.');

  let [passed, failed, undecided] = [0, 0, 0];
  for (const rule of own.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
    const results = await testExamples(rule);
    const failures = results.filter(({ failure }) => failure);
    const answers = rule.ask && results.length > 0 ? await testAnswers(rule, policy, root, options) : undefined;
    const sound = failures.length === 0 && answers?.usable !== false;
    const mark = !sound ? style.red('FAIL') : results.length > 0 ? style.green('ok  ') : style.yellow('none');
    print(`${mark}  ${rule.id} (${plural(results.length, 'example')})`);
    for (const { kind, number, example, failure } of failures) {
      print(`      ${kind} example ${number}: ${printable(failure ?? '')}`);
      for (const line of maskSecrets(example.after).trimEnd().split('\n'))
        print(style.dim(`        ${printable(line)}`));
    }
    if (answers) print(`      ${printable(answers.text)}`);
    if (answers?.usable === false) undecided++;
    passed += results.length - failures.length;
    failed += failures.length;
  }
  const beyond = undecided > 0 ? ` With this model, ${plural(undecided, 'rule')} would be undecided.` : '';
  print(`${plural(passed, 'example')} passed, ${failed} failed.${beyond}`);
  if (failed + undecided > 0) process.exitCode = 1;
}

/** What the model makes of the examples of a rule that asks it. */
async function testAnswers(
  rule: Rule,
  policy: Policy,
  folder: string,
  options: ModelFlags,
): Promise<{ text: string; usable?: boolean }> {
  const { askedExamples, fitWithModel } = await import('../reading/fit-rule.ts');
  if (!(await askedExamples(rule))) {
    return { text: 'No threshold is fitted: that takes a bad and a good example in which the rule asks its question.' };
  }
  const fit = await fitWithModel(rule, policy, modelRequestOf(options), { folder, onProgress: progressDisplay() });
  if (!fit) return { text: 'The model is `none`, so this shows only where the rule asks.' };
  const { model, usable, right, examples, threshold } = fit;
  const score = `${right} of ${examples} right`;
  const text = usable
    ? `${model} tells the bad examples from the good: ${score}, at a threshold of ${Number(threshold.toPrecision(4))}.`
    : `${model} cannot tell the bad examples from the good (${score} at best), so the rule is undecided.`;
  return { text, usable };
}
