import { type Place, git, gitBytes, gitStream } from './git.ts';
import { LIMITS } from './limits.ts';
import { fetchBlobs, missingBlobs, tryFetchBlobs } from './partial.ts';
import { cleanText, decodeText } from './text.ts';
import type { Snapshot, TextMatch } from './types.ts';

export interface Blob {
  size: number;
  /** Only the start, when it is past the size limit. */
  bytes: Buffer;
}

const KEPT_OF_LARGE = 8000;
const NEWLINE = 10;

/** Blanks the names of blobs that could not be fetched, or git would try again for each. One path git fetches itself. */
async function withBlobsFetched(place: Place, names: string[]): Promise<string[]> {
  if (names.length === 1 && names[0]?.includes(':')) return names;
  const missing = await tryFetchBlobs(place, names);
  return names.map((name) => (missing.has(name) ? '' : name));
}

function asLines(names: string[]): string {
  return names.map((name) => `${name}\n`).join('');
}

/** Reads any number of blobs through one process, one at a time. A name that is no blob gives null. */
export async function* readBlobs(place: Place, names: string[]): AsyncGenerator<Blob | null, undefined> {
  if (names.length === 0) return;
  const input = asLines(await withBlobsFetched(place, names));
  const output = gitStream(place, ['cat-file', '--batch', '--buffer', '--follow-symlinks'], input);
  let header: Buffer[] = [];
  let object: { type: string; size: number; bytes: Buffer; read: number } | undefined;
  for await (let chunk of output) {
    while (chunk.length > 0) {
      if (object) {
        // A line ending follows the content.
        const taken = Math.min(chunk.length, object.size + 1 - object.read);
        if (object.read < object.bytes.length) chunk.copy(object.bytes, object.read, 0, taken);
        object.read += taken;
        chunk = chunk.subarray(taken);
        if (object.read <= object.size) continue;
        yield object.type === 'blob' ? object : null;
        object = undefined;
        continue;
      }
      const end = chunk.indexOf(NEWLINE);
      header.push(end < 0 ? chunk : chunk.subarray(0, end));
      if (end < 0) break;
      const [, type, digits] = /(\w+) (\d+)$/.exec(Buffer.concat(header).toString()) ?? [];
      header = [];
      chunk = chunk.subarray(end + 1);
      const size = Number(digits);
      if (type) object = { type, size, bytes: Buffer.alloc(size > LIMITS.fileBytes ? KEPT_OF_LARGE : size), read: 0 };
      else yield null;
    }
  }
}

/** The texts of these blobs. Null stands for a missing one, and for one past the size limit. */
export async function readTexts(place: Place, names: string[]): Promise<(string | null)[]> {
  const texts: (string | null)[] = [];
  for await (const blob of readBlobs(place, names)) texts.push(textOfBlob(blob));
  return texts;
}

export function textOfBlob(blob: Blob | null | undefined): string | null {
  return blob && blob.size <= LIMITS.fileBytes ? decodeText(blob.bytes) : null;
}

/** One field of each object, such as `objectsize`. Undefined stands for a missing object. */
export async function describeObjects(place: Place, names: string[], field: string): Promise<(string | undefined)[]> {
  const input = asLines(field === 'objectsize' ? await withBlobsFetched(place, names) : names);
  const answer = await git(place, ['cat-file', `--batch-check=%(${field})`], input);
  return answer.split('\n').map((line) => (line.includes(' ') ? undefined : line));
}

/** Whether `revision:path` can only mean a file inside that revision. */
export function isPlainPath(path: string): boolean {
  return !/[\0\n]|^\/|(^|\/)\.\.?(\/|$)/.test(path);
}

const SEARCH_BYTES = 1 << 20;
/** A partial clone that lacks more files than this is not searched. */
const MOST_FETCHED_FOR_SEARCH = 5000;

/** The files of a commit, or with null those of the index. */
export function snapshotOf(place: Place, commit: string | null): Snapshot {
  return {
    async read(path: string): Promise<string | null> {
      if (!isPlainPath(path)) return null;
      return (await readTexts(place, [`${commit ?? ':0'}:${path}`]))[0] ?? null;
    },

    async search(words: string[], limit: number): Promise<TextMatch[]> {
      const usable = words.filter((word) => /^[^\0\n]+$/.test(word));
      if (usable.length === 0) return [];
      const missing = commit ? [...(await missingBlobs(place, commit)).values()] : [];
      if (missing.length > MOST_FETCHED_FOR_SEARCH) return [];
      await fetchBlobs(place, missing);
      const options = ['-z', '-n', '-w', '-F', '-I', '--no-color', '--no-column', '--no-recurse-submodules'];
      const args = ['grep', ...options, '-f', '-', commit ?? '--cached', '--'];
      const output = await gitBytes(place, args, SEARCH_BYTES, usable.join('\n')).catch((error) => {
        if (error.status === 1) return '';
        throw error;
      });
      return [...output.toString().matchAll(/([^\0]+)\0(\d+)\0([^\n]*)\n/gy)]
        .slice(0, limit)
        .map(([, name = '', line, text = '']) => ({
          path: commit ? name.slice(commit.length + 1) : name,
          line: Number(line),
          text: cleanText(`${text}\n`).slice(0, -1),
        }));
    },
  };
}
