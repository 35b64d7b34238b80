import * as v from 'valibot';
import { memo } from '../../core/memo.ts';
import { hasLinearRegexes, isApplicationCode } from '../../frameworks/application.ts';
import { moduleOf } from '../../project/index.ts';
import { blowUpOf, type BlowUp } from './blow-up.ts';
import { toJavaScript } from './dialect.ts';
import { modeOf, regexSites, type RegexSite } from './sites.ts';
import { EXPOSURES, applies, exposureOf, type Exposure } from './subject.ts';
import type { Match, SourceTool } from '../tool.ts';
import type { Source } from '../../syntax/source.ts';

const Arguments = v.strictObject({ growth: v.optional(v.picklist(['exponential', 'polynomial', 'quadratic'])) });

interface Slow extends BlowUp {
  site: RegexSite;
  /** Undefined where the file does not apply it. */
  exposure: Exposure | undefined;
}

const slowIn = memo(findSlow);

export const regexBlowUp: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'regex-blow-up',
  description:
    'Regular expressions whose `growth` on some input is `exponential`, `polynomial` (cubic or worse) or `quadratic`. Captures `$regex` and `$input`.',
  args: Arguments,
  find(source, { growth }) {
    return slowIn(source).flatMap((slow): Match[] => {
      if (runsInLinearTime(slow, source)) return [];
      const certainty = isOwnText(slow, source) ? 'suspected' : certaintyOf(slow);
      if (!certainty || (growth && growth !== growthOf(slow))) return [];
      const captures = { regex: `/${slow.site.pattern}/`, input: recipeOf(slow) };
      const question = 'Is this regular expression applied to text of unlimited length from a user or the network?';
      // One limit on the text's length mends all of a file's quadratic patterns.
      const cause = growthOf(slow) === 'quadratic' ? source.path : captures.regex;
      return [{ line: slow.site.node.line, captures, certainty, question, cause }];
    });
  },
};

/** An application, unlike a library, shows where its text comes from. */
function isOwnText(slow: Slow, source: Source): boolean {
  if (certaintyOf(slow) !== 'likely' || slow.exposure === 'request') return false;
  const module = moduleOf(source);
  return !!module && isApplicationCode(module);
}

/** Only an application chooses the version that runs it. */
function runsInLinearTime({ site }: Slow, source: Source): boolean {
  const module = moduleOf(source);
  return (
    !!module && hasLinearRegexes(module) && isApplicationCode(module) && !/\(\?<?[=!>]|\\[1-9kg]/.test(site.pattern)
  );
}

function growthOf({ degree }: BlowUp): string {
  return degree === Infinity ? 'exponential' : degree > 2 ? 'polynomial' : 'quadratic';
}

/** The most exposed come first. */
function findSlow({ program }: Source): Slow[] {
  if (!program) return [];
  const slow = regexSites(program).flatMap((site): Slow[] => {
    const regex = toJavaScript(site.pattern, site.flags, program.language);
    const blowUp = regex && blowUpOf(regex.source, regex.flags, modeOf(site, program));
    if (!blowUp) return [];
    const exposures = site.uses.filter(applies).map(exposureOf);
    return [{ ...blowUp, site, exposure: EXPOSURES.find((each) => exposures.includes(each)) }];
  });
  const order = ({ exposure = 'unknown', byRestarting }: Slow): number =>
    2 * EXPOSURES.indexOf(exposure) + Number(byRestarting);
  return slow.sort((a, b) => order(a) - order(b));
}

/** Quadratic patterns are everywhere and mostly harmless, so the milder the growth, the more must speak against it. */
function certaintyOf({ degree, byRestarting, pump, exposure }: Slow): Match['certainty'] {
  if (degree === Infinity) return 'proved';
  if (exposure === 'bounded') return undefined;
  if (exposure === 'request' || exposure === 'outside' || exposure === 'parser' || degree > 2) return 'likely';
  if (!byRestarting) return exposure === 'caller' || (pump.length === 1 && !exposure) ? 'likely' : 'suspected';
  // A pattern that is only passed on may be one piece of a larger, anchored one.
  if (!exposure) return undefined;
  return exposure === 'caller' && /^\s$/.test(pump) ? 'likely' : 'suspected';
}

function recipeOf({ prefix, pump, suffix, degree }: BlowUp): string {
  const quote = (text: string): string => text && JSON.stringify(text).replace(/(?<= ) /g, '\\x20');
  const count = degree === Infinity ? 50 : degree > 2 ? 5000 : 100_000;
  return [quote(prefix), `${quote(pump)} × ${count}`, quote(suffix)].filter(Boolean).join(' + ');
}
