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
  /** The location of a module that lies within another, such as a Python package's. */
  submodule?(location: string, name: string, tree: Tree): string | undefined;
  /** The files that make up the module at a location. Default: that file. */
  filesOf?(location: string, tree: Tree): string[];
  /** The location whose names a file sees with no import, such as a Go package. */
  homeOf?(path: string): string;
  /** Default: the file's top-level names. */
  exportsOf?(program: Program): Exports;
  /** The module that a call loads, as in `require('a')`. */
  loadedBy?(call: Node): string | undefined;
  /** The names that a text may declare for other files. It spares parsing, so it may give too many. */
  declaredNames?(text: string): string[];
  /** Present where a name is found by its namespace, whatever file it is in. */
  namespaces?: {
    /** The base names of the files in which a class of this name is usually found. */
    fileNames(name: string): string[];
    /** Whether a namespace sees the names of those around it. */
    nested: boolean;
    /** The namespaces that a file sees with no import of its own. */
    implicit?(from: string, tree: Tree): string[];
  };
  /** The file or folder outside of which a declaration cannot be named. */
  visibleIn?(declaration: Node, name: string, path: string): string | undefined;
  /** A type has an interface's methods without naming the interface. */
  structural?: boolean;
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
