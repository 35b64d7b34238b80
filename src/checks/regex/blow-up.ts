import { RegExpParser } from '@eslint-community/regexpp';
import { ambiguitiesOf, type Ambiguity } from './ambiguity.ts';
import { TooComplex, automatonOf } from './automaton.ts';
import { stepCounter, type MatchMode } from './backtracker.ts';

/** An input, `prefix + pump × n + suffix`, that makes a backtracking engine slow. */
export interface BlowUp extends Ambiguity {
  suffix: string;
  /** The steps grow as n to this power. Infinity for exponential growth. */
  degree: number;
}

const LONGEST_PATTERN = 4000;
const MOST_ATTEMPTS = 16;
/** Something that the pattern cannot take, so that every way of reading the rest is tried. */
const SUFFIXES = ['!', '\n\0', '', 'a'];
const STEP_LIMIT = 60_000;
const STEEP_DEGREE = 4;

const remembered = new Map<string, BlowUp | undefined>();

/** The worst blow-up that can be shown. Undefined also for a pattern that is invalid or too large to analyse. */
export function blowUpOf(source: string, flags: string, mode: MatchMode): BlowUp | undefined {
  if (source.length > LONGEST_PATTERN || !/[*+]|,\d*\}/.test(source)) return undefined;
  const key = `${mode}/${flags}/${source}`;
  if (!remembered.has(key)) {
    if (remembered.size > 10_000) remembered.clear();
    remembered.set(key, analyse(source, flags, mode));
  }
  return remembered.get(key);
}

function analyse(source: string, flags: string, mode: MatchMode): BlowUp | undefined {
  let worst: BlowUp | undefined;
  try {
    const options = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
    const pattern = new RegExpParser().parsePattern(source, 0, source.length, options);
    const anchored = mode === 'prefix' || mode === 'whole' || (/^\^[^|]*$/.test(source) && !flags.includes('m'));
    let count: ReturnType<typeof stepCounter> | undefined;
    const tried = new Set<string>();
    for (const ambiguity of ambiguitiesOf(automatonOf(pattern, flags))) {
      const key = JSON.stringify(ambiguity);
      if (ambiguity.byRestarting && (anchored || worst)) break;
      if (tried.has(key)) continue;
      if (tried.add(key).size > MOST_ATTEMPTS) break;
      count ??= stepCounter(pattern, flags, mode);
      const shown = demonstrate(ambiguity, count);
      if (shown && shown.degree > (worst?.degree ?? 1)) worst = shown;
      if (worst && worst.degree > 2) break;
    }
  } catch (error) {
    // Another dialect's syntax, or nesting that overflows the stack.
    if (!(error instanceof TooComplex || (error as Error).name.match(/Syntax|Range/))) throw error;
  }
  return worst;
}

/** Doubles the input, and sees what that does to the number of steps. */
function demonstrate(ambiguity: Ambiguity, count: ReturnType<typeof stepCounter>): BlowUp | undefined {
  // `^a+|a+$` is slow only on input that its first half does not take.
  for (const prefix of ambiguity.byRestarting ? ['', '!'] : [ambiguity.prefix]) {
    for (const suffix of new Set([...SUFFIXES, ambiguity.stopper])) {
      const steps = (pumps: number): number => count(prefix + ambiguity.pump.repeat(pumps) + suffix, STEP_LIMIT);
      // Differences leave out what the prefix and the suffix cost, and multiples of six even out short cycles.
      let [pumps, middle, large] = [6, steps(3), steps(6)];
      let growth = 0;
      while (pumps < 48 && large < STEP_LIMIT) {
        const small = middle;
        [middle, large] = [large, steps((pumps *= 2))];
        if (large < STEP_LIMIT) growth = (large - middle) / Math.max(1, middle - small);
      }
      const isSteep = large === STEP_LIMIT && isExponential(steps);
      // Several loops in a row look as steep on short input.
      const degree = isSteep ? (ambiguity.inOneLoop ? Infinity : STEEP_DEGREE) : Math.ceil(Math.log2(growth) - 0.4);
      // A repeat with a bound grows in the same way at first, and then stops.
      if (degree > 1 && (degree > 2 || steps(192) > Math.min(STEP_LIMIT - 1, 3.2 * steps(96)))) {
        return { ...ambiguity, prefix, suffix, degree };
      }
    }
  }
  return undefined;
}

/** One more pump multiplies an exponential count by a constant, and a polynomial one by less and less. */
function isExponential(steps: (pumps: number) => number): boolean {
  const counts = [steps(0)];
  while (counts.length <= 32 && (counts.at(-1) ?? 0) < STEP_LIMIT) counts.push(steps(counts.length));
  const gains = counts.slice(1, -1).map((count, index) => count - (counts[index] ?? 0));
  const ratio = (index: number): number => (gains[index] ?? 0) / Math.max(1, gains[index - 2] ?? 1);
  const last = gains.length - 1;
  return last < 5 || (ratio(last) > 2 && ratio(last) > 0.8 * ratio(Math.max(3, Math.ceil(last / 2))));
}
