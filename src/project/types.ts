import type { Node, Program } from '../languages/program.ts';
import type { ModuleSystem } from '../languages/modules/system.ts';
import type { Source } from '../syntax/source.ts';
import type { ChangedFile } from '../change/types.ts';
import type { Tree } from '../change/tree.ts';

/** The code on one side of a change. Files are read and parsed when they are first asked for. */
export interface Project {
  readonly tree: Tree;
  /** On the head's side only. */
  readonly change?: {
    base: Project;
    files: readonly ChangedFile[];
    file(path: string): ChangedFile | undefined;
    /** A changed file's version in the base, whatever its size. */
    before(file: ChangedFile): Module | undefined;
    /** The base has no file at all. */
    readonly isAudit: boolean;
    /** Every file of a commit was asked for. Unlike a first commit's, this code has probably been running for long. */
    readonly isSettled: boolean;
  };
  /** Loads the grammars of every file that can share names with this one. */
  prepare(path: string, text?: string): Promise<void>;
  /** Undefined for a file that cannot be read or parsed. */
  module(path: string): Module | undefined;
  /** The files of `near`'s language that have this whole word, nearest first. */
  modulesWith(word: string, near: Module, most?: number): Found<Module>;
}

/** One parsed file. Both sides share an unchanged file's program, so what depends on other files is kept by module. */
export interface Module {
  project: Project;
  path: string;
  source: Source;
  program: Program;
  system: ModuleSystem;
}

/** A node, and the file that it is in. */
export interface Site {
  module: Module;
  node: Node;
}

export interface Definition extends Site {
  name: string;
  /** A module's node is the root of its file. A variable's is what declares it. */
  kind: 'function' | 'class' | 'module' | 'variable';
}

export interface Uses extends Found<Site> {
  /** Others that have the same name, on an object whose type is not known. */
  unresolved: Site[];
  /** A limit kept some file or mention from being read. */
  cutShort: boolean;
  /** The files that were parsed to find them. */
  read: Module[];
}

export interface UseOptions {
  /** Tests and samples in other files count as if they were not there. In most repositories they hold most mentions. */
  skipsTests?: boolean;
}

export interface Found<Item> {
  items: Item[];
  /** There are no others. */
  complete: boolean;
}
