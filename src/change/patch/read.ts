import { ReviewError } from '../../core/errors.ts';
import { shortHash } from '../../core/hash.ts';
import { type FileName, type IsSource, NOT_A_FILE, admit, checkFileCount, unreadFile } from '../content.ts';
import type { Place } from '../git.ts';
import { hunksBetween, readHunks } from '../hunks.ts';
import { Allowance } from '../limits.ts';
import { type Blob, isPlainPath, readBlobs, textOfBlob } from '../objects.ts';
import type { Patch } from '../target.ts';
import { countLines, withLineFeeds } from '../text.ts';
import type { Change, ChangedFile, Hunk, TreeAddress } from '../types.ts';
import { PatchedText } from './patched-text.ts';
import { type Section, readSections } from './sections.ts';

/** What a series of patches does to one file. */
interface Series {
  first: Section;
  last: Section;
  sections: Section[];
}

/** The blobs that a repository may have of a patched file. */
interface Known {
  before: Blob | null;
  after: Blob | null;
  atHead: Blob | null;
}

/** The net change of a series of patches. A repository, where there is one, supplies the rest of each file. */
export async function readPatches(
  repository: Place | undefined,
  patches: Patch[],
  isSource: IsSource,
): Promise<Change> {
  const allSeries = seriesOf(patches.flatMap(readSections));
  checkFileCount(allSeries.length);
  const blobs = repository && readBlobs(repository, allSeries.flatMap(blobNames));
  const next = async (): Promise<Blob | null> => (await blobs?.next())?.value ?? null;
  const allowance = new Allowance();
  const files: ChangedFile[] = [];
  try {
    for (const series of allSeries) {
      const known = { before: await next(), after: await next(), atHead: await next() };
      files.push(fileOf(series, known, isSource, allowance));
    }
  } finally {
    await blobs?.return(undefined);
  }
  const tree: TreeAddress = repository
    ? { kind: 'commit', root: repository.root, commonDir: repository.commonDir, env: repository.env, commit: 'HEAD' }
    : { kind: 'unknown' };
  return { base: null, head: null, files, tree };
}

function seriesOf(sections: Section[]): Series[] {
  const allSeries: Series[] = [];
  const byPath = new Map<string, Series>();
  for (const section of sections) {
    const from = section.oldPath ?? section.path;
    const earlier = section.status === 'copied' ? undefined : byPath.get(from);
    const series = earlier ?? { first: section, last: section, sections: [] };
    if (earlier) byPath.delete(from);
    else allSeries.push(series);
    series.sections.push(section);
    series.last = section;
    byPath.set(section.path, series);
  }
  return allSeries.filter(({ first, last }) => first.status !== 'added' || last.status !== 'deleted');
}

function blobNames({ first, last }: Series): string[] {
  const byId = (id = ''): string => (/^[0-9a-f]{7,64}$/.test(id) ? `${id}^{blob}` : '');
  const atHead = first.oldPath && isPlainPath(first.oldPath) ? `HEAD:${first.oldPath}` : '';
  return [byId(first.oldId), byId(last.newId), atHead];
}

function nameOf({ first, last }: Series): FileName {
  const { oldPath } = first;
  if (last.status === 'deleted') return { path: oldPath ?? last.path, oldPath, status: 'deleted' };
  if (first.status === 'added' || first.status === 'copied') return { path: last.path, oldPath, status: first.status };
  return { path: last.path, oldPath, status: oldPath === last.path ? 'modified' : 'renamed' };
}

function fileOf(series: Series, known: Known, isSource: IsSource, allowance: Allowance): ChangedFile {
  const { first, last, sections } = series;
  const name = nameOf(series);
  const source = isSource(name.path, /^@@ \S+ \+1\b.*\n[+ ](.{0,200})/.exec(last.body)?.[1] ?? '');
  const unread = (reason: string, blocking = source): ChangedFile =>
    unreadFile(name, { reason, blocking, contentId: shortHash(sections.map((each) => each.newId + each.body).join()) });
  const whole = (before: string, after: string, hunks?: Hunk[], partial = false): ChangedFile => ({
    ...name,
    hunks: hunks ?? hunksBetween(before, after),
    before: name.status === 'added' ? null : before,
    after: name.status === 'deleted' ? null : after,
    partial,
  });

  const notAFile = NOT_A_FILE[last.mode ?? ''];
  if (notAFile) return unread(notAFile, false);
  if (sections.some((section) => section.binary)) {
    // Git prints no lines for a program with a NUL byte either, but its blobs may be at hand.
    const after = known.after && admit(name.path, known.after, isSource, allowance);
    const before = known.before ? admit(name.path, known.before, isSource, allowance) : '';
    return typeof before === 'string' && typeof after === 'string' ? whole(before, after) : unread('binary');
  }

  const steps: Hunk[][] = [];
  for (const { body } of sections) {
    const refusal = allowance.refuses({ bytes: body.length, lines: countLines(body) }, source);
    if (refusal) return unread(refusal);
    steps.push(readHunks(body));
  }
  const reach = steps.flat().reduce((most, hunk) => Math.max(most, hunk.oldStart + hunk.oldLines), 0);
  const growth = steps.flat().reduce((sum, hunk) => sum + Math.max(0, hunk.newLines - hunk.oldLines), 0);
  const texts = first.status === 'added' ? [''] : [textOfBlob(known.before), textOfBlob(known.atHead), undefined];
  for (const text of texts) {
    if (text === null) continue;
    const size = { bytes: text?.length ?? 0, lines: (text === undefined ? reach : countLines(text)) + growth };
    const refusal = allowance.refuses(size, source, steps.length);
    if (refusal && text) continue;
    if (refusal) return unread(refusal);
    const patched = new PatchedText(text);
    if (!steps.every((hunks) => patched.apply(hunks))) continue;
    const { before, after, partial } = patched;
    const [oldText, newText] = [withLineFeeds(before), withLineFeeds(after)];
    if (oldText !== before || newText !== after) return whole(oldText, newText, undefined, partial);
    // With a hunk cut out of a patch, the ones below it no longer count the head's lines.
    return whole(before, after, steps.length === 1 && isSelfContained(steps[0] ?? []) ? steps[0] : undefined, partial);
  }
  throw new ReviewError(
    `The hunks for ${name.path} overlap, or do not follow from one another.`,
    'Give the patches in the order in which they apply, or review them one at a time.',
  );
}

/** Whether each hunk starts in the head where the hunks above it have moved it to. */
function isSelfContained(hunks: Hunk[]): boolean {
  let shift = 0;
  return hunks.every(({ lines: [line], oldLines, newLines }) => {
    const fits = line && line.newLine - line.oldLine === shift;
    shift += newLines - oldLines;
    return fits;
  });
}
