import { shortHash } from '../core/hash.ts';

/** Code without what a formatter changes: spacing, the kind of quote, semicolons and trailing commas. */
export function withoutLayout(code: string): string {
  return code
    .replace(/[\s;]+/g, '')
    .replaceAll("'", '"')
    .replace(/,(?=[)\]}]|$)/g, '');
}

export function lineFingerprint(code: string): string {
  return shortHash(withoutLayout(code));
}
