import type { Limits } from '../llm/engine.ts';

/** How much goes into one request, and how much may come back. Sizes are in characters unless they say tokens. */
export interface Sizes {
  slow: boolean;
  /** What a unit is filled up to. */
  unit: number;
  /** The longest function that is shown whole. It may make a unit larger than that. */
  function: number;
  /** Lines each way around a change that has no such function. */
  nearLines: number;
  /** Definitions and callers together, or the result of one look-up. */
  related: number;
  findings: number;
  answerTokens: number;
  thinkTokens?: number;
}

/** In code, and on the low side. */
const CHARACTERS_A_TOKEN = 3;
/** Past this a model reads less closely, and a push pays for more that it left alone. */
const LARGEST_UNIT = 36_000;
/** The rest of the window is for the instructions, related code, look-ups and the answer. */
const SHARE_OF_WINDOW = 0.45;

export function sizesOf({ contextTokens, slow }: Limits): Sizes {
  const unit = Math.min(LARGEST_UNIT, Math.floor(contextTokens * SHARE_OF_WINDOW * CHARACTERS_A_TOKEN));
  const answerTokens = Math.min(slow ? 450 : 3000, Math.floor(contextTokens / 5));
  if (slow) {
    const [small, longest] = [Math.min(unit, 1800), Math.min(unit, 3000)];
    return { slow, unit: small, function: longest, nearLines: 6, related: 600, findings: 2, answerTokens };
  }
  return {
    slow,
    unit,
    function: Math.floor(unit / 2),
    nearLines: unit < 10_000 ? 10 : 25,
    related: Math.floor(unit / 9),
    findings: answerTokens < 1500 ? 3 : 8,
    answerTokens,
    thinkTokens: 6000,
  };
}
