import { findSecrets } from './find.ts';

export const MASK = '[secret]';

/** The text with every secret replaced. Its lines keep their numbers. */
export function maskSecrets(text: string): string {
  let masked = '';
  let at = 0;
  for (const { start, end } of findSecrets(text)) {
    if (end <= at) continue;
    masked += text.slice(at, start) + text.slice(Math.max(at, start), end).replace(/\S[^\r\n]*/g, MASK);
    at = end;
  }
  return masked + text.slice(at);
}

/** The secrets in a file that rules report, line by line, for striking out of text that lacks their context. */
export function secretValues(text: string): string[] {
  return findSecrets(text)
    .filter(({ kind }) => kind)
    .flatMap(({ start, end, kind }) => {
      const value = text.slice(start, end);
      return kind === 'private-key' ? (value.match(/[A-Za-z0-9+/]{16,}/g) ?? []) : [value];
    });
}

const maskedFiles = new WeakMap<string[], string[]>();

/** One line of a file, masked in the light of the whole: alone, a line from the middle of a key looks harmless. */
export function maskedLine(text: string, lines: string[], line: number): string {
  if (!maskedFiles.has(lines)) maskedFiles.set(lines, maskSecrets(text).split('\n'));
  return maskedFiles.get(lines)?.[line - 1] ?? '';
}
