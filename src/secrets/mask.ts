import { type Secret, findSecrets } from './find.ts';

export const MASK = '[secret]';

/** The text with every secret replaced. Its lines keep their numbers. */
export function maskSecrets(text: string): string {
  return maskSpans(text, findSecrets(text));
}

/** The spans are in order of their start. */
export function maskSpans(text: string, spans: Pick<Secret, 'start' | 'end'>[]): string {
  let masked = '';
  let at = 0;
  for (const { start, end } of spans) {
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
    .flatMap(({ start, end, kind, value }) => {
      const written = text.slice(start, end);
      return kind === 'private-key' ? (written.match(/[A-Za-z0-9+/]{16,}/g) ?? []) : [...new Set([written, value])];
    });
}

/** A shorter run of a secret gives nothing away, and could be anything. */
const PIECE = 8;

/** Masks text that was cut out of its file, where nothing but its likeness to a known value marks a secret. */
export function maskerOf(values: string[]): (text: string) => string {
  const pieces = new Set<string>();
  for (const value of values)
    for (let at = 0; at + PIECE <= value.length; at++) pieces.add(value.slice(at, at + PIECE));
  return (original) => {
    const text = maskSecrets(original);
    let [masked, end] = ['', 0];
    for (let at = 0; pieces.size > 0 && at + PIECE <= text.length; at++) {
      if (!pieces.has(text.slice(at, at + PIECE))) continue;
      if (at >= end) masked += text.slice(end, at) + MASK;
      end = at + PIECE;
    }
    return masked + text.slice(end);
  };
}
