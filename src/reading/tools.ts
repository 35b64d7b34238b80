import * as v from 'valibot';
import { readHead, searchHead } from '../change/head.ts';
import type { ChangedFile } from '../change/types.ts';
import { namedFunctions } from '../compare/functions.ts';
import type { ModelToolCall } from '../core/answer.ts';
import type { Tool, ToolCall } from '../llm/engine.ts';
import { fill } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import type { Code } from './code.ts';
import type { ReviewContext } from './job.ts';
import { moduleAt, quoteSites } from './related.ts';
import { object, readJson, string } from './shape.ts';

const LINES_BEFORE = 15;
const MATCHES = 200;
const USES = 15;
const FILES_SEARCHED = 12;
const LINE_CHARACTERS = 200;

export function offeredTools(): Tool[] {
  const parameters = {
    read_file: object({ path: string(300), line: { type: 'integer' } }),
    search_symbol: object({ name: string(100) }),
    list_changed_files: object({}),
  };
  return Object.entries(parameters).map(([name, shape]) => ({
    name,
    description: fill('read', name),
    parameters: shape,
  }));
}

const ArgumentsSchema = v.object({
  path: v.fallback(v.optional(v.string()), undefined),
  line: v.fallback(v.optional(v.pipe(v.number(), v.integer())), undefined),
  name: v.fallback(v.optional(v.string()), undefined),
});

/** Runs a call that the model made while it looked at `from`. It reaches only the reviewed commit, within the scope. */
export async function runTool(
  context: ReviewContext,
  call: Omit<ToolCall, 'id'>,
  from: ChangedFile,
  room: number,
): Promise<ModelToolCall> {
  const args = readJson(call.arguments, ArgumentsSchema) ?? {};
  const tools = new Map([
    ['read_file', () => readFile(context, args.path ?? '', args.line ?? 1)],
    ['search_symbol', () => searchSymbol(context, args.name ?? '', from, room)],
    ['list_changed_files', async () => listChangedFiles(context)],
  ]);
  const text = (await tools.get(call.name)?.()) ?? 'There is no such tool.';
  const result = text.length > room ? `${text.slice(0, room).replace(/\n.*$/, '')}\n...` : text;
  return { tool: call.name.replace(/\W/g, '_').slice(0, 40), argument: JSON.stringify(args), result };
}

async function openFile({ change, policy, files }: ReviewContext, path: string): Promise<Code | undefined> {
  const plain = path.split('/').every((name) => !['', '.', '..'].includes(name));
  const text = plain && inScope(policy, path) ? await readHead(change, path) : null;
  return text === null ? undefined : files.open(path, text);
}

/** Without comments, which could address the model. */
function numbered({ uncommented }: Code, line: number): string | undefined {
  const text = uncommented[line - 1]?.trimEnd().slice(0, LINE_CHARACTERS);
  return text ? `${line} ${text}` : undefined;
}

async function readFile(context: ReviewContext, path: string, line: number): Promise<string> {
  const code = await openFile(context, path);
  if (!code) return 'There is no such file in the review.';
  const first = Math.max(1, Math.min(line, code.lines.length) - LINES_BEFORE);
  return code.lines
    .slice(first - 1)
    .flatMap((_, at) => numbered(code, first + at) ?? [])
    .join('\n');
}

async function searchSymbol(context: ReviewContext, symbol: string, from: ChangedFile, room: number): Promise<string> {
  const { change, files } = context;
  const name = /[\w$-]{2,100}(?=\W*$)/.exec(symbol.slice(0, 200))?.[0];
  if (!name) return 'Give the name of a function, class or variable.';

  const near = await moduleAt(context, from.path);
  const sites = (near?.project.modulesWith(name, near, FILES_SEARCHED).items ?? []).flatMap((module) => {
    const functions = [...namedFunctions(module.program)].filter(([full]) => full.split('.').at(-1) === name);
    const classes = module.program.all('class').filter((node) => node.name === name);
    return [...classes, ...functions.flatMap(([, nodes]) => nodes)].map((node) => ({ module, node }));
  });
  const uses: string[] = [];
  for (const { path, line } of await searchHead(change, name, MATCHES)) {
    const code = uses.length < USES ? await openFile(context, path) : undefined;
    const text = code && numbered(code, line);
    if (text) uses.push(`${files.path(path)}:${text.replace(/\s+/, ' ')}`);
  }
  const found = [await quoteSites(context, sites, 0, 0.6 * room), ...uses].filter(Boolean);
  return found.join('\n') || 'It occurs nowhere in the review.';
}

function listChangedFiles({ change, policy, files }: ReviewContext): string {
  const changed = change.files.filter(({ path }) => inScope(policy, path));
  return changed.map(({ status, path }) => `${status} ${files.path(path)}`).join('\n');
}
