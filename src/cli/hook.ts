import { resolve, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { Argument, type Command } from 'commander';
import { type Repository, git, openRepository } from '../change/git.ts';
import type { Report } from '../core/report.ts';
import { keepLastReview } from '../record/last.ts';
import { printable } from '../report/escape.ts';
import { renderText } from '../report/text.ts';
import { EXIT_CODES } from '../review/gate.ts';
import type { Subject } from '../review/open.ts';
import type { PushedRef } from '../review/push.ts';
import type { ReviewRequest } from '../review/request.ts';
import { review } from '../review/review.ts';
import { HOOKS, type Hook, installHook, uninstallHook } from './hook-file.ts';
import { log, print, style } from './io.ts';
import { type PolicyOptions, addPolicyOptions, policySourceOf, requestOf } from './options.ts';
import { viewOf } from './view.ts';

export function addHookCommands(command: Command): void {
  const subcommand = (name: string, description: string, example: string): Command =>
    command
      .command(name)
      .description(description)
      .addArgument(new Argument('<hook>').choices(HOOKS))
      .addHelpText('after', `\nExample:\n  ocr hook ${name} ${example}`);
  command
    .description('Git hooks that review with rules alone, so they answer at once and download nothing.')
    .addHelpText('after', '\nExample:\n  ocr hook install pre-push');
  addPolicyOptions(
    subcommand('install', 'add the hook, keeping any that is there', 'pre-commit --fail-on high'),
  ).action(install);
  subcommand('uninstall', 'take the hook out again', 'pre-commit').action(uninstall);
  addPolicyOptions(subcommand('run', 'what the hook runs, for a hook manager', 'pre-commit'))
    .argument('[remote]', "pre-push: the remote's name")
    .argument('[url]', 'pre-push: its address')
    .action(run);
}

async function pathOf(repository: Repository, hook: Hook): Promise<string> {
  return resolve(repository.root, await git(repository, ['rev-parse', '--git-path', 'hooks']), hook);
}

async function install(hook: Hook, { failOn = 'critical', policy }: PolicyOptions): Promise<void> {
  const repository = await openRepository({ root: process.cwd() });
  const path = await pathOf(repository, hook);
  const named = (await policySourceOf(policy)).path;
  await installHook(path, hook, ['--fail-on', failOn, ...(named ? ['--policy', named] : [])]);
  print(`Installed ${printable(path)}. Undo it with ocr hook uninstall ${hook}.`);
  if (!path.startsWith(repository.commonDir + sep)) {
    log('core.hooksPath names that folder. The hook holds paths of this machine, so do not commit its new lines.');
  }
}

async function uninstall(hook: Hook): Promise<void> {
  const path = await pathOf(await openRepository({ root: process.cwd() }), hook);
  print(printable((await uninstallHook(path)) ? `Took ocr out of ${path}.` : `ocr is not in ${path}.`));
}

async function run(hook: Hook, remote: string | undefined, _url: unknown, options: PolicyOptions): Promise<void> {
  const request = { ...(await requestOf(options)), model: { name: 'none' }, deferQuestions: true };
  const status = hook === 'pre-commit' ? await beforeCommit(request) : await beforePush(request, remote);
  process.exitCode = EXIT_CODES[status];
  if (status !== 'pass') log(`ocr stopped this. To go on all the same: git ${hook.slice('pre-'.length)} --no-verify`);
}

async function beforeCommit(request: ReviewRequest): Promise<Report['status']> {
  let subject: Subject | undefined;
  const report = await review({ ...request, onOpen: (opened) => (subject = opened) });
  if (subject) keepLastReview(subject.repository, report);
  print(renderText(report, viewOf(subject)));
  return report.status;
}

/** Git gives the refs on standard input. The pre-commit framework reads them itself, and passes one on. */
async function pushedRefs(): Promise<PushedRef[]> {
  const { PRE_COMMIT_LOCAL_BRANCH: name, PRE_COMMIT_TO_REF: local, PRE_COMMIT_FROM_REF: remote = '' } = process.env;
  if (name ?? local) return [{ name: name ?? 'HEAD', local: local ?? name ?? 'HEAD', remote }];
  const lines = (await text(process.stdin)).matchAll(/ (\w+) (\S+) (\w+)\r?$/gm);
  return [...lines].map(([, local = '', name = '', remote = '']) => ({ name, local, remote }));
}

async function beforePush(request: ReviewRequest, remote?: string): Promise<Report['status']> {
  const { reviewPush } = await import('../review/push.ts');
  const repository = await openRepository({ root: process.cwd() });
  const reports: Report[] = [];
  for (const ref of await pushedRefs()) {
    const reviews = reviewPush(repository, remote ?? process.env.PRE_COMMIT_REMOTE_NAME ?? 'origin', ref, {
      ...request,
      repository,
    });
    for await (const { title, subject, report } of reviews) {
      print(`${style.bold(printable(title))}\n${renderText(report, viewOf(subject))}`);
      reports.push(report);
    }
  }
  const worst =
    reports.find(({ status }) => status === 'fail') ?? reports.find(({ status }) => status !== 'pass') ?? reports[0];
  if (!worst) return 'pass';
  // Two refs may bring the same finding.
  const findings = new Map(reports.flatMap((report) => report.findings).map((each) => [each.fingerprint, each]));
  keepLastReview(repository, {
    ...worst,
    findings: [...findings.values()],
    rules: reports.flatMap(({ rules }) => rules),
  });
  return worst.status;
}
