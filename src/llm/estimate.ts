/** Words, short runs of digits or signs, and line breaks: where tokenizers split text before they look anything up. */
const PIECE = /[^\s\p{L}\p{N}]?\p{L}+|\p{N}{1,3}|[^\s\p{L}\p{N}]+\s*|\s{2,}|\n/gu;

/** For code it errs on the high side, by about a quarter. A table of numbers can take more. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

/** Errs on the low side: a server that counted fewer tokens did not read the whole text. */
export function fewestTokens(text: string): number {
  return Math.floor(0.85 * (text.match(PIECE)?.length ?? 0));
}
