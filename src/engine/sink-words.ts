import { runsOf } from '../change/lines.ts';
import type { Revision } from '../checks/tool.ts';
import { doubtOf } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { mentionsSink } from '../frameworks/match.ts';
import { hasProgramModel } from '../languages/names.ts';
import { readsLanguage } from '../policy/scope.ts';
import type { Rule, Search } from '../policy/types.ts';

/** In code that is not parsed, a sink further than this from every changed line is not the change's doing. */
export const NEAR_LINES = 40;

/** The word that shows that a search could match in text that was not parsed. */
export function sinkFor(search: Search, language: string, text: string): string | undefined {
  if ('pattern' in search) return undefined;
  const isCalled = (pattern: string): string | undefined =>
    pattern
      .replace(/\$+[A-Z_][A-Z\d_]*/g, '')
      .match(/\w+(?=\s*\(|$)/g)
      ?.find((word) => new RegExp(`\\b${word}\\b`).test(text));
  if ('ast' in search) return isCalled(search.ast);
  const sinks = [search.args?.sinks ?? search.args?.to ?? []].flat().map(String);
  // A team's own sinks are patterns, where the built-in ones are kinds.
  const patterns = sinks.filter((sink) => search.tool === 'call' || /\W/.test(sink));
  // Ruby calls without brackets, and runs what stands in backticks.
  const calls = language === 'ruby' ? text.replace(/(?<=\w) (?=["'\w@])/g, '(').replace(/`|%x\b/g, ' system(') : text;
  return mentionsSink(language, calls, sinks) ?? patterns.map(isCalled).find(Boolean);
}

const textNearChange = memo(({ file, after }: Revision): string => {
  let reached = 0;
  const pieces = runsOf(file).map(({ newStart, newEnd }) => {
    const first = Math.max(reached, newStart - 1 - NEAR_LINES);
    return after.lines.slice(first, (reached = newEnd + NEAR_LINES)).join('\n');
  });
  return pieces.join('\n');
});

/** False where a rule proves a fault only by following data, and none of its sinks is written near the change. */
export function mayProveFault({ triggers }: Rule, revision: Revision): boolean {
  const { language } = revision.after;
  if (!hasProgramModel(language)) return true;
  return triggers
    .filter((trigger) => readsLanguage(trigger, language) && doubtOf(trigger) === 0)
    .some((trigger) => {
      const isPlainFlow = 'tool' in trigger && trigger.tool === 'flow' && !trigger.args?.team;
      return !isPlainFlow || sinkFor(trigger, language, textNearChange(revision)) !== undefined;
    });
}
