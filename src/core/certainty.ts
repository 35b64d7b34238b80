/** Surest first. `likely` stops at HIGH, and `suspected` is reported only when a model agrees. */
export const CERTAINTIES = ['proved', 'likely', 'suspected'] as const;
export type Certainty = (typeof CERTAINTIES)[number];

/** Without a certainty, it is proved. */
interface Judged {
  certainty?: Certainty;
}

/** Zero for what is proved. */
export function doubtOf({ certainty }: Judged): number {
  return CERTAINTIES.indexOf(certainty ?? 'proved');
}

export function weaker(a: Judged, b: Judged): Certainty | undefined {
  return CERTAINTIES[Math.max(doubtOf(a), doubtOf(b))];
}
