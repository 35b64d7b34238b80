import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { extname, join } from 'node:path';
import { countWhile } from '../core/order.ts';
import { NOT_A_FILE } from './content.ts';
import { type Place, type Repository, gitIfAny, gitSync } from './git.ts';
import { cleanText, decodeText } from './text.ts';
import type { TreeAddress } from './types.ts';

/** A file that the change leaves alone is not read past this size. */
export const MOST_FILE_BYTES = 512 * 1024;

const LISTING_BYTES = 128 << 20;
const BATCH_BYTES = 16 << 20;
/** A process costs as much as some hundred small files, so a file is read together with its neighbours. */
const NEIGHBOURS = { first: 32, most: 256 };

const TREE_ENTRY = /(?:^|(?<=\0))(\d+) \w+ (\w+)\t([^\0]+)/g;
const INDEX_ENTRY = /(?:^|(?<=\0))(\d+) (\w+) 0\t([^\0]+)/g;

interface Listing {
  /** Each regular file's blob id, by path. Links and submodules are left out. */
  ids: Map<string, string>;
  /** Sorted. */
  paths: string[];
  /** The paths of links and submodules. */
  links: string[];
  complete: boolean;
}

/** The files at an address, read synchronously and in batches. Nothing outside it can be reached. */
export class TreeStore {
  private listed: Listing | undefined;
  private readonly texts = new Map<string, string | undefined>();
  private neighbours = NEIGHBOURS.first;

  /** `missing` has the ids that a partial clone lacks: git would fetch each one that it is asked for. */
  constructor(
    private readonly address: TreeAddress,
    private readonly missing: ReadonlySet<string>,
  ) {}

  get listing(): Listing {
    if (this.listed) return this.listed;
    const entries = list(this.address);
    const [ids, links] = [new Map<string, string>(), [] as string[]];
    for (const { mode, id, path } of entries ?? []) {
      if (NOT_A_FILE[mode]) links.push(path);
      else ids.set(path, id);
    }
    return (this.listed = { ids, links, paths: [...ids.keys()].sort(), complete: entries !== undefined });
  }

  /** Undefined for a file that is absent, missing from the clone or too large. */
  read(path: string): string | undefined {
    if (!this.texts.has(path) && this.listing.ids.has(path)) this.load([path, ...this.near(path)]);
    return this.texts.get(path);
  }

  load(paths: readonly string[]): void {
    const { address, listing } = this;
    const wanted = [...new Set(paths)].filter((path) => listing.ids.has(path) && !this.texts.has(path));
    if (wanted.length === 0 || address.kind === 'unknown') return;
    const texts =
      address.kind === 'texts'
        ? wanted.map((path) => cleanText(address.texts[path] ?? ''))
        : address.kind === 'work-tree'
          ? readFromDisk(address.root, wanted)
          : this.readFromGit(address, wanted);
    for (const [index, path] of wanted.entries()) this.texts.set(path, texts[index]);
  }

  private near(path: string): string[] {
    if (this.address.kind !== 'commit' && this.address.kind !== 'index') return [];
    const { paths } = this.listing;
    const [at, reach] = [countWhile(paths, (each) => each < path), this.neighbours / 2];
    this.neighbours = Math.min(NEIGHBOURS.most, 2 * this.neighbours);
    return paths.slice(Math.max(0, at - reach), at + reach).filter((each) => extname(each) === extname(path));
  }

  private readFromGit(place: Place, paths: string[]): (string | undefined)[] {
    const ids = paths.map((path) => this.listing.ids.get(path) ?? '');
    const texts = new Map<string, string>();
    let waiting = [...new Set(ids)].filter((id) => !this.missing.has(id));
    while (waiting.length > 0) {
      const output = gitSync(place, ['cat-file', '--batch', '--buffer'], `${waiting.join('\n')}\n`, BATCH_BYTES);
      const count = output ? takeBlobs(output, texts) : 0;
      if (count === 0) break;
      waiting = waiting.slice(count);
    }
    return ids.map((id) => texts.get(id));
  }
}

/** Keeps the blobs in git's output, which may be cut short. Gives how many need not be asked for again. */
function takeBlobs(output: Buffer, texts: Map<string, string>): number {
  let count = 0;
  for (let at = 0, end; (end = output.indexOf('\n', at)) >= 0; count++) {
    const [id = '', , digits] = output.toString('latin1', at, end).split(' ');
    at = end + 1;
    if (digits === undefined) continue;
    const size = Number(digits);
    if (size <= MOST_FILE_BYTES) {
      if (at + size > output.length) break;
      texts.set(id, decodeText(output.subarray(at, at + size)));
    }
    at += size + 1;
  }
  return count;
}

function readFromDisk(root: string, paths: string[]): (string | undefined)[] {
  return paths.map((path) => {
    try {
      const file = join(root, path);
      const stats = lstatSync(file);
      // A folder on the way may have become a link.
      const isInside = realpathSync.native(file) === join(realpathSync.native(root), path);
      return isInside && stats.isFile() && stats.size <= MOST_FILE_BYTES ? decodeText(readFileSync(file)) : undefined;
    } catch {
      return undefined;
    }
  });
}

/** Undefined where the files cannot be listed. */
function list(address: TreeAddress): { mode: string; id: string; path: string }[] | undefined {
  if (address.kind === 'unknown') return undefined;
  if (address.kind === 'texts') return Object.keys(address.texts).map((path) => ({ mode: '', id: '', path }));
  if (address.kind === 'work-tree') return address.paths?.map((path) => ({ mode: '', id: '', path }));
  const run = (...args: string[]): string | undefined => {
    const output = gitSync(address, args, '', LISTING_BYTES);
    return output && output.length < LISTING_BYTES ? output.toString() : undefined;
  };
  const [text, entry] =
    address.kind === 'commit'
      ? [run('ls-tree', '-r', '-z', '--full-tree', address.commit), TREE_ENTRY]
      : [run('ls-files', '-z', '--stage'), INDEX_ENTRY];
  return text === undefined
    ? undefined
    : Array.from(text.matchAll(entry), ([, mode = '', id = '', path = '']) => ({ mode, id, path }));
}

/** The files on the disk that git tracks, or would. */
export async function workTreeOf(repository: Repository): Promise<TreeAddress> {
  const list = async (...options: string[]): Promise<string[] | undefined> =>
    (await gitIfAny(repository, ['ls-files', '-z', ...options]))?.split('\0');
  const [deleted, listed] = await Promise.all([list('--deleted'), list('--cached', '--others', '--exclude-standard')]);
  const gone = new Set(deleted);
  return { kind: 'work-tree', root: repository.root, paths: listed?.filter((path) => path && !gone.has(path)) };
}
