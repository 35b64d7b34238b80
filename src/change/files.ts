import { ReviewError } from '../core/errors.ts';
import { type IsSource, NOT_A_FILE, type Unread, admit, checkFileCount, unreadFile } from './content.ts';
import { type Repository, gitBytes } from './git.ts';
import { hunksBetween, readHunks } from './hunks.ts';
import { Allowance, LIMITS, inMebibytes } from './limits.ts';
import { readBlobs } from './objects.ts';
import { type Entry, type Range, diffCommand } from './range.ts';
import { cleanText, differsFromGit } from './text.ts';
import type { ChangedFile } from './types.ts';

/** As many paths as are sure to fit on a command line. */
const MOST_EXCLUDED = 100;

/** Reads the entries' texts and hunks, with two git processes however many there are. */
export async function readFiles(
  repository: Repository,
  range: Range,
  entries: Entry[],
  isSource: IsSource,
): Promise<ChangedFile[]> {
  checkFileCount(entries.length);
  const { contents, recoded } = await readContents(repository, entries, isSource);
  const sidesOf = (entry: Entry): [Content, Content] => {
    const reason = NOT_A_FILE[entry.mode];
    return contents.get(entry) ?? [null, reason ? { reason, blocking: false } : null];
  };
  const edited = entries.filter(({ oldId, newId }) => oldId && newId && oldId !== newId);
  const unread = edited.filter((entry) => sidesOf(entry).some(isUnread));
  const sections = edited.length > unread.length ? await readSections(repository, range, unread) : undefined;

  return entries.map((entry) => {
    const { path, oldPath, status, oldId, newId } = entry;
    const [oldSide, after] = sidesOf(entry);
    const contentId = `${oldId}..${newId}`;
    if (isUnread(after)) return unreadFile(entry, { ...after, contentId });
    if (isUnread(oldSide) && after === null) return unreadFile(entry, oldSide);
    // Text that takes the place of something unreadable is all new.
    const before = isUnread(oldSide) ? '' : oldSide;
    const section = before && before !== after && !recoded.has(entry) ? sections?.get(contentId) : undefined;
    const hunks = section ? readHunks(section) : hunksBetween(before ?? '', after ?? '');
    return {
      path,
      oldPath,
      status,
      hunks,
      before,
      after,
      partial: false,
      ...(recoded.has(entry) && { differsFromGit: true }),
    };
  });
}

type Content = string | Unread | null;

function isUnread(content: Content): content is Unread {
  return content !== null && typeof content !== 'string';
}

async function readContents(
  repository: Repository,
  entries: Entry[],
  isSource: IsSource,
): Promise<{ contents: Map<Entry, [Content, Content]>; recoded: Set<Entry> }> {
  // Source goes first, so that data cannot use up the limits.
  const urgency = (entry: Entry): number => (entry.status === 'deleted' ? 2 : isSource(entry.path, '') ? 0 : 1);
  const files = entries.filter((entry) => !NOT_A_FILE[entry.mode]);
  const queue = [0, 1, 2].flatMap((level) => files.filter((entry) => urgency(entry) === level));
  const blobs = readBlobs(
    repository,
    queue.flatMap(({ oldId, newId }) => [oldId, newId].filter((id) => id !== null)),
  );
  const allowance = new Allowance();
  const contents = new Map<Entry, [Content, Content]>();
  const recoded = new Set<Entry>();
  for (const entry of queue) {
    const next = async (id: string | null): Promise<Content> => {
      if (!id) return null;
      const blob = (await blobs.next()).value ?? null;
      if (blob && differsFromGit(blob.bytes)) recoded.add(entry);
      return admit(entry.path, blob, isSource, allowance);
    };
    contents.set(entry, [await next(entry.oldId), await next(entry.newId)]);
  }
  await blobs.next();
  return { contents, recoded };
}

/**
 * Git's own hunks, which are the ones that a pull request shows, by the pair of blob ids that they lead between.
 * Whatever git leaves out, the caller compares itself, so no attribute or setting can hide a line.
 */
async function readSections(repository: Repository, range: Range, unread: Entry[]): Promise<Map<string, string>> {
  const excluded = unread.slice(0, MOST_EXCLUDED).flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const options = ['-p', '-U3', '--full-index', '--diff-filter=MR', '--diff-algorithm=myers', '--indent-heuristic'];
  if (unread.length <= MOST_EXCLUDED) options.push('--text');
  const command = await diffCommand(repository, range, options);
  const pathspecs = [...new Set(excluded)].map((path) => `:(top,exclude,literal)${path}`);
  const patch = await gitBytes(repository, [...command, ...pathspecs], LIMITS.totalBytes);
  if (patch.length > LIMITS.totalBytes) {
    throw new ReviewError(`The diff is larger than ${inMebibytes(LIMITS.totalBytes)}.`, 'Split the change.');
  }
  const sections = new Map<string, string>();
  for (const section of cleanText(patch.toString()).split('\ndiff --git ')) {
    const start = section.indexOf('\n@@ ');
    const ids = /\nindex (\w+\.\.\w+)/.exec(section.slice(0, start))?.[1];
    if (start >= 0 && ids) sections.set(ids, section.slice(start + 1));
  }
  return sections;
}
