import { writeFile } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { findRepository } from '../change/git.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import { printable } from '../report/escape.ts';
import { readWorkTreePolicy, type PolicyFile } from '../review/policy.ts';
import { listRules } from '../policy/listing.ts';
import { checkPolicy, loadPolicy } from '../policy/load.ts';
import type { Policy } from '../policy/types.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { PROGRAM_LANGUAGES, type ProgramLanguage } from '../languages/names.ts';
import { log, print, printJson, style } from './io.ts';
import { choice } from './options.ts';

interface Options {
  policy?: string;
}

export function addRulesCommands(command: Command): void {
  command.description('Shows, starts, validates and tests the policy.');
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
  add('test', "run the examples of the policy's rules", 'test team/do-not-merge')
    .argument('[id...]', 'only these rules')
    .option('--history <range>', 'instead, replay past commits and show what this policy changes')
    .action(test);
}

async function read(named: string | undefined): Promise<PolicyFile & { root: string }> {
  const root = (named ? undefined : await findRepository({ root: process.cwd() }))?.root ?? process.cwd();
  return { root, ...(await readWorkTreePolicy(root, named)) };
}

async function readChecked(named: string | undefined): Promise<{ path: string; policy: Policy }> {
  const { path, text, root } = await read(named);
  if (text === null) throw new UsageError(`There is no ${path} in ${root}.`, 'Start one with `ocr rules init`.');
  return { path, policy: await checkPolicy(text, path) };
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

async function list(options: Options & { format: string }): Promise<void> {
  const { path, text } = await read(options.policy);
  const listing = listRules(await loadPolicy(text, path));
  if (options.format === 'json') return printJson(listing);
  const width = Math.max(0, ...listing.rules.map(({ id }) => id.length));
  for (const { id, severity, description, origin } of listing.rules) {
    const note = origin === 'built-in' ? '' : style.dim(origin === 'policy' ? `  (${path})` : `  (changed in ${path})`);
    print(`${style.bold(id.padEnd(width))}  ${severity.padEnd(8)}  ${printable(description)}${note}`);
  }
}

async function init(options: Options & { lang?: string[] }): Promise<void> {
  const { didYouMean, spelling } = await import('../policy/spelling.ts');
  const { starterPolicy } = await import('../policy/starter.ts');
  const languages = (options.lang ?? [])
    .flatMap((names) => names.split(','))
    .map((name) => {
      const language = spelling(name, PROGRAM_LANGUAGES);
      if (!language) throw new UsageError(`Unknown language "${name}".`, didYouMean(name, PROGRAM_LANGUAGES));
      return language as ProgramLanguage;
    });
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
  print(`${path} is valid: ${count(policy.rules.length, 'rule')} in force, ${own} of them its own.`);
}

async function test(ids: string[], options: Options & { history?: string }): Promise<void> {
  if (options.history !== undefined) {
    process.exitCode = await (await import('./history.ts')).replayHistory(options.history, options.policy);
    return;
  }
  const { testExamples } = await import('../engine/examples.ts');
  const { path, policy } = await readChecked(options.policy);
  const own = policy.rules.filter(({ origin, examples }) => origin === 'policy' || examples);
  const unknown = ids.find((id) => !own.some((rule) => rule.id === id));
  if (unknown) throw new UsageError(`${path} has no rule ${unknown}.`, 'See `ocr rules list`.');

  let [passed, failed] = [0, 0];
  for (const rule of own.filter(({ id }) => ids.length === 0 || ids.includes(id))) {
    const results = await testExamples(rule);
    const failures = results.filter(({ failure }) => failure);
    const mark =
      failures.length > 0 ? style.red('FAIL') : results.length > 0 ? style.green('ok  ') : style.yellow('none');
    print(`${mark}  ${rule.id} (${count(results.length, 'example')})`);
    for (const { kind, number, example, failure } of failures) {
      print(`      ${kind} example ${number}: ${printable(failure ?? '')}`);
      for (const line of maskSecrets(example.after).trimEnd().split('\n'))
        print(style.dim(`        ${printable(line)}`));
    }
    if (rule.ask && results.length > 0)
      log(`      The examples test where ${rule.id} asks, not what the model answers.`);
    passed += results.length - failures.length;
    failed += failures.length;
  }
  print(`${count(passed, 'example')} passed, ${failed} failed.`);
  if (failed > 0) process.exitCode = 1;
}
