import { createReadStream, existsSync, realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { findRepository, git } from '../change/git.ts';
import { LIMITS, patchTooLarge } from '../change/limits.ts';
import { isPlainPath } from '../change/objects.ts';
import type { Patch, Target } from '../change/target.ts';
import { decode } from '../change/text.ts';
import { ReviewError, UsageError, messageOf } from '../core/errors.ts';
import { FAIL_ON, type FailOn } from '../core/severity.ts';
import type { ModelRequest } from '../reading/request.ts';
import type { PolicySource, ReviewRequest, Shard } from '../review/request.ts';
import { confirmDownload, progressDisplay } from './progress.ts';

export interface TargetOptions {
  base?: string;
  head?: string;
  commit?: string;
  diff?: string[];
  all?: boolean;
}

export interface ModelFlags {
  model?: string;
  endpoint?: string;
  budget?: number;
  maxTokens?: number;
  parallel?: number;
  requireModel?: boolean;
}

export interface PolicyOptions {
  policy?: string;
  failOn?: FailOn;
}

export type ReviewOptions = TargetOptions & ModelFlags & PolicyOptions & { shard?: Shard };

export function wholeNumber(text: string): number {
  if (/^\d{1,9}$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

function seconds(text: string): number {
  if (/^\d{1,6}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds.');
}

/** An option with a few values, in any letter case. The first is the default. */
export function choice(flags: string, description: string, values: readonly string[]): Option {
  return new Option(flags, description)
    .choices(values)
    .default(values[0])
    .argParser((text) => {
      if (values.includes(text.toLowerCase())) return text.toLowerCase();
      throw new InvalidArgumentError(`Choose ${values.join(', ')}.`);
    });
}

export function addTargetOptions(command: Command): Command {
  return command
    .addOption(new Option('--base <rev>', 'from its merge base with the head').conflicts(['commit', 'diff', 'all']))
    .addOption(new Option('--head <rev>', 'with --base or --all (default: HEAD)').conflicts(['commit', 'diff']))
    .addOption(new Option('--commit <rev>', 'one commit, against its first parent').conflicts(['diff', 'all']))
    .addOption(new Option('--diff <file...>', 'patch files; - is standard input').conflicts('all'))
    .option('--all', 'every file of the head commit');
}

export function addModelOptions(command: Command): Command {
  return command
    .option('--model <name>', 'a catalogue name, a GGUF path, an hf: address, or none (env: OCR_MODEL)')
    .option('--endpoint <url>', 'an OpenAI-compatible server instead (env: OCR_BASE_URL, OCR_API_KEY)')
    .option('--budget <seconds>', "time for the model (default: the policy's, or 300)", seconds)
    .option(
      '--max-tokens <count>',
      "the most tokens that the model reads and writes (default: the policy's)",
      wholeNumber,
    )
    .option('--parallel <count>', 'workers (default: fitted to cores and memory)', wholeNumber);
}

export function addPolicyOptions(command: Command): Command {
  return command
    .option('--policy <file>', 'the policy (default: .review-rules.yaml)')
    .addOption(choice('--fail-on <severity>', 'the least severity that fails the review', FAIL_ON));
}

async function readPatch(path: string): Promise<Patch> {
  const name = path === '-' ? 'standard input' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk);
      if ((size += chunk.length) > LIMITS.patchBytes) throw patchTooLarge(name);
    }
  } catch (error) {
    if (error instanceof ReviewError) throw error;
    throw new UsageError(`The patch ${name} cannot be read: ${messageOf(error)}`, 'Check its path.');
  }
  return { name, text: decode(Buffer.concat(chunks)) };
}

export async function targetOf({ base, head, commit, diff, all }: TargetOptions): Promise<Target> {
  if (diff) {
    const patches: Patch[] = [];
    for (const path of diff) patches.push(await readPatch(path));
    return { kind: 'patch', patches };
  }
  // An empty revision, as from an unset variable, must not fall back to the staged change and pass.
  if (commit !== undefined) return { kind: 'commit', commit };
  if (base !== undefined) return { kind: 'range', base, head: head ?? 'HEAD' };
  if (all) return { kind: 'all', head: head ?? 'HEAD' };
  if (head !== undefined) throw new UsageError('--head goes with --base or --all.', 'For one commit, use --commit.');
  return { kind: 'staged' };
}

export function modelRequestOf(options: ModelFlags): ModelRequest {
  const { model, endpoint, budget, maxTokens, parallel, requireModel } = options;
  const { OCR_MODEL, OCR_BASE_URL, OCR_API_KEY } = process.env;
  const name = model || OCR_MODEL || undefined;
  const url = endpoint || OCR_BASE_URL || undefined;
  // Later stages start from the repository's root, but a path here starts from the current folder.
  const isPath = name && !url && /[\\/]|\.gguf$/i.test(name) && existsSync(name);
  return {
    name: isPath ? resolve(name) : name,
    endpoint: url,
    apiKey: OCR_API_KEY || undefined,
    budget,
    maxTokens,
    parallel,
    required: requireModel,
    mayDownload: confirmDownload,
  };
}

/** A path from the current folder, as git names it from the root. Undefined for one outside the root. */
function pathFrom(root: string, path: string): string | undefined {
  // Windows may give the current folder by its short name.
  const inside = relative(realpathSync.native(root), resolve(realpathSync.native('.'), path)).replaceAll(sep, '/');
  return inside === '' || (isPlainPath(inside) && !/^\w:/.test(inside)) ? inside : undefined;
}

export async function pathsOf(given: string[]): Promise<string[] | undefined> {
  if (given.length === 0) return undefined;
  const root = (await findRepository({ root: process.cwd() }))?.root ?? '.';
  return given.map((path) => {
    const inside = pathFrom(root, path);
    if (inside === undefined) throw new UsageError(`${path} is outside the repository.`, 'Run the review where it is.');
    return inside;
  });
}

/** A file that git does not track cannot have come with the change, so it is read as it lies. */
export async function policySourceOf(path: string | undefined): Promise<PolicySource> {
  if (path === undefined) return {};
  const repository = await findRepository({ root: process.cwd() });
  const inside = repository && pathFrom(repository.root, path);
  if (!repository || !inside) {
    return { path: resolve(path), from: 'work-tree' };
  }
  const untracked = await git(repository, ['ls-files', '--others', '--', `:(literal)${inside}`]);
  return untracked ? { path: inside, from: 'work-tree' } : { path: inside };
}

export async function requestOf(options: ReviewOptions): Promise<ReviewRequest> {
  return {
    folder: process.cwd(),
    target: await targetOf(options),
    policy: await policySourceOf(options.policy),
    failOn: options.failOn ?? 'critical',
    model: modelRequestOf(options),
    parallel: options.parallel,
    shard: options.shard,
    trustAddedSuppressions: true,
    onProgress: progressDisplay(),
  };
}
