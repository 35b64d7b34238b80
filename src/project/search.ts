import { roleOf } from '../change/role.ts';
import { type Tree, folderOf, foldersAround, nearestFirst } from '../change/tree.ts';
import { append } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { ModuleSystem } from '../languages/modules/system.ts';
import { cached } from './cache.ts';
import { MOST } from './limits.ts';
import type { Found, Module } from './types.ts';

const FILES_AT_ONCE = 2000;
/** An index of words costs as much to build as this many searches. */
const SEARCHES_BEFORE_INDEX = 100;

/** Finds a whole word. */
export function wordPattern(word: string, flags = ''): RegExp {
  return new RegExp(`(?<!\\w)${word.replace(/[^\w]/g, '\\$&')}(?!\\w)`, flags);
}

/** The texts of a set of files. They are read once, as git would have to for each search of its own. */
class Corpus {
  private readonly texts = new Map<string, string>();
  private searches = 0;
  private byWord: Map<string, string[]> | undefined;
  private readonly declared = new Map<string, Set<string>>();
  complete: boolean;

  constructor(
    tree: Tree,
    private readonly system: ModuleSystem,
    paths: string[],
    isWhole: boolean,
  ) {
    let size = 0;
    for (const [index, path] of paths.entries()) {
      if (index % FILES_AT_ONCE === 0) tree.load(paths.slice(index, index + FILES_AT_ONCE));
      const text = tree.read(path);
      if ((size += text?.length ?? 0) > MOST.searchedCharacters) break;
      if (text !== undefined) this.texts.set(path, text);
    }
    this.complete = isWhole && tree.complete && this.texts.size === paths.length;
  }

  readonly having = cached((word: string): readonly string[] => {
    const pattern = wordPattern(word);
    return this.candidatesFor(word).filter((path) => {
      const text = this.texts.get(path) ?? '';
      return text.includes(word) && pattern.test(text);
    });
  });

  readonly declaring = cached((name: string): readonly string[] => {
    return this.candidatesFor(name).filter((path) => {
      const text = this.texts.get(path) ?? '';
      if (!text.includes(name)) return false;
      if (!this.declared.has(path)) this.declared.set(path, new Set(this.system.declaredNames?.(text)));
      return this.declared.get(path)?.has(name);
    });
  });

  /** The files that may have a word. */
  private candidatesFor(word: string): string[] {
    const start = /\w+/.exec(word)?.[0];
    if (++this.searches > SEARCHES_BEFORE_INDEX) this.byWord ??= this.index();
    return this.byWord && start ? (this.byWord.get(start) ?? []) : [...this.texts.keys()];
  }

  private index(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const [path, text] of this.texts) for (const name of new Set(text.match(/\w+/g))) append(index, name, path);
    return index;
  }
}

const vendored = memo<Tree, (folder: string) => boolean>(() =>
  cached((folder: string) => roleOf(`${folder}/file`) === 'vendored'),
);

/** A copied library is outside the project, as an installed one is. */
export function isOwnCode(path: string, tree: Tree): boolean {
  return !vendored(tree)(folderOf(path)) && !/\.min\.\w+$/.test(path);
}

const corpora = memo((tree: Tree) =>
  cached((system: ModuleSystem) => {
    const own = (paths: readonly string[]): string[] =>
      paths.filter((path) => system.files.test(path) && isOwnCode(path, tree));
    const under = cached((folder: string) => own(tree.under(folder)));
    const widest = cached((folder: string) => {
      const paths = under(folder);
      return new Corpus(
        tree,
        system,
        paths.slice(0, MOST.searchedFiles),
        !folder && paths.length <= MOST.searchedFiles,
      );
    });
    return {
      around: cached((folder: string) =>
        widest(foldersAround(folder).findLast((each) => under(each).length <= MOST.searchedFiles) ?? folder),
      ),
      within: cached((folder: string) => new Corpus(tree, system, own(tree.filesIn(folder)), true)),
    };
  }),
);

/** With `folder`, only the files directly in it. */
function corpusOf({ project, system, path }: Module, folder: string | undefined): Corpus {
  const { around, within } = corpora(project.tree)(system);
  return folder === undefined ? around(folderOf(path)) : within(folder);
}

/** The files of a module's language that have a whole word, nearest first. */
export function pathsWith(word: string, near: Module, folder?: string): Found<string> {
  const corpus = corpusOf(near, folder);
  return { items: nearestFirst(corpus.having(word), near.path), complete: corpus.complete };
}

/** The files that may declare a name, nearest first. */
export function pathsDeclaring(name: string, near: Module, folder?: string): Found<string> {
  const corpus = corpusOf(near, folder);
  return { items: nearestFirst(corpus.declaring(name), near.path), complete: corpus.complete };
}

/** Parses the first of these files, as far as the limits allow. */
export function parseFirst({ items, complete }: Found<string>, near: Module, most = MOST.parsedFiles): Found<Module> {
  const { project } = near;
  let size = 0;
  const modules = items
    .slice(0, most)
    .filter((path) => path === near.path || (size += project.tree.read(path)?.length ?? 0) <= MOST.parsedCharacters)
    .flatMap((path) => (path === near.path ? near : project.module(path)) ?? [])
    // A template's main code may be in another language.
    .filter(({ system }) => system === near.system);
  return { items: modules, complete: complete && modules.length === items.length };
}
