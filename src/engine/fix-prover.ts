import type { Fix } from '../core/finding.ts';
import { fillCaptures } from '../policy/captures.ts';
import { fixedSource, replacing } from './fix.ts';
import type { Rule } from '../policy/types.ts';
import type { Revision } from '../checks/tool.ts';
import type { Source } from '../syntax/source.ts';
import type { Candidate } from './conditions.ts';
import { findCandidates } from './search.ts';

/** Each check parses the file again, so in a large file only the first few findings get a fix. */
const MOST_CHARACTERS = 400_000;

/** Gives a function that returns a candidate's fix, if that parses and silences its rule. */
export function fixProver(revision: Revision): (rule: Rule, candidate: Candidate) => Fix | undefined {
  const { after } = revision;
  const unfixed = new Map<Rule, number>();
  let parsed = 0;
  const linesFound = (rule: Rule, source: Source): number =>
    new Set(findCandidates(rule, source, { revision: { ...revision, after: source } }).map(({ line }) => line)).size;

  return (rule, candidate) => {
    const template = candidate.trigger.fix ?? rule.fix;
    const fix =
      template === undefined ? candidate.fix : replacing(after, candidate, fillCaptures(template, candidate.captures));
    if (!fix || parsed > MOST_CHARACTERS) return undefined;
    parsed += after.text.length;
    const fixed = fixedSource(after, fix);
    const found = unfixed.get(rule) ?? linesFound(rule, after);
    unfixed.set(rule, found);
    return fixed && linesFound(rule, fixed) < found ? fix : undefined;
  };
}
