import { listed } from '../core/phrases.ts';

const LONGEST_QUOTE = 100;

/** As code. It is cut only at a space, because a part of a secret would no longer be recognised and masked. */
export function quoted(text: string): string {
  const flat = text.replaceAll('`', "'").replace(/\s+/g, ' ').trim();
  const end = flat.length > LONGEST_QUOTE ? flat.indexOf(' ', LONGEST_QUOTE - 20) : -1;
  return `\`${end < 0 ? flat : `${flat.slice(0, end)} …`}\``;
}

/** The first few as code, and how many more there are. */
export function names(all: (string | { name: string })[], most = 3, conjunction = 'and'): string {
  const items = [...new Set(all.map((each) => (typeof each === 'string' ? each : each.name)))].map(quoted);
  return listed(
    items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items,
    conjunction,
  );
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `Cart.add` and `remove`: the class is named once. */
export function functionNames(
  all: { name: string; ownName: string; owner: string | undefined }[],
  conjunction?: string,
): string {
  const isOneClass = all.every(({ owner }) => owner === all[0]?.owner);
  const shortened = all.map(({ name, ownName }) => (isOneClass && name !== all[0]?.name ? ownName : name));
  return names(shortened, 2, conjunction);
}
