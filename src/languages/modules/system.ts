import { posix } from 'node:path';
import { roleOf } from '../../change/role.ts';
import type { Tree } from '../../change/tree.ts';
import type { Node, Program } from '../program.ts';

/** What a file offers to those that import it. Each node is a declaration, an expression or a re-export. */
export interface Exports {
  named: Map<string, Node>;
  /** Other modules or objects, all of whose names it passes on. */
  spread: Node[];
  /** The value that stands for the whole file, as in `module.exports = f`. */
  whole?: Node;
  /** It may have names that cannot be read from its text. */
  open: boolean;
}

/** How a language's names cross files. A location is the path of a file or of a folder. */
export interface ModuleSystem {
  /** Matches the files that can use one another's names. */
  files: RegExp;
  /** Extensions that no file of the repository need have, but whose grammars its files may be read with. */
  borrowedGrammars?(tree: Tree): string[];
  /** The location of an import's module, given as written. Undefined for one outside the repository. */
  locate?(specifier: string, from: string, tree: Tree): string | undefined;
  /** An import's specifier, and the names that it takes from that module in turn. Default: its `module` and `op`. */
  partsOf?(node: Node): string[];
  /** An import is a path of names, the first of which is looked up like any other name. */
  importsByName?: boolean;
  /** The location of a module that lies within another, such as a Python package's. */
  submodule?(location: string, name: string, tree: Tree): string | undefined;
  /** The files that make up the module at a location. Default: that file. */
  filesOf?(location: string, tree: Tree): string[];
  /** The location whose names a file sees with no import, such as a Go package. */
  homeOf?(path: string): string;
  /** Whether a file's top-level names are globals, which it shares with others of its kind. */
  isScript?(text: string): boolean;
  /** Default: the file's top-level names. */
  exportsOf?(program: Program): Exports;
  /** The file that a call runs without binding a name, as PHP's `include` does. */
  loadedBy?(call: Node): string | undefined;
  /** The names that a text may declare for other files. It spares parsing, so it may give too many. */
  declaredNames?(text: string): string[];
  /** Present where a name is found by its namespace, whatever file it is in. */
  namespaces?: {
    /** The base names of the files in which a class of this name is usually found. */
    fileNames(name: string): string[];
    /** Whether a namespace sees the names of those around it. */
    nested: boolean;
    /** Where folders mirror namespaces, those of this one. A declaration is then looked for in no others. */
    foldersOf?(namespace: string, tree: Tree): string[];
    /** The namespaces that a file sees with no import of its own. */
    implicit?(from: string, tree: Tree): string[];
  };
  /** The file or folder outside of which a declaration cannot be named. */
  visibleIn?(declaration: Node, name: string, path: string): string | undefined;
  /**
   * Matches the text that leads up to a base class's name, which spares parsing its other users. Absent where a type has
   * an interface's methods without naming the interface.
   */
  beforeBase?: RegExp;
}

/** A path from the repository's root. Undefined if it leads outside. */
export function joinPath(...parts: string[]): string | undefined {
  const path = posix.join('.', ...parts).replace(/\/$/, '');
  return path === '.' ? '' : /^\.\.(\/|$)/.test(path) ? undefined : path;
}

export function inFolder(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** The manifests of the repository's own packages, without those of fixtures and vendored code. */
export function manifests(tree: Tree, name: string): [path: string, text: string][] {
  const paths = tree.named(name).filter((path) => !/^(vendored|test)$/.test(roleOf(path)));
  tree.load(paths);
  return paths.map((path) => [path, tree.read(path) ?? '']);
}

/** The first group that takes part in each match. */
export function namesMatching(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match.find((group, index) => index > 0 && group) ?? '');
}
