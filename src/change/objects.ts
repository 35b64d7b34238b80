import { type Place, git, gitStream } from './git.ts';
import { LIMITS } from './limits.ts';
import { tryFetchBlobs } from './partial.ts';
import { decodeText } from './text.ts';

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
