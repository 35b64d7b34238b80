import { rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import * as v from 'valibot';
import { ReviewError, UsageError } from '../core/errors.ts';
import { CATALOGUE, DEFAULT_MODEL, KNOWN_MODELS } from '../llm/catalogue.ts';
import { chooseDefault } from '../llm/default-model.ts';
import { digestOf, sizeText } from '../llm/download.ts';
import { LocalModel } from '../llm/local/model.ts';
import { pin, weightsSourceOf } from '../llm/source.ts';
import { setUserDefault, storePath } from '../llm/store.ts';
import { storedFiles } from '../llm/weights.ts';
import { namedModel } from '../reading/choose.ts';
import { oneLine } from '../report/escape.ts';
import { addExamCommand } from './exam.ts';
import { log, print, printJson } from './io.ts';
import { choice } from './options.ts';
import { progressDisplay } from './progress.ts';

const EntrySchema = v.object({
  name: v.string(),
  sha256: v.string(),
  bytes: v.number(),
  /** Null when it has not been downloaded. */
  path: v.nullable(v.string()),
  licence: v.optional(v.string()),
  description: v.optional(v.string()),
});

export const ModelsOutputSchema = v.object({
  schema_version: v.literal(1),
  store: v.string(),
  default: v.string(),
  models: v.array(EntrySchema),
});

export function addModelsCommands(command: Command): void {
  command
    .description('Manages the models on this machine. OCR_MODEL_PATH moves the store.')
    .addHelpText('after', '\nExample:\n  ocr models download');
  const add = (usage: string, summary: string, example: string, isDefault = false): Command =>
    command
      .command(usage, { isDefault })
      .description(summary)
      .addHelpText('after', `\nExample:\n  ocr models ${example}`);

  add('list', 'show the catalogue and what is downloaded', 'list --format json', true)
    .addOption(choice('--format <format>', 'the form of the list', ['text', 'json']))
    .action(listModels);
  add('download [model]', 'fetch a model and the engine', 'download minicpm5-2b').action(downloadModel);
  add('verify [model]', 'hash the stored models, or one, and delete any that is corrupt', 'verify').action(
    verifyModels,
  );
  add('use <model>', 'set your default, for repositories whose policy names none', 'use none').action(useModel);
  addExamCommand(command);
}

function userModel(): string | undefined {
  return namedModel({ name: process.env.OCR_MODEL }, { model: {} });
}

function entries(): v.InferOutput<typeof EntrySchema>[] {
  const stored = storedFiles();
  const listed = KNOWN_MODELS.filter((entry) => CATALOGUE.includes(entry) || stored.has(entry.sha256));
  const known = listed.map(({ name, sha256, bytes, licence, description }) => {
    return { name, sha256, bytes, path: stored.get(sha256) ?? null, licence, description };
  });
  const others = [...stored].filter(([sha256]) => !known.some((entry) => entry.sha256 === sha256));
  return [
    ...known,
    ...others.map(([sha256, path]) => ({ name: basename(path), sha256, bytes: statSync(path).size, path })),
  ];
}

function listModels({ format }: { format: string }): void {
  const output: v.InferOutput<typeof ModelsOutputSchema> = {
    schema_version: 1,
    store: storePath(),
    default: userModel() ?? DEFAULT_MODEL,
    models: entries(),
  };
  if (format === 'json') return printJson(output);
  const width = Math.max(...output.models.map(({ name }) => name.length));
  for (const { name, bytes, path, licence = '', description = '' } of output.models) {
    const state = path ? 'downloaded' : 'not downloaded';
    const cells = [name.padEnd(width), sizeText(bytes).padStart(7), state.padEnd(14), licence, description];
    print(`${name === output.default ? '*' : ' '} ${cells.join('  ')}`.trimEnd());
  }
  print(`\nDefault: ${oneLine(output.default)}\nStore:   ${output.store}`);
}

async function downloadModel(name = userModel()): Promise<void> {
  if (name === 'none') throw new UsageError('The model is `none`.', 'Name one from `ocr models list`.');
  const show = progressDisplay();
  const progress = (message: string, done?: number, total?: number): void =>
    total ? show({ stage: 'download', message, done, total }) : log(message);
  if (name === undefined) {
    const { entry, notice } = await chooseDefault({}, { progress }, true);
    if (notice) log(notice);
    name = entry.name;
  }
  const source = weightsSourceOf(name);
  // This is how an address that names a branch moves on to its newest file.
  const current = 'address' in source ? { name, hub: await pin(source.address, true, { progress }) } : source;
  await new LocalModel(current, {}, { progress }).fetchForOffline();
  print(`${oneLine(source.name)} is ready.`);
}

async function verifyModels(name?: string): Promise<void> {
  const source = name === undefined ? undefined : weightsSourceOf(name);
  if (source && 'path' in source) {
    const sha256 = (await digestOf(source.path)).toString('hex');
    return print(`${oneLine(source.name)} ${await new LocalModel(source, {}, {}).check()}. Its SHA-256 is ${sha256}.`);
  }
  const wanted = source && ('hub' in source ? source.hub : await pin(source.address)).sha256;
  const stored = entries().filter(({ path, sha256 }) => path && (!wanted || sha256 === wanted));
  if (source && stored.length === 0) {
    throw new ReviewError(`${source.name} has not been downloaded.`, `Run \`ocr models download ${source.name}\`.`);
  }
  if (stored.length === 0) print('No model has been downloaded.');
  for (const { name, path, sha256 } of stored) {
    if ((await digestOf(path as string)).toString('hex') === sha256) print(`${name} is sound.`);
    else {
      rmSync(path as string);
      print(`${name} was corrupt: its SHA-256 was not ${sha256}. It was deleted; run \`ocr models download\` again.`);
      process.exitCode = 2;
    }
  }
}

function useModel(name: string): void {
  const source = name.toLowerCase() === 'none' ? { name: 'none' } : weightsSourceOf(name);
  setUserDefault('path' in source ? source.path : source.name);
  print(`Your default model is now ${oneLine(source.name)}.`);
}
