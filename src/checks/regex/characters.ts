import type { AST } from '@eslint-community/regexpp';

export type Atom = AST.Character | AST.CharacterSet | AST.CharacterClass | AST.ExpressionCharacterClass;

/** Stands for all characters. Those that read best in a message come first. */
export const ALPHABET = [
  ...new Set([...' a0A-_./,=:;!', ...Array.from({ length: 128 }, (_, code) => String.fromCharCode((code + 33) % 128))]),
  ...'é\u00a0中',
];
const BITS = new Map(ALPHABET.map((character, index) => [character, 1n << BigInt(index)]));
export const EVERYTHING = (1n << BigInt(ALPHABET.length)) - 1n;

/** A set of the alphabet's characters, one bit each. */
export type Characters = bigint;

export function has(set: Characters, character: string | undefined): boolean {
  return (set & (BITS.get(character ?? '') ?? 0n)) !== 0n;
}

/** The set's first character. */
export function sample(set: Characters): string {
  return ALPHABET[(set & -set).toString(2).length - 1] ?? '';
}

const known = new Map<string, Characters>();

/** Asks the platform's own engine, which knows every class, property and case rule. */
export function charactersOf(atom: Atom, flags: string): Characters {
  const source =
    atom.type === 'Character' ? `\\u${Math.min(atom.value, 0xffff).toString(16).padStart(4, '0')}` : atom.raw;
  const relevant = flags.replace(/[^isuv]/g, '');
  const key = `${relevant}/${source}`;
  let set = known.get(key);
  if (set === undefined) {
    set = 0n;
    for (const [found] of ALPHABET.join('').matchAll(new RegExp(source, `g${relevant}`))) set |= BITS.get(found) ?? 0n;
    if (known.size > 10_000) known.clear();
    known.set(key, set);
  }
  return set;
}
