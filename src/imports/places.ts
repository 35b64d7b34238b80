import { lstat, readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { unescape } from 'node:querystring';
import { readHead } from '../change/head.ts';
import { fileFromTexts } from '../change/hunks.ts';
import { LIMITS } from '../change/limits.ts';
import { decodeText } from '../change/text.ts';
import type { Change, ChangedFile } from '../change/types.ts';
import { ReviewError } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { LineMap } from '../change/lines.ts';

function pathOf(uri: string): string {
  return posix
    .normalize(unescape(uri.replace(/^file:(\/\/(localhost)?)?/i, '')).replaceAll('\\', '/'))
    .replace(/^\/(?=\w:)/, '');
}

/**
 * Finds the changed file that a tool's address names. The tool may have run in a container or in a subfolder, so an
 * address can have more leading folders than the path in the repository, or fewer.
 */
export function fileFinder(
  root: string,
  change: Change,
): (uri: string, sarifPath: string) => Promise<ChangedFile | undefined> {
  const byName = groupBy(change.files, ({ path }) => posix.basename(path));
  const exists = async (path: string): Promise<boolean> => (await readHead(change, path)) !== null;
  const top = pathOf(`${root}/`);
  const inRepository = (path: string): string => (path.startsWith(top) ? path.slice(top.length) : path);

  return async (uri, sarifPath) => {
    const given = pathOf(uri);
    const sameNamed = byName.get(posix.basename(given)) ?? [];
    const changed = (path: string): ChangedFile | undefined => sameNamed.find((file) => file.path === path);
    if (sameNamed.length === 0 || given.startsWith(top)) return changed(inRepository(given));

    if (/^(\/|\w:)/.test(given)) {
      const parts = given.split('/');
      for (const path of parts.slice(1).map((_, at) => parts.slice(at + 1).join('/'))) {
        if (changed(path) || (await exists(path))) return changed(path);
      }
      return undefined;
    }
    for (const path of [given, inRepository(posix.join(posix.dirname(pathOf(sarifPath)), given))]) {
      if (changed(path) || (await exists(path))) return changed(path);
    }
    const [first, second] = sameNamed.filter(({ path }) => path.endsWith(`/${given}`));
    if (!second) return first;
    throw new ReviewError(
      `${given} could be ${first?.path} or ${second.path}`,
      "Run the tool from the repository's root, or keep its SARIF file in the folder where it ran.",
    );
  };
}

/**
 * Turns a tool's line numbers into the head's. Tools read the work tree, which for a pull request is a merge with the
 * target branch. A work tree that lacks the change cannot be what the tool read.
 */
export async function headLineFinder(root: string, file: ChangedFile): Promise<(line: number) => number | undefined> {
  const path = join(root, file.path);
  const entry = await lstat(path).catch(() => undefined);
  const text = entry?.isFile() && entry.size <= LIMITS.fileBytes ? decodeText(await readFile(path)) : file.after;
  if (file.partial || text === file.after) return (line) => line;
  const toWorkTree = new LineMap(fileFromTexts(file.path, file.after, text));
  const added = [...new LineMap(file).added.keys()];
  const lacksChange = added.filter((line) => toWorkTree.removed.has(line)).length * 2 > added.length;
  return lacksChange ? (line) => line : (line) => toWorkTree.baseLineOf(line);
}
