import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser, type Tree } from 'web-tree-sitter';
import { assetPath } from '../assets.ts';
import { memo } from '../core/memo.ts';
import { DEFINITIONS } from '../languages/definitions.ts';
import { type ProgramLanguage, hasProgramModel, languageOf } from '../languages/names.ts';
import { type Embedding, embeddingsOf, makesHtml } from '../languages/templates/index.ts';
import { markOutputs } from './outputs.ts';
import { type Lowered, lineFinder, lower, programOf, typeTable } from './lower.ts';
import { recover } from './recover.ts';
import { outlineOf } from './statements.ts';
import { Trees } from './trees.ts';
import { instantiate } from './wasm.ts';
import { type Edit, type Range, applyEdits, blank, editsAt } from '../languages/definition.ts';
import type { Program } from '../languages/program.ts';

/** Later stages, and an editor's next keystroke, ask for the same few texts again. */
const REMEMBERED = 6;
const KEPT_OF_TABLE = 100_000;

const loading = new Map<string, Promise<void>>();
const loaded = new Map<string, { parser: Parser; entryOf: ReturnType<typeof typeTable> }>();
let runtime: Promise<void> | undefined;
let recent: { path: string; program: Program }[] = [];

/** The name of the file in dist/grammars that reads this one. */
export function grammarOf(path: string, language: ProgramLanguage, text: string): string {
  const { parsers, parserFor } = DEFINITIONS[language];
  return parserFor?.(path, text) ?? Object.keys(parsers)[0] ?? language;
}

/** Undefined for a template, whose grammar follows from its code. */
export function grammarFor(path: string, text: string): string | undefined {
  const language = languageOf(path, text);
  return hasProgramModel(language) ? grammarOf(path, language, text) : undefined;
}

/** Starts the parsing runtime, once. */
export function startParsing(): Promise<void> {
  return (runtime ??= Parser.init({
    instantiateWasm(imports: object, receive: (instance: object, module: object) => void) {
      const { instance, module } = instantiate('runtime', imports, { optimise: true });
      receive(instance, module);
    },
  }));
}

async function load(name: string, language: ProgramLanguage): Promise<void> {
  const [bytes] = await Promise.all([readFile(assetPath(`grammars/${name}.wasm`)), startParsing()]);
  const grammar = await Grammar.load(bytes);
  loaded.set(name, {
    parser: new Parser().setLanguage(grammar),
    entryOf: typeTable(grammar, DEFINITIONS[language].grammar),
  });
}

function grammarOfPart({ parser, language }: Embedding): string {
  return parser ?? grammarOf('', language, '');
}

/** Must finish before `parse` is given this path and text. */
export async function loadParser(path: string, text = ''): Promise<void> {
  const language = languageOf(path, text);
  const needed = new Map(embeddingsOf(path, text).map((part) => [grammarOfPart(part), part.language]));
  if (hasProgramModel(language)) needed.set(grammarOf(path, language, text), language);
  for (const [name, each] of needed) if (!loading.has(name)) loading.set(name, load(name, each));
  await Promise.all([...needed.keys()].map((name) => loading.get(name)));
}

/**
 * For a component, its script. Undefined for a page, whose code is in its regions, and for a language with no program
 * model. Throws a ReviewError past the limit on time.
 */
export function parse(path: string, text: string): Program | undefined {
  const main = embeddingsOf(path, text).find(({ isMain }) => isMain);
  if (main) return parseEmbedded(path, text, main);
  const language = languageOf(path, text);
  if (!hasProgramModel(language)) return undefined;
  const grammar = grammarOf(path, language, text);
  const known = recent.find((entry) => entry.path === path && entry.program.text === text);
  const entry = known ?? { path, program: programOf(parseWith(grammar, language, { path, text, code: text })) };
  recent = [entry, ...recent.filter((other) => other !== entry)].slice(0, REMEMBERED);
  return entry.program;
}

