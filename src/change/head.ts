import { compareText } from '../core/order.ts';
import { GitError, type Place, gitBytes } from './git.ts';
import { isPlainPath, readTexts } from './objects.ts';
import { fetchBlobs, missingBlobs } from './partial.ts';
import { cleanText } from './text.ts';
import type { Change, TextMatch } from './types.ts';

// Single look-ups in any file of the head. The rules' many small reads go through `Tree`.

type Head = Pick<Change, 'files' | 'tree' | 'base' | 'head'>;

const SEARCH_BYTES = 1 << 20;
/** A partial clone that lacks more files than this is not searched. */
const MOST_FETCHED_FOR_SEARCH = 5000;

/** Where git has the files that the change leaves alone. A null commit stands for the index. */
function restOf({ tree, base }: Head): { place: Place; commit: string | null } | undefined {
  if (tree?.kind === 'commit') return { place: tree, commit: tree.commit };
  if (tree?.kind === 'index') return { place: tree, commit: null };
  return tree?.kind === 'work-tree' ? { place: tree, commit: base } : undefined;
}

/** Null for a file that is absent or too large. Nothing outside the repository can be reached. */
export async function readHead(change: Head, path: string): Promise<string | null> {
  const file = change.files.find((each) => each.path === path);
  // Git may still have a file that the change did not read, such as the target of a link.
  const isInGit = change.head !== null || change.tree?.kind === 'index';
  if (file && !(file.unread && isInGit)) return file.after;
  const rest = restOf(change);
  if (!rest || !isPlainPath(path)) return null;
  return (await readTexts(rest.place, [`${rest.commit ?? ':0'}:${path}`]))[0] ?? null;
}

/** The first lines that have this whole word, by path. */
export async function searchHead(change: Head, word: string, limit: number): Promise<TextMatch[]> {
  if (!/^[^\0\n]+$/.test(word)) return [];
  const rest = restOf(change);
  const changed = new Set(change.files.map(({ path }) => path));
  const others = rest ? (await grep(rest.place, rest.commit, word)).filter(({ path }) => !changed.has(path)) : [];
  const pattern = new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  const own = change.files.flatMap(({ path, after }) =>
    after?.includes(word)
      ? after.split('\n').flatMap((text, at) => (pattern.test(text) ? { path, line: at + 1, text } : []))
      : [],
  );
  return [...own, ...others].sort((a, b) => compareText(a.path, b.path)).slice(0, limit);
}

async function grep(place: Place, commit: string | null, word: string): Promise<TextMatch[]> {
  const missing = commit ? [...(await missingBlobs(place, commit)).values()] : [];
  if (missing.length > MOST_FETCHED_FOR_SEARCH) return [];
  await fetchBlobs(place, missing);
  const options = ['-z', '-n', '-w', '-F', '-I', '--no-color', '--no-column', '--no-recurse-submodules'];
  const args = ['grep', ...options, '-f', '-', commit ?? '--cached', '--'];
  const output = await gitBytes(place, args, SEARCH_BYTES, word).catch((error) => {
    // A patch's repository may have no commit yet.
    if (error instanceof GitError && (error.status === 1 || commit === 'HEAD')) return '';
    throw error;
  });
  return Array.from(output.toString().matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/gy), ([, name = '', line, text]) => ({
    path: commit ? name.slice(commit.length + 1) : name,
    line: Number(line),
    text: cleanText(`${text}\n`).slice(0, -1),
  }));
}
