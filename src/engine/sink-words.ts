import { runsOf } from '../change/lines.ts';
import type { Revision } from '../checks/tool.ts';
import { doubtOf } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { modelsOf } from '../frameworks/models.ts';
import { hasProgramModel } from '../languages/names.ts';
import { readsLanguage } from '../policy/scope.ts';
import type { Rule, Search } from '../policy/types.ts';

/** In code that is not parsed, a sink further than this from every changed line is not the change's doing. */
export const NEAR_LINES = 40;

/** The first word that is called or assigned like a sink of one of these kinds. */
function sinkWord(language: string, text: string, kinds: string[], proving: string | undefined): string | undefined {
  const sinks = modelsOf(language).table('sinks');
  const isMentioned = (module: string): boolean => proving?.includes(/\w+/.exec(module)?.[0] ?? '') === true;
  for (const [, word = '', after] of text.matchAll(/(?<![\w$])([\w$]+)\s{0,9}(\(|=(?!=))/g)) {
    const use = after === '(' ? 'call' : 'assign';
    const fitting = sinks
      .endingIn(word)
      .filter(({ pattern, tag }) => pattern.use === use && kinds.includes(tag.meaning));
    const mayProve = ({ pattern, tag }: (typeof fitting)[number]): boolean =>
      !pattern.guess && (tag.framework.imports?.some(isMentioned) ?? true);
    if (proving === undefined ? fitting.length > 0 : fitting.some(mayProve)) return word;
  }
  return undefined;
}

/**
 * The word that shows that a search could match in text that was not parsed. With `proving`, the whole file's text, only
 * a sink counts that is no guess and whose library that file mentions.
 */
export function sinkFor(search: Search, language: string, text: string, proving?: string): string | undefined {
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
  return sinkWord(language, calls, sinks, proving) ?? patterns.map(isCalled).find(Boolean);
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
      return !isPlainFlow || sinkFor(trigger, language, textNearChange(revision), revision.after.text) !== undefined;
    });
}
