/** What a rule's examples show about one model. */
export interface Fit {
  /** The least probability that counts as a yes. */
  threshold: number;
  /** How many of the examples fall on the right side of it. */
  right: number;
  examples: number;
  /** False when the model cannot tell the bad examples from the good ones. */
  usable: boolean;
}

/** Of the bad and the good examples, on average. With three of each, one may be wrong. */
const LEAST_ACCURACY = 0.8;
/** In log-odds. Answers that are closer than this differ by chance. */
const LEAST_SEPARATION = 0.1;
const SUREST = 1e-6;

function logOdds(probability: number): number {
  const bounded = Math.min(1 - SUREST, Math.max(SUREST, probability));
  return Math.log(bounded / (1 - bounded));
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Takes the probabilities of yes for the bad and the good examples, at least one of each. */
export function fitThreshold(badAnswers: number[], goodAnswers: number[]): Fit {
  const [bad, good] = [badAnswers.map(logOdds), goodAnswers.map(logOdds)];
  const badAbove = (cut: number): number => bad.filter((value) => value >= cut).length;
  const goodBelow = (cut: number): number => good.filter((value) => value < cut).length;
  const accuracy = (cut: number): number => (badAbove(cut) / bad.length + goodBelow(cut) / good.length) / 2;

  // With so few examples, the point between the two means is steadier than any gap, so a gap must do better to win.
  const middle = (mean(bad) + mean(good)) / 2;
  const sorted = [...bad, ...good].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, at) => (value + (sorted[at] as number)) / 2);
  const [cut = middle] = [middle, ...gaps].sort(
    (a, b) => accuracy(b) - accuracy(a) || Math.abs(a - middle) - Math.abs(b - middle),
  );
  return {
    threshold: Number((1 / (1 + Math.exp(-cut))).toFixed(8)),
    right: badAbove(cut) + goodBelow(cut),
    examples: sorted.length,
    usable: accuracy(cut) >= LEAST_ACCURACY && mean(bad) - mean(good) >= LEAST_SEPARATION,
  };
}
