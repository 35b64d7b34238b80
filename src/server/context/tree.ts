import { setImmediate as yieldToRequests } from 'node:timers/promises';
import { NOT_A_FILE } from '../../change/content.ts';
import { type Repository, git } from '../../change/git.ts';
import { readBlobs, textOfBlob } from '../../change/objects.ts';
import { ReviewError } from '../../core/errors.ts';
import { roleOf } from '../../change/role.ts';
import { hasProgramModel, languageOf } from '../../languages/names.ts';
import { loadParser, parse } from '../../syntax/parse.ts';
import type { Program } from '../../languages/program.ts';
import { type Symbols, symbolsOf } from './symbols.ts';

const INDEXED = { fileBytes: 1 << 20, totalBytes: 64 << 20 };

interface File {
  path: string;
  id: string;
  size: number;
  /** Null for a file that could not be parsed. */
  symbols?: Symbols | null;
}

/** Undefined where there is no parser, or the text is past its limits. */
export async function programOf(path: string, text: string): Promise<Program | undefined> {
  await loadParser(path, text);
  try {
    return parse(path, text);
  } catch (error) {
    if (error instanceof ReviewError) return undefined;
    throw error;
  }
}

/** The regular files of one commit. */
export class Tree {
  private indexed?: { all: Symbols[]; whole: boolean };

  private constructor(
    private readonly repository: Repository,
    readonly files: Map<string, File>,
  ) {}

  /** What the other trees have parsed of the same files is not parsed again. */
  static async of(repository: Repository, commit: string, others: Tree[]): Promise<Tree> {
    const listing = await git(repository, ['ls-tree', '-r', '-l', '-z', commit]);
    const files = new Map<string, File>();
    for (const [, mode = '', id = '', size, path = ''] of listing.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/gy)) {
      const known = others.map((other) => other.files.get(path)).find((file) => file?.id === id);
      if (!NOT_A_FILE[mode]) files.set(path, known ?? { path, id, size: Number(size) });
    }
    return new Tree(repository, files);
  }

  /** The symbols of the project's own code, and whether that is all of it. */
  async index(): Promise<{ all: Symbols[]; whole: boolean }> {
    if (this.indexed) return this.indexed;
    const code = [...this.files.values()].filter(
      ({ path }) => hasProgramModel(languageOf(path)) && !['vendored', 'generated'].includes(roleOf(path)),
    );
    let bytes = 0;
    const chosen = code.filter(({ size }) => size <= INDEXED.fileBytes && (bytes += size) <= INDEXED.totalBytes);
    const unparsed = chosen.filter(({ symbols }) => symbols === undefined);
    let at = 0;
    for await (const blob of readBlobs(
      this.repository,
      unparsed.map(({ id }) => id),
    )) {
      const [file, text] = [unparsed[at++] as File, textOfBlob(blob)];
      const program = text === null ? undefined : await programOf(file.path, text);
      file.symbols = program ? symbolsOf(file.path, program) : null;
      await yieldToRequests();
      this.repository.signal?.throwIfAborted();
    }
    const all = chosen.flatMap(({ symbols }) => symbols ?? []);
    return (this.indexed = { all, whole: all.length === code.length });
  }
}
