import { stemmer } from 'stemmer';

/** The weight of each stem in a text. The weights' squares add up to 1. */
export type WordWeights = Map<string, number>;

const COMMON = new Set(
  (
    "a about again also always an and any are as at be because but by can could do does don't for from has have here i " +
    "if in instead into is it it's its just let's like maybe me more never nit no not of on one or our please rather " +
    'should so than that the their them then there these they think this to too us use used using want was we what ' +
    'when which why will with would you your'
  ).split(' '),
);

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function stemsOf(text: string): Set<string> {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})|[._]/gu, ' ').toLowerCase();
  const words = [...segmenter.segment(spaced)].filter(({ segment, isWordLike }) => isWordLike && !COMMON.has(segment));
  return new Set(words.map(({ segment }) => stemmer(segment)));
}

/** A word that fewer of these texts have weighs more. */
export function weighWords(texts: string[]): WordWeights[] {
  const all = texts.map(stemsOf);
  const counts = new Map<string, number>();
  for (const stem of all.flatMap((stems) => [...stems])) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const weightOf = (stem: string): number => 1 + Math.log((1 + texts.length) / (1 + (counts.get(stem) ?? 0))) / 2;
  return all.map((stems) => {
    const length = Math.hypot(...[...stems].map(weightOf));
    return new Map([...stems].map((stem) => [stem, weightOf(stem) / length]));
  });
}

/** From 0, for no word in common, to 1. */
export function likeness(a: WordWeights, b: WordWeights): number {
  let sum = 0;
  for (const [stem, weight] of a) sum += weight * (b.get(stem) ?? 0);
  return sum;
}

/** The items in the order of how like this text they are worded. */
export function nearestFirst<Item>(text: string, items: Item[], textOf: (item: Item) => string): Item[] {
  const [wanted = new Map(), ...weights] = weighWords([text, ...items.map(textOf)]);
  return items
    .map((item, at) => ({ item, score: likeness(wanted, weights[at] ?? new Map()) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}
