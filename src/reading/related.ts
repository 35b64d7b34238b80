import type { ChangedFile } from '../change/types.ts';
import { namedFunctions, structuralChanges } from '../compare/functions.ts';
import { memo } from '../core/memo.ts';
import { fill } from '../llm/prompts.ts';
import type { ModelContext } from '../policy/model.ts';
import { inScope } from '../policy/scope.ts';
import { type Module, type Site, calleeOf, callersOf, openProjects } from '../project/index.ts';
import { placeOf } from '../syntax/place.ts';
import { excerptOf } from './code.ts';
import type { ReviewContext } from './job.ts';

/** Lines of the head that a question is about. */
export interface Focus {
  file: ChangedFile;
  lines: number[];
}

/** Each look-up may parse files, so a large unit gets only its first few. */
const CALLS = 30;
const FUNCTIONS = 3;
const CALLERS_A_FUNCTION = 3;
const STRUCTURE_CHANGES = 12;
const DEFINITION_LINES = 25;

const projectsOf = memo(({ change }: ReviewContext) => openProjects(change));

export async function moduleAt(context: ReviewContext, path: string): Promise<Module | undefined> {
  return (await projectsOf(context)).head.module(path);
}

/**
 * The part of a prompt with code that these lines depend on, in about `room` characters. It has no line numbers, so it
 * stays the same when code moves. `isShown` tells what the prompt holds already.
 */
export async function relatedCode(
  context: ReviewContext,
  focuses: Focus[],
  kinds: ModelContext[],
  room: number,
  isShown: (path: string, line: number) => boolean = () => false,
): Promise<string> {
  const sources = {
    structure: () => structureOf(context, focuses),
    definitions: async () => quote(await definitionsOf(context, focuses), 0),
    callers: async () => quote(await callsOf(context, focuses), 1),
  };
  async function quote(sites: Site[], around: number): Promise<string> {
    const unseen = sites.filter(({ module, node }) => !isShown(module.path, node.line));
    return quoteSites(context, unseen, around, kinds.includes('callers') && around === 0 ? 0.7 * room : room);
  }
  let related = '';
  for (const kind of ['structure', 'definitions', 'callers'] as const) {
    const text = kinds.includes(kind) ? await sources[kind]() : '';
    if (text) related += fill('read', kind, { text });
    room -= text.length;
  }
  return related;
}

/** As many as fit. What the policy leaves out of the review is never shown to a model. */
export async function quoteSites(context: ReviewContext, sites: Site[], around: number, room: number): Promise<string> {
  const { policy, files } = context;
  const quotes = new Set<string>();
  for (const { module, node } of sites.filter(({ module }) => inScope(policy, module.path))) {
    const code = await files.open(module.path, module.source.text);
    const last = Math.min(node.endLine, node.line + DEFINITION_LINES);
    const text = excerptOf(code, node.line - around, last + around) + (last < node.endLine ? '\n...' : '');
    const quote = `In ${files.path(module.path)}:\n${text.replace(/^/gm, '  ')}`;
    if (quote.length > room || quotes.has(quote)) continue;
    quotes.add(quote);
    room -= quote.length;
  }
  return [...quotes].join('\n');
}

async function structureOf({ files }: ReviewContext, focuses: Focus[]): Promise<string> {
  const changes: string[] = [];
  for (const file of new Set(focuses.map(({ file }) => file))) {
    const [before, after] = [await files.open(file.path, file.before), await files.open(file.path, file.after)];
    for (const { kind, name } of structuralChanges(before.program, after.program)) {
      changes.push(`${name} ${kind === 'signature' ? 'has new parameters' : kind}`);
    }
  }
  return changes.slice(0, STRUCTURE_CHANGES).join(', ');
}

async function definitionsOf(context: ReviewContext, focuses: Focus[]): Promise<Site[]> {
  const calls: Site[] = [];
  for (const { file, lines } of focuses) {
    const module = calls.length < CALLS ? await moduleAt(context, file.path) : undefined;
    const wanted = new Set(lines);
    for (const node of module?.program.all('call') ?? []) {
      if (module && wanted.has(node.line)) calls.push({ module, node });
    }
  }
  return calls.slice(0, CALLS).flatMap(({ module, node }) => calleeOf(module, node) ?? []);
}

/** A new function's callers are in the change, so only those of older functions are sought. */
async function callsOf(context: ReviewContext, focuses: Focus[]): Promise<Site[]> {
  const functions = new Map<string, Site>();
  for (const { file, lines } of focuses) {
    const module = functions.size < FUNCTIONS && file.before ? await moduleAt(context, file.path) : undefined;
    if (!module) continue;
    const older = namedFunctions((await context.files.open(file.path, file.before)).program);
    const newer = namedFunctions(module.program);
    for (const line of lines) {
      const name = placeOf(module.program, line).functionName ?? '';
      const node = older.has(name) && newer.get(name)?.find((each) => each.line <= line && line <= each.endLine);
      if (node) functions.set(`${file.path} ${name}`, { module, node });
    }
  }
  return [...functions.values()]
    .slice(0, FUNCTIONS)
    .flatMap((site) => callersOf(site).items.slice(0, CALLERS_A_FUNCTION));
}
