import { closest, distance } from 'fastest-levenshtein';

const SYNONYMS = new Map(
  Object.entries({
    js: 'javascript',
    jsx: 'javascript',
    ts: 'typescript',
    tsx: 'typescript',
    py: 'python',
    golang: 'go',
    'c++': 'cpp',
    'c#': 'csharp',
    bash: 'shell',
    sh: 'shell',
    false: 'off',
    sanitisers: 'sanitizers',
  }),
);

/** `Wrong-If` and `wrongIf` both mean `wrong_if`. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, '');
}

export function didYouMean(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return '';
  const nearest = closest(word.slice(0, 100).toLowerCase(), choices);
  const isNear = distance(word.slice(0, 100).toLowerCase(), nearest) <= Math.max(2, word.length / 3);
  return isNear || choices.length > 25 ? `Did you mean "${nearest}"?` : `Use one of: ${choices.join(', ')}.`;
}

/** The choice that this word spells, in another letter case or as a known synonym. */
export function spelling(word: string, choices: readonly string[]): string | undefined {
  const plain = plainKey(SYNONYMS.get(word.toLowerCase()) ?? word);
  return choices.find((choice) => choice === word) ?? choices.find((choice) => plainKey(choice) === plain);
}
