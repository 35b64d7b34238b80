import { findSecrets } from './find.ts';

const MASK = '[secret]';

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

const maskedFiles = new WeakMap<string[], string[]>();

/** One line of a file, masked in the light of the whole: alone, a line from the middle of a key looks harmless. */
export function maskedLine(text: string, lines: string[], line: number): string {
  if (!maskedFiles.has(lines)) maskedFiles.set(lines, maskSecrets(text).split('\n'));
  return maskedFiles.get(lines)?.[line - 1] ?? '';
}
