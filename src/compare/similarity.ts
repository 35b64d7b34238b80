/** How often each feature occurs in something. */
export type Features = Map<string, number>;

/** Past this many candidates on a side, nothing is paired by likeness. */
const MOST_CANDIDATES = 40;

export function countFeatures(features: Iterable<string>): Features {
  const counts: Features = new Map();
  for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  return counts;
}

/** The Dice coefficient: 1 for equal features, and 0 for none in common. */
function similarity(one: Features, other: Features): number {
  let [shared, total] = [0, 0];
  for (const [feature, count] of one) shared += Math.min(count, other.get(feature) ?? 0);
  for (const count of [...one.values(), ...other.values()]) total += count;
  return total === 0 ? 0 : (2 * shared) / total;
}

/** Pairs each item with at most one on the other side, the most similar first. */
export function pairSimilar<Item>(
  olds: Item[],
  news: Item[],
  featuresOf: (item: Item) => Features,
  least: number,
): [Item, Item][] {
  if (olds.length === 0 || news.length === 0 || Math.max(olds.length, news.length) > MOST_CANDIDATES) return [];
  const described = news.map((newer) => ({ newer, features: featuresOf(newer) }));
  const scored = olds.flatMap((older) => {
    const own = featuresOf(older);
    return described.map(({ newer, features }) => ({ older, newer, score: similarity(own, features) }));
  });
  const taken = new Set<Item>();
  return scored
    .sort((one, other) => other.score - one.score)
    .flatMap(({ older, newer, score }): [Item, Item][] => {
      if (score < least || taken.has(older) || taken.has(newer)) return [];
      taken.add(older).add(newer);
      return [[older, newer]];
    });
}
