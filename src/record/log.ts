import * as v from 'valibot';
import { GitError, type Repository, git } from '../change/git.ts';
import { UsageError } from '../core/errors.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { ReviewEntrySchema } from './entry.ts';
import { readEntries } from './notes.ts';

const CommitSchema = v.object({
  id: v.string(),
  parents: v.array(v.string()),
  author: v.string(),
  date: v.string(),
  subject: v.string(),
  body: v.string(),
  /** As the message writes them: `#12`, `owner/name#12`, `ABC-12` or an address. */
  issues: v.array(v.object({ id: v.string(), closes: v.boolean() })),
  reviews: v.array(ReviewEntrySchema),
});
export type Commit = v.InferOutput<typeof CommitSchema>;

export const LogSchema = v.object({ schema_version: v.literal(1), commits: v.array(CommitSchema) });
export type Log = v.InferOutput<typeof LogSchema>;

const ISSUE =
  /(?<![\w&/-])(?:[\w.-]{1,100}\/[\w.-]{1,100})?#\d+\b|\bhttps:\/\/[\w./-]{1,200}\/(?:issues|pull)\/\d+|(?<![\w-])[A-Z]{2,10}-\d+(?![\w-])/g;
const NOT_A_TRACKER = /^(UTF|UCS|SHA|MD|AES|RSA|ISO|RFC|CWE|PEP|ECMA|ES|HTTP|TLS|GPL|LGPL|BSD|IEEE)-/;
const CLOSING = /\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? +$/i;

function issuesIn(message: string): Commit['issues'] {
  const issues = new Map<string, boolean>();
  for (const { 0: id, index } of message.matchAll(ISSUE)) {
    const closes = CLOSING.test(message.slice(Math.max(0, index - 16), index));
    if (!NOT_A_TRACKER.test(id)) issues.set(id, closes || (issues.get(id) ?? false));
  }
  return [...issues].map(([id, closes]) => ({ id, closes }));
}

/** The commits of a revision or a range such as `main..HEAD`, newest first. */
export async function describeCommits(
  repository: Repository,
  range: string,
  options: string[],
): Promise<Omit<Commit, 'reviews'>[]> {
  const format = ['--format=%x00%P%x00%an%x00%aI%x00%s%x00%b%x00', '--encoding=UTF-8'];
  const output = await git(repository, ['rev-list', ...format, ...options, '--end-of-options', range, '--']).catch(
    (error) => {
      if (!(error instanceof GitError)) throw error;
      throw new UsageError(
        `${JSON.stringify(range)} names no commits: ${error.stderr.trim()}`,
        'Give a range such as main..HEAD.',
      );
    },
  );
  return [...output.matchAll(/commit (\w+)\n\0((?:[^\0]*\0){5})/g)].map(([, id = '', fields = '']) => {
    const [parents = '', author = '', date = '', subject = '', body = ''] = fields.split('\0').map(maskSecrets);
    const issues = issuesIn(`${subject}\n${body}`);
    return { id, parents: parents.split(' ').filter(Boolean), author, date, subject, body: body.trimEnd(), issues };
  });
}

export async function readLog(repository: Repository, range: string, most: number): Promise<Log> {
  const commits = await describeCommits(repository, range, [`--max-count=${most}`]);
  const entries = await readEntries(
    repository,
    commits.map((commit) => commit.id),
  );
  const reviewsOf = (id: string): Commit['reviews'] =>
    (entries.get(id) ?? []).filter((entry) => entry.type === 'review');
  return { schema_version: 1, commits: commits.map((commit) => ({ ...commit, reviews: reviewsOf(commit.id) })) };
}
