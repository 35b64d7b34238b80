const UTF_16_MARKS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

function encodingOf(bytes: Buffer): string {
  return UTF_16_MARKS[bytes.toString('hex', 0, 2)] ?? 'utf-8';
}

/** UTF-16 after its byte-order mark, and otherwise UTF-8. Line ends stay as they are, as a patch needs. */
export function decode(bytes: Buffer): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** A file's text as the later stages see it. */
export function decodeText(bytes: Buffer): string {
  return withLineFeeds(cleanText(decode(bytes)));
}

/** Drops a byte-order mark and the CR of CRLF. NUL bytes go too, as in a shell, so that they stop no parser. */
export function cleanText(text: string): string {
  return text
    .replaceAll('\0', '')
    .replace(/^(\uFEFF|\uFFFD{2})/, '')
    .replaceAll('\r\n', '\n');
}

/**
 * CR ends the lines of a file that has more of them than LF, or where one ends a comment and so could hide code. Any
 * other CR stays, so that lines keep git's numbers.
 */
export function withLineFeeds(text: string): string {
  if (!/\r(?![\r\n])/.test(text)) return text;
  const lines = text.split('\n');
  const endsComment = (line: string): boolean => /#|\/\//.test(line.slice(0, line.trimEnd().lastIndexOf('\r') + 1));
  return text.split('\r').length >= lines.length || lines.some(endsComment) ? text.replaceAll('\r', '\n') : text;
}

/** Whether git's diff of these bytes has other lines than their text has. */
export function differsFromGit(bytes: Buffer): boolean {
  return encodingOf(bytes) !== 'utf-8' || (bytes.includes(13) && decodeText(bytes) !== cleanText(decode(bytes)));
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
  const text = cleanText(decode(start));
  const stray = text.match(/[^\P{Cc}\s]|\uFFFD/gu)?.length ?? 0;
  return stray * 20 > text.length || text.length < 8;
}
