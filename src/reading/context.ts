import type { ChangedFile, TextMatch } from '../change/types.ts';
import { fill } from '../llm/prompts.ts';
import { inScope } from '../policy/scope.ts';
import { placeOf } from '../syntax/place.ts';
import { namedFunctions, structuralChanges } from '../compare/functions.ts';
import { type Code, passage } from './code.ts';
import type { Desk } from './job.ts';

type Reader = Omit<Desk, 'toolbox'>;

const FUNCTION_CHARACTERS = 1500;
export const EXTRA_CHARACTERS = 500;
const MATCHES = 20;
const FILES = 4;

/** The function around a line, where that is short enough to read. */
export function functionAround(code: Code, line: number): string | undefined {
  const node = code.program && placeOf(code.program, line).function;
  const text = node && node.endLine > node.line ? passage(code, node.line, node.endLine) : undefined;
  return text && text.length <= FUNCTION_CHARACTERS ? text : undefined;
}

/** The kinds of context that the policy asks for, about the code on these lines of the head. */
export async function extraContext(desk: Reader, file: ChangedFile, lines: number[], kinds: string[]): Promise<string> {
  if (kinds.length === 0) return '';
  const code = await desk.library.open(file.path, file.after);
  const [line = 1] = lines;
  const sources: Record<string, () => Promise<string | undefined>> = {
    function: async () => functionAround(code, line),
    structure: async () => {
      const before = await desk.library.open(file.path, file.before);
      const changes = structuralChanges(before.program, code.program).slice(0, 6);
      return changes
        .map(({ kind, name }) => `${name} ${kind === 'signature' ? 'has new parameters' : kind}`)
        .join(', ');
    },
    definitions: () => definitionsOf(desk, calledOn(code, lines).slice(0, 3)),
    callers: async () => {
      const name = code.program && placeOf(code.program, line).functionName?.split('.').at(-1);
      return name && usesOf(desk, name, true);
    },
  };
  let context = '';
  for (const kind of kinds) {
    const text = await sources[kind]?.();
    if (text) context += fill('context', kind, { text });
  }
  return context;
}

export function calledOn({ program }: Code, lines: number[]): string[] {
  const calls = program?.all('call').filter((call) => lines.includes(call.line)) ?? [];
  return [...new Set(calls.flatMap(({ name }) => (name && /^\w{3,60}$/.test(name) ? [name] : [])))];
}

export async function definitionsOf(desk: Reader, names: string[]): Promise<string> {
  const found: string[] = [];
  for (const { code } of await filesWith(desk, names)) {
    for (const [name, [node]] of namedFunctions(code.program)) {
      if (node && names.includes(name.split('.').at(-1) ?? '')) found.push(passage(code, node.line, node.endLine));
    }
  }
  return found.join('\n').slice(0, EXTRA_CHARACTERS);
}

export async function usesOf(desk: Reader, name: string, callsOnly = false): Promise<string> {
  const uses = (await filesWith(desk, [name])).flatMap(({ code, matches }) =>
    matches
      .filter(({ line }) => !callsOnly || calledOn(code, [line]).includes(name))
      .map(({ line }) => passage(code, line, line)),
  );
  return uses.filter(Boolean).slice(0, 4).join('\n').slice(0, EXTRA_CHARACTERS);
}

/** What the policy leaves out of the review is never shown to a model. */
export async function openFile({ change, policy, library }: Reader, path: string): Promise<Code | undefined> {
  const text = inScope(policy, path) ? await change.snapshot.read(path) : null;
  return text === null ? undefined : library.open(path, text);
}

async function filesWith(desk: Reader, words: string[]): Promise<{ code: Code; matches: TextMatch[] }[]> {
  const all = words.length > 0 ? await desk.change.snapshot.search(words, MATCHES) : [];
  const files = [];
  for (const path of [...new Set(all.map((match) => match.path))].slice(0, FILES)) {
    const code = await openFile(desk, path);
    if (code) files.push({ code, matches: all.filter((match) => match.path === path) });
  }
  return files;
}
