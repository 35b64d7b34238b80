// Paths, code and model text come from the change under review. Everything here keeps them as text.

const LONGEST_PROSE = 600;

/** Spells out control and text-direction codes, line breaks among them. Tabs stay. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (code) => {
    return `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** A short, printable line. */
export function oneLine(text: string): string {
  return printable(clip(text.replace(/\s+/g, ' ').trim(), LONGEST_PROSE));
}

/** Inline Markdown that shows the text as written. Its `code spans` and addresses become code. */
export function prose(text: string): string {
  return oneLine(text)
    .split(/((?<!`)`[^`]+`(?!`)|\bhttps?:\/\/[^\s`]*[\w/])/)
    .map((part, index) => (index % 2 ? code(part.replaceAll('`', '')) : escapeMarkup(part)))
    .join('');
}

function escapeMarkup(text: string): string {
  return (
    text
      .replace(/[\\`*_[\]|~$]|^[-+#=]|(?<=^\d+)[.)]/g, '\\$&')
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      // GitHub finds mentions, references and addresses after it has parsed the escapes. A zero-width space hides them.
      .replace(/@|#(?=\d)|\bGH-|:(?=\/\/)|www(?=\.)/gi, '$&\u200b')
  );
}

export function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = /^[` ]|[` ]$|^$/.test(text) ? ' ' : '';
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

/** The text is kept exactly, because a suggestion is committed as it stands. */
export function codeBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text === '' ? '' : `${text}\n`}${fence}`;
}

function fenceFor(text: string, shortest: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** A path as part of an address. */
export function encodePath(path: string): string {
  return Buffer.from(path)
    .toString('latin1')
    .replace(/[^\w./-]/g, (byte) => `%${byte.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`);
}
