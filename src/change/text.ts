/**
 * Text as the later stages see it. NUL bytes go, as a shell drops them too: they then neither split a word nor stop a
 * parser, and the ASCII in a UTF-16 file stays readable, after the two stray bytes of its byte-order mark.
 */
export function cleanText(text: string): string {
  return text
    .replaceAll('\0', '')
    .replace(/^(\uFEFF|\uFFFD{2})/, '')
    .replaceAll('\r\n', '\n');
}

export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Git calls any file with a NUL binary. Here the rest of its start must not read as text either. */
export function looksBinary(bytes: Buffer): boolean {
  const start = bytes.subarray(0, 8000);
  if (!start.includes(0)) return false;
  const text = cleanText(start.toString());
  const stray = text.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  return stray * 20 > text.length || text.length < 8;
}
