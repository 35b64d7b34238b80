import * as v from 'valibot';
import { blowUpOf, type BlowUp } from '../regex/blow-up.ts';
import { toJavaScript } from '../regex/dialect.ts';
import { modeOf, regexSites, type RegexSite } from '../regex/sites.ts';
import { EXPOSURES, applies, exposureOf } from '../regex/subject.ts';
import type { Match, Source, SourceTool } from '../tool.ts';

const Arguments = v.strictObject({ growth: v.optional(v.picklist(['exponential', 'polynomial'])) });

const found = new WeakMap<Source, Match[]>();

export const regexBlowUp: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'regex-blow-up',
  description:
    'Regular expressions whose `growth` on some input is `exponential` or `polynomial`. Captures `$regex`, `$input` and `$growth`.',
  args: Arguments,
  find(source, { growth }) {
    if (!found.has(source)) found.set(source, findAll(source));
    return (found.get(source) ?? []).filter(
      ({ captures }) => !growth || (growth === 'exponential') === (captures.growth === 'exponential'),
    );
  },
};

function findAll({ program }: Source): Match[] {
  if (!program) return [];
  return regexSites(program).flatMap((site): Match[] => {
    const regex = toJavaScript(site.pattern, site.flags, program.language);
    const blowUp = regex && blowUpOf(regex.source, regex.flags, modeOf(site, program));
    const certainty = blowUp && certaintyOf(blowUp, site);
    if (!blowUp || !certainty) return [];
    const growth = { 2: 'quadratic', 3: 'cubic', Infinity: 'exponential' }[blowUp.degree] ?? 'worse than cubic';
    const captures = { regex: `/${site.pattern}/`, input: recipeOf(blowUp), growth };
    const question = 'Is this regular expression applied to text of unlimited length from a user or the network?';
    return [{ line: site.node.line, captures, certainty, question }];
  });
}

/** Quadratic patterns are everywhere and mostly harmless, so the milder the growth, the more must speak against it. */
function certaintyOf({ degree, byRestarting, pump }: BlowUp, { uses }: RegexSite): Match['certainty'] {
  if (degree === Infinity) return 'proved';
  const exposures = uses.filter(applies).map(exposureOf);
  const exposure = EXPOSURES.find((each) => exposures.includes(each));
  if (exposure === 'bounded') return undefined;
  if (exposure === 'outside' || degree > 2) return 'likely';
  if (!byRestarting) return pump.length === 1 || exposure === 'caller' ? 'likely' : 'suspected';
  // A pattern that is only passed on may be one piece of a larger, anchored one.
  if (!exposure) return undefined;
  return exposure === 'caller' && /^\s$/.test(pump) ? 'likely' : 'suspected';
}

function recipeOf({ prefix, pump, suffix, degree }: BlowUp): string {
  const quote = (text: string): string => text && JSON.stringify(text).replace(/(?<= ) /g, '\\x20');
  const count = degree === Infinity ? 50 : degree > 2 ? 5000 : 100_000;
  return [quote(prefix), `${quote(pump)} × ${count}`, quote(suffix)].filter(Boolean).join(' + ');
}
