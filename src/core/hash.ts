import { createHash } from 'node:crypto';

/** Sixteen hex digits that identify these parts, in this order. */
export function shortHash(...parts: (string | number)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}
