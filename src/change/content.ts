import { ReviewError } from '../core/errors.ts';
import { type Allowance, LIMITS, TOO_LARGE } from './limits.ts';
import type { Blob } from './objects.ts';
import { countLines, decodeText, looksBinary } from './text.ts';
import type { ChangedFile } from './types.ts';

/** Whether a file is a program, by its path and the start of its text. A program is never passed over as data. */
export type IsSource = (path: string, start: string) => boolean;

export type FileName = Pick<ChangedFile, 'path' | 'oldPath' | 'status'>;

export type Unread = NonNullable<ChangedFile['unread']>;

/** The git modes that have no text of their own. */
export const NOT_A_FILE: Record<string, string> = { '120000': 'symbolic link', '160000': 'submodule' };

/** Any other missing file may hold a secret. */
export const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|bmp|tiff?|ico|icns|psd|pdf|woff2?|[ot]tf|eot|mp[34]|mov|webm|avi|wav|ogg|flac|zip|t?gz|bz2|xz|zst|7z|[jwa]ar|wasm|so|dll|exe)$/i;

export function unreadFile({ path, oldPath, status }: FileName, why: Unread): ChangedFile {
  const unread = { ...why, blocking: why.blocking && status !== 'deleted' };
  return { path, oldPath, status, hunks: [], before: null, after: null, partial: false, unread };
}

/** A blob's text, or why it is not read. */
export function admit(path: string, blob: Blob | null, isSource: IsSource, allowance: Allowance): string | Unread {
  const source = isSource(path, blob ? decodeText(blob.bytes.subarray(0, 200)) : '');
  if (!blob) return { reason: 'missing from the clone', blocking: !BINARY_NAME.test(path) };
  if (!source && looksBinary(blob.bytes)) return { reason: 'binary', blocking: false };
  if (blob.size > LIMITS.fileBytes) return { reason: TOO_LARGE, blocking: source };
  const text = decodeText(blob.bytes);
  const reason = allowance.refuses({ bytes: blob.size, lines: countLines(text) }, source);
  return reason ? { reason, blocking: source } : text;
}

export function checkFileCount(count: number): void {
  if (count <= LIMITS.files) return;
  throw new ReviewError(
    `The change has more than ${LIMITS.files.toLocaleString('en')} files.`,
    'Split the change, or divide an audit into shards.',
  );
}
