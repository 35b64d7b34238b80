import { extname } from 'node:path';
import { LRUCache } from 'lru-cache';
import { Tree } from '../change/tree.ts';
import { TreeStore } from '../change/tree-store.ts';
import { memo } from '../core/memo.ts';
import { MODULE_SYSTEMS } from '../languages/modules.ts';
import type { ModuleSystem } from '../languages/modules/system.ts';
import { hasProgramModel, languageOf, languagesOf } from '../languages/names.ts';
import { grammarFor, loadParser } from '../syntax/parse.ts';
import { type Source, sourceOf } from '../syntax/source.ts';
import { cached } from './cache.ts';
import { parseFirst, pathsWith } from './search.ts';
import type { Found, Module, Project } from './types.ts';

/** The weight of the parsed files that are kept. A syntax tree takes about fifty times the memory of its text. */
export const KEPT_WEIGHT = 3_000_000;

/** Its characters, and an allowance for the tables that even the smallest file has. */
const weightOf = (text: string): number => text.length + 1000;

/** A file's facts depend on its text alone, so both sides of a change, and an editor's next keystroke, share them. */
const recent = new LRUCache<string, Source[]>({
  maxSize: KEPT_WEIGHT,
  sizeCalculation: (versions) => versions.reduce((size, { text }) => size + weightOf(text), 0),
});

/** Two versions of a path are kept: the base's and the latest. */
function sharedSource(path: string, text: string): Source {
  const versions = recent.get(path) ?? [];
  const shared = versions.find((each) => each.text === text) ?? sourceOf(path, text);
  recent.set(path, [shared, ...versions.filter((each) => each !== shared)].slice(0, 2));
  return shared;
}

const homes = new WeakMap<Source, Side>();

export function systemOf(path: string, text = ''): ModuleSystem | undefined {
  const language = languageOf(path, text);
  if (hasProgramModel(language)) return MODULE_SYSTEMS[language];
  return Object.values(MODULE_SYSTEMS).find(({ files }) => files.test(path));
}

/** A file name for each grammar that a language's files in this tree are read with. */
const samplesOf = memo((tree: Tree) =>
  cached((system: ModuleSystem) => {
    const present = tree.paths.filter((path) => system.files.test(path)).map((path) => extname(path));
    const samples = [...new Set([...present, ...(system.borrowedGrammars?.(tree) ?? [])])].map((end) => `sample${end}`);
    return new Map(samples.map((sample) => [grammarFor(sample, ''), sample]));
  }),
);

/** The module of a source that a project opened. Any other source is a project of one file. */
export const moduleOf = memo((source: Source): Module | undefined => {
  const { path, text, program } = source;
  if (!program || !hasProgramModel(program.language)) return undefined;
  // A component's script is the module that others import.
  if (source.document?.program === program) return moduleOf(source.document);
  const project = homes.get(source.document ?? source) ?? sideOfOne(path, text, source);
  return { project, path, source, program, system: MODULE_SYSTEMS[program.language] };
});

function sideOfOne(path: string, text: string, source: Source): Side {
  const store = new TreeStore({ kind: 'texts', texts: { [path]: text } }, new Set());
  return new Side(new Tree(store, [], 'head'), undefined, source);
}

/** Another text for a file, such as its fixed one. It sees the same project, which goes on seeing the original. */
export function variantOf(original: Source, text: string): Source {
  const variant = sourceOf(original.path, text, !original.program);
  const home = homes.get(original.document ?? original);
  if (home) homes.set(variant, home);
  return variant;
}

export class Side implements Project {
  private readonly sources = new Map<string, Source>();
  /** Of the files that it has opened. */
  weight = 0;

  constructor(
    readonly tree: Tree,
    readonly change?: Project['change'],
    only?: Source,
  ) {
    if (only) this.sources.set(only.path, only);
  }

  async prepare(path: string, text = ''): Promise<void> {
    const systems = languagesOf(path, text).flatMap((language) =>
      hasProgramModel(language) ? MODULE_SYSTEMS[language] : [],
    );
    const samples = [...systems, systemOf(path, text) ?? []]
      .flat()
      .flatMap((system) => [...samplesOf(this.tree)(system).values()]);
    await Promise.all(samples.map((sample) => loadParser(sample)));
  }

  /** A file's source, which `moduleOf` knows to be of this project. */
  open(path: string, text: string): Source {
    const known = this.sources.get(path);
    if (known) return known.text === text ? known : variantOf(known, text);
    // An object of its own, so that it leads to this side's module.
    const source: Source = Object.create(sharedSource(path, text));
    homes.set(source, this);
    this.sources.set(path, source);
    this.weight += weightOf(text);
    return source;
  }

  readonly module = cached((path: string) => this.findModule(path));

  private findModule(path: string): Module | undefined {
    const text = this.tree.read(path);
    const system = text === undefined ? undefined : systemOf(path, text);
    // A grammar that some other file happened to load must not decide whether this one is read.
    if (text === undefined || !system || !samplesOf(this.tree)(system).has(grammarFor(path, text))) return undefined;
    return this.moduleFrom(path, text);
  }

  /** Undefined for a text that cannot be parsed. */
  moduleFrom(path: string, text: string): Module | undefined {
    try {
      return moduleOf(this.open(path, text));
    } catch {
      return undefined;
    }
  }

  modulesWith(word: string, near: Module, most?: number): Found<Module> {
    return parseFirst(pathsWith(word, near), near, most);
  }
}
