import { readFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { Language as Grammar, Parser } from 'web-tree-sitter';
import { assetPath } from '../assets.ts';
import { ReviewError } from '../core/errors.ts';
import { GRAMMARS } from '../languages/grammars.ts';
import { type ProgramLanguage, hasProgramModel, languageOf } from '../languages/names.ts';
import { lower, typeTable } from './lower.ts';
import type { Program } from '../languages/program.ts';

const PARSE_SECONDS = 20;
/** Later stages, and an editor's next keystroke, ask for the same few texts again. */
const REMEMBERED = 6;

const loading = new Map<string, Promise<void>>();
const loaded = new Map<string, { parser: Parser; entryOf: ReturnType<typeof typeTable> }>();
let runtime: Promise<void> | undefined;
let recent: { grammar: string; program: Program }[] = [];

/** The name of the file in dist/grammars that reads this one. */
export function grammarOf(path: string, language: ProgramLanguage, text: string): string {
  // Flow's annotations are close enough to TypeScript's.
  if (/\.tsx$/i.test(path) || (language === 'javascript' && text.slice(0, 1000).includes('@flow'))) return 'tsx';
  return language === 'csharp' ? 'c_sharp' : language;
}

/** Starts the parsing runtime, once. */
export function startParsing(): Promise<void> {
  if (!runtime) {
    // Optimising the grammars' huge functions costs seconds and hundreds of megabytes, and can abort Node 24.
    setFlagsFromString('--no-wasm-dynamic-tiering');
    setFlagsFromString('--no-wasm-tier-up');
    runtime = Parser.init({ locateFile: () => assetPath('grammars/runtime.wasm') });
  }
  return runtime;
}

async function load(name: string, language: ProgramLanguage): Promise<void> {
  const [bytes] = await Promise.all([readFile(assetPath(`grammars/${name}.wasm`)), startParsing()]);
  const grammar = await Grammar.load(bytes);
  loaded.set(name, { parser: new Parser().setLanguage(grammar), entryOf: typeTable(grammar, GRAMMARS[language]) });
}

/** Must finish before `parse` is given this path and text. */
export async function loadParser(path: string, text = ''): Promise<void> {
  const language = languageOf(path, text);
  if (!hasProgramModel(language)) return;
  const name = grammarOf(path, language, text);
  if (!loading.has(name)) loading.set(name, load(name, language));
  await loading.get(name);
}

/** Undefined for a language with no program model. Throws a ReviewError past the limits on time and depth. */
export function parse(path: string, text: string): Program | undefined {
  const language = languageOf(path, text);
  if (!hasProgramModel(language)) return undefined;
  const grammar = grammarOf(path, language, text);
  const known = recent.find((entry) => entry.grammar === grammar && entry.program.text === text);
  const entry = known ?? { grammar, program: parseWith(grammar, language, text) };
  recent = [entry, ...recent.filter((other) => other !== entry)].slice(0, REMEMBERED);
  return entry.program;
}

function parseWith(grammar: string, language: ProgramLanguage, text: string): Program {
  const { parser, entryOf } = loaded.get(grammar) ?? {};
  if (!parser || !entryOf) throw new Error(`The ${grammar} parser has not been loaded`);
  const deadline = performance.now() + PARSE_SECONDS * 1000;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    throw new ReviewError(`Parsing took more than ${PARSE_SECONDS} s`, 'Split the file, or exclude it.');
  }
  try {
    return lower(tree, entryOf, language, text);
  } finally {
    tree.delete();
  }
}
