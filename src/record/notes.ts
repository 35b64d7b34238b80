import { setTimeout as sleep } from 'node:timers/promises';
import * as v from 'valibot';
import { fetchCommits } from '../change/fetch.ts';
import { GitError, type Repository, git, gitIfAny } from '../change/git.ts';
import { describeObjects, readTexts } from '../change/objects.ts';
import { linesOf } from '../change/text.ts';
import { ReviewError, UsageError } from '../core/errors.ts';
import type { Report } from '../core/report.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { type CommentEntry, type NoteEntry, EntrySchema, type VerdictEntry, entryOf } from './entry.ts';

export const NOTES_REF = 'refs/notes/ocr';
const ATTEMPTS = 30;
const LOST_RACE = /not updating|cannot lock ref/i;

/** A note holds one entry a line, so that `git notes merge -s cat_sort_uniq` can join two people's. */
interface Note {
  commit: string;
  /** In the notes tree. */
  path: string;
  lines: string[];
}

function tipOf(repository: Repository): Promise<string | undefined> {
  return gitIfAny(repository, ['rev-parse', '--quiet', '--verify', NOTES_REF]);
}

async function notesAt(repository: Repository, tip: string | undefined, only?: Set<string>): Promise<Note[]> {
  const listing = tip ? await git(repository, ['ls-tree', '-r', tip]) : '';
  const files = [...listing.matchAll(/ blob (\w+)\t([0-9a-f/]{40,})$/gm)]
    .map(([, id = '', path = '']) => ({ id, path, commit: path.replaceAll('/', '') }))
    .filter(({ commit }) => only?.has(commit) ?? true);
  const texts = await readTexts(
    repository,
    files.map((file) => file.id),
  );
  return files.map(({ commit, path }, at) => ({ commit, path, lines: linesOf(texts[at] ?? '') }));
}

/** A line of another version, or of another tool, is no entry. It is left as it is. */
function entryIn(line: string): NoteEntry | undefined {
  try {
    return v.parse(EntrySchema, JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** The entries of every commit that has some, or of these commits. */
export async function readEntries(repository: Repository, commits?: string[]): Promise<Map<string, NoteEntry[]>> {
  const notes = await notesAt(repository, await tipOf(repository), commits && new Set(commits));
  return new Map(notes.map(({ commit, lines }) => [commit, lines.flatMap((line) => entryIn(line) ?? [])]));
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}\n`;
}

/**
 * Commits the edits, which are fast-import commands. `git notes add` overwrites whatever another process has added
 * meanwhile; fast-import moves the ref only from the tip that it built on, so the loser of a race tries again.
 */
async function update(repository: Repository, message: string, edit: (tip?: string) => Promise<string>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const tip = await tipOf(repository);
    const edits = await edit(tip);
    if (!edits) return;
    const start = `commit ${NOTES_REF}\ncommitter ocr <> now\n${data(message)}${tip ? `from ${tip}\n` : ''}`;
    try {
      await git(repository, ['fast-import', '--quiet', '--done', '--date-format=now'], `${start}${edits}done\n`);
      return;
    } catch (error) {
      if (!(error instanceof GitError && LOST_RACE.test(error.stderr)) || attempt === ATTEMPTS) throw error;
      await sleep(Math.random() * 20 * attempt);
    }
  }
}

function addEntry(
  repository: Repository,
  commit: string,
  entry: NoteEntry,
  replaces: (old: NoteEntry) => boolean,
): Promise<void> {
  return update(repository, `Record a ${entry.type}`, async (tip) => {
    const [note] = await notesAt(repository, tip, new Set([commit]));
    const kept = (note?.lines ?? []).filter((line) => {
      const old = entryIn(line);
      return !(old && replaces(old));
    });
    return `N inline ${commit}\n${data(`${[...kept, JSON.stringify(entry)].join('\n')}\n`)}`;
  });
}

/** Keeps a review on its head commit, in place of an earlier one of the same range. */
export async function recordReview(repository: Repository, report: Report): Promise<void> {
  const { base, head } = report.range;
  if (!head) throw new UsageError('Only a review of commits can be recorded.', 'Use --base, --commit or --all.');
  if (report.shard) throw new UsageError('One shard cannot be recorded.', 'Join the shards with ocr merge first.');
  const [commit] = await fetchCommits(repository, [head]);
  await addEntry(repository, commit, entryOf(report, new Date()), (old) => old.type === 'review' && old.base === base);
}

async function headOf(repository: Repository): Promise<string> {
  const [commit] = await describeObjects(repository, ['HEAD^{commit}'], 'objectname');
  if (!commit) throw new ReviewError('There is no commit to keep the note on.', 'Make a first commit.');
  return commit;
}

export type Verdict = Pick<VerdictEntry, 'fingerprint' | 'rule_id' | 'verdict' | 'reason'>;

/** Keeps a person's verdict on a finding, for the statistics. It lifts no block. */
export async function recordVerdict(repository: Repository, given: Verdict): Promise<VerdictEntry> {
  const { fingerprint, rule_id, verdict, reason } = given;
  const commit = await headOf(repository);
  const entry: VerdictEntry = {
    schema_version: 1,
    type: 'verdict',
    time: new Date().toISOString(),
    fingerprint,
    rule_id,
    verdict,
    reason: reason && maskSecrets(reason),
  };
  await addEntry(repository, commit, entry, (old) => old.type === 'verdict' && old.fingerprint === fingerprint);
  return entry;
}

/** Keeps a person's review comment, whose secrets are already masked. */
export async function recordComment(
  repository: Repository,
  given: Omit<CommentEntry, 'schema_version' | 'type' | 'time'>,
): Promise<CommentEntry> {
  const entry: CommentEntry = { schema_version: 1, type: 'comment', time: new Date().toISOString(), ...given };
  await addEntry(repository, await headOf(repository), entry, (old) => old.type === 'comment' && old.id === entry.id);
  return entry;
}

/** Removes the notes whose every entry is older than `cutoff`, and says how many they were. */
export async function pruneNotes(repository: Repository, cutoff: Date): Promise<number> {
  const isOld = (line: string): boolean => Date.parse(entryIn(line)?.time ?? '') < cutoff.getTime();
  let old: Note[] = [];
  await update(repository, 'Prune old notes', async (tip) => {
    old = (await notesAt(repository, tip)).filter((note) => note.lines.every(isOld));
    return old.map((note) => `D ${note.path}\n`).join('');
  });
  return old.length;
}
