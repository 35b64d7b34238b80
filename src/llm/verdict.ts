import type { Reply } from './engine.ts';

/** With less probability on Yes and No together, the model was about to say something else. */
export const LEAST_VERDICT_PROBABILITY = 0.05;

export const NO_VERDICT = 'the model answered neither Yes nor No';

export function verdict(probability: number): Reply {
  return { text: probability > 0.5 ? 'Yes' : 'No', probability };
}