const parsedParts = memo<Embedding, { program?: Program }>(() => ({}));

/** One of `embeddingsOf(path, text)`. */
export function parseEmbedded(path: string, text: string, part: Embedding): Program {
  const parsed = parsedParts(part);
  if (parsed.program) return parsed.program;
  const lowered = parseWith(grammarOfPart(part), part.language, { path, text, code: part.code });
  if (makesHtml(path)) markOutputs(lowered.root, part.outputs, part.language === 'ruby');
  return (parsed.program = programOf({ ...lowered, embedded: true }));
}

/** Errors, and brackets that the parser had to supply, in order. Any other missing token costs nothing. */
function errorsOf({ rootNode }: Tree): Range[] {
  const errors: Range[] = [];
  const pending = rootNode.hasError ? [rootNode] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError || (node.isMissing && /^[)\]}]$/.test(node.type)))
      errors.push({ start: node.startIndex, end: node.endIndex });
    else for (const child of node.children) if (child.hasError) pending.push(child);
  }
  return errors.sort((a, b) => a.start - b.start);
}

/** Blanks the rest of each very long list of numbers, such as an embedded image. Its nodes would fill the memory. */
function numberTables(code: string): Edit[] {
  const runs = code.length > KEPT_OF_TABLE ? [...code.matchAll(/[\s,.\da-fxul+-]{200}[\s,.\da-fxul+-]*/gi)] : [];
  return runs.flatMap(({ 0: run, index }) => {
    const [first, last] = [run.indexOf(',', KEPT_OF_TABLE), run.lastIndexOf(',')];
    return first < 0 ? [] : [{ start: index + first, text: blank(run.slice(first, last)) }];
  });
}

interface Input {
  path: string;
  text: string;
  /** What stands for the text, at the same offsets. */
  code: string;
}

function parseWith(grammar: string, language: ProgramLanguage, { path, text, code }: Input): Lowered {
  const { slowComments, lexicon } = DEFINITIONS[language];
  const runs = slowComments ? editsAt(code, slowComments) : [];
  const outline = lexicon && runs.length > 0 ? outlineOf(code, lexicon) : '';
  const skipped = runs.filter((run) => outline.startsWith(run.text, run.start));
  const lowered = parseCode(grammar, language, {
    path,
    text,
    code: applyEdits(code, [...skipped, ...numberTables(code)]),
  });
  if (skipped.length === 0) return lowered;
  const lineAt = lineFinder(text);
  const comments = skipped.map(({ start, text: { length } }) => ({
    start,
    end: start + length,
    line: lineAt(start),
    endLine: lineAt(start + length - 1),
  }));
  return { ...lowered, comments: [...lowered.comments, ...comments].sort((a, b) => a.start - b.start) };
}

function parseCode(grammar: string, language: ProgramLanguage, { path, text, code }: Input): Lowered {
  const { parser, entryOf } = loaded.get(grammar) ?? {};
  if (!parser || !entryOf) throw new Error(`The ${grammar} parser has not been loaded`);
  const trees = new Trees(parser, `${grammar} ${path}`, DEFINITIONS[language].hidden);

  let errors: Range[] | undefined;
  const whole =
    !DEFINITIONS[language].misread?.test(code) &&
    trees.ofFile(code, (tree) => {
      errors = errorsOf(tree);
      const isFinal = errors.length === 0 || !DEFINITIONS[language].lexicon?.statements;
      return isFinal && lower(tree, entryOf, language, text, { code, unread: [] });
    });
  if (whole) return whole;
  const recovery = recover(code, DEFINITIONS[language], {
    file: (trial) => (trial === code && errors) || trees.ofFile(trial, errorsOf),
    piece: (trial) => trees.ofPiece(trial, errorsOf),
  });
  return trees.ofFile(recovery.code, (tree) => lower(tree, entryOf, language, text, recovery));
}
