import { groupBy } from '../core/groups.ts';
import { compareText, countWhile } from '../core/order.ts';
import { MOST_FILE_BYTES, type TreeStore } from './tree-store.ts';
import type { ChangedFile } from './types.ts';

/** The empty string for a file at the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A folder and those around it, out to the root. */
export function foldersAround(folder: string): string[] {
  const folders = [folder];
  while (folder) folders.push((folder = folderOf(folder)));
  return folders;
}

/** Those that share the most folders with `path` come first. */
export function nearestFirst(paths: readonly string[], path: string): string[] {
  const folders = foldersAround(folderOf(path));
  const distance = (other: string): number => {
    const steps = folders.findIndex((folder) => !folder || other.startsWith(`${folder}/`));
    return other === path ? -1 : 2 * steps + (folderOf(other) === folders[steps] ? 0 : 1);
  };
  return [...groupBy(paths.toSorted(compareText), distance)].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}

/** Every file on one side of a change: the changed files, in front of a store that has the rest. */
export class Tree {
  /** Null for a path that this side lacks, and undefined for a file whose whole text is not known. */
  private readonly changed = new Map<string, string | null | undefined>();
  private sorted: readonly string[] | undefined;
  private byName: Map<string, string[]> | undefined;
  private byFolder: Map<string, string[]> | undefined;

  constructor(
    private readonly store: TreeStore,
    files: readonly ChangedFile[],
    side: 'base' | 'head',
  ) {
    for (const { path, oldPath, status } of files) {
      const absent =
        side === 'head' ? (status === 'deleted' || status === 'renamed') && oldPath : path !== oldPath && path;
      if (absent) this.changed.set(absent, null);
    }
    for (const { path, oldPath, status, before, after, partial, unread } of files) {
      const [present, text] = side === 'head' ? [status !== 'deleted' && path, after] : [oldPath, before];
      if (present && !unread) this.changed.set(present, partial ? undefined : (text ?? undefined));
    }
  }

  /** Whether `paths` has every file of the repository. */
  get complete(): boolean {
    return this.store.listing.complete;
  }

  /** Sorted. */
  get paths(): readonly string[] {
    if (this.sorted) return this.sorted;
    const { paths, ids } = this.store.listing;
    const added = [...this.changed.keys()].filter((path) => !ids.has(path) && this.has(path));
    const absent = new Set([...this.changed].flatMap(([path, text]) => (text === null && ids.has(path) ? path : [])));
    const kept = absent.size > 0 ? paths.filter((path) => !absent.has(path)) : paths;
    return (this.sorted = added.length > 0 ? [...kept, ...added].sort() : kept);
  }

  /** Links and submodules, which may lead to files that `paths` lacks. */
  get links(): readonly string[] {
    return this.store.listing.links;
  }

  has(path: string): boolean {
    return this.changed.has(path) ? this.changed.get(path) !== null : this.store.listing.ids.has(path);
  }

  /** Undefined for a file that is absent, missing from the clone or too large. */
  read(path: string): string | undefined {
    const text = this.changed.has(path) ? this.changed.get(path) : this.store.read(path);
    return text === null || (text && isTooLarge(text)) ? undefined : text;
  }

  /** Reads these files in one batch, ahead of `read`. */
  load(paths: readonly string[]): void {
    this.store.load(paths.filter((path) => !this.changed.has(path)));
  }

  /** The files in a folder, at any depth. */
  under(folder: string): readonly string[] {
    const { paths } = this;
    if (!folder) return paths;
    // `0` is the character after `/`.
    const [start, end] = [`${folder}/`, `${folder}0`].map((edge) => countWhile(paths, (path) => path < edge));
    return paths.slice(start, end);
  }

  filesIn(folder: string): readonly string[] {
    return (this.byFolder ??= groupBy(this.paths, folderOf)).get(folder) ?? [];
  }

  /** The files with this base name, in any folder. */
  named(name: string): readonly string[] {
    return (this.byName ??= groupBy(this.paths, baseNameOf)).get(name) ?? [];
  }
}

/** In bytes, as the store counts, so that it does not matter which of the two has a file. */
function isTooLarge(text: string): boolean {
  return text.length > MOST_FILE_BYTES / 3 && Buffer.byteLength(text) > MOST_FILE_BYTES;
}
