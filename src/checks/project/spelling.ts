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

export function hintFor(meant: string | undefined, otherwise = 'Define it, or correct the name.'): string {
  return meant ? `Did you mean \`${meant}\`?` : otherwise;
}

/** One letter within the word is missing or added, or two have changed places. Another letter often makes another word. */
export function isSlipFor(word: string, other: string): boolean {
  if (word === other || Math.min(word.length, other.length) < 6 || Math.abs(word.length - other.length) > 1)
    return false;
  const at = [...word].findIndex((letter, index) => letter !== other[index]);
  if (at < 1) return false;
  const [short = '', long = ''] = [word.slice(at), other.slice(at)].sort((a, b) => a.length - b.length);
  if (short.length === long.length) return short === `${long[1]}${long[0]}${long.slice(2)}`;
  // An `s` makes a plural.
  return short.length > 0 && /^[a-rt-z]/.test(long) && long.slice(1) === short;
}
