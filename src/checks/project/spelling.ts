import { distance } from 'fastest-levenshtein';

/** The name that a word is a slip for: it differs in case or underscores, or by a letter or two. */
export function meantBy(word: string, names: Iterable<string>): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');
  const most = word.length < 5 ? 0 : word.length < 8 ? 1 : 2;
  const near = [...names].filter((name) => name !== word && Math.abs(name.length - word.length) <= 3);
  const distances = near.map((name) => distance(plain(name), plain(word)));
  const least = distances.reduce((one, other) => Math.min(one, other), Infinity);
  return least <= most ? near[distances.indexOf(least)] : undefined;
}

export function hintFor(meant: string | undefined): string {
  return meant ? `Did you mean \`${meant}\`?` : 'Define it, or correct the name.';
}
