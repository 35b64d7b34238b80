import * as v from 'valibot';
import { compareText } from '../core/order.ts';
import type { Entry, ReviewEntry, VerdictEntry } from './entry.ts';
import type { History } from './history.ts';

const HOUR = 3_600_000;
const WEEK = 7 * 24 * HOUR;
const WEEKS = 12;
/** Fewer findings than this say little about a rule. */
const ENOUGH = 5;
const IGNORED_AFTER = 4 * WEEK;

const RuleStatsSchema = v.object({
  rule_id: v.string(),
  /** A finding counts once, however many reviews repeat it. */
  fired: v.number(),
  fixed: v.number(),
  dismissed: v.number(),
  open: v.number(),
  median_hours_to_fix: v.nullable(v.number()),
  /** New findings in each of the last twelve weeks, oldest first. */
  weekly: v.array(v.number()),
  /** Why the rule is worth retiring. */
  retire: v.nullable(v.string()),
});
export type RuleStats = v.InferOutput<typeof RuleStatsSchema>;

export const StatsSchema = v.object({
  schema_version: v.literal(1),
  reviews: v.number(),
  rules: v.array(RuleStatsSchema),
});
export type Stats = v.InferOutput<typeof StatsSchema>;

/** What became of one finding. */
interface Life {
  rule: string;
  found: number;
  /** The last review that reported it. */
  seen?: { at: number; finding: ReviewEntry['findings'][number] };
  fate: 'open' | 'fixed' | 'dismissed';
  fixedAt?: number;
  verdict?: VerdictEntry['verdict'];
}

type TimedReview = ReviewEntry & { when: number };

export async function statsOf(entries: Entry[], history: History, now = Date.now()): Promise<Stats> {
  const reviews = entries
    .filter((entry) => entry.type === 'review')
    .map((review) => ({ ...review, when: history.timeOf(review.head) ?? Date.parse(review.time) }))
    .sort((a, b) => a.when - b.when || compareText(a.time, b.time));

  const lives = new Map<string, Life>();
  const lifeOf = ({ fingerprint, rule_id }: { fingerprint: string; rule_id: string }, found: number): Life => {
    const life = lives.get(fingerprint) ?? { rule: rule_id, found, fate: 'open' };
    lives.set(fingerprint, life);
    return life;
  };
  for (const [at, review] of reviews.entries()) {
    for (const finding of review.findings) lifeOf(finding, review.when).seen = { at, finding };
    for (const finding of review.dismissed) lifeOf(finding, review.when).fate = 'dismissed';
  }
  for (const life of lives.values()) {
    if (life.fate === 'open') life.fixedAt = await timeOfFix(life, reviews, history);
    if (life.fixedAt !== undefined) life.fate = 'fixed';
  }
  const verdicts = entries.filter((entry) => entry.type === 'verdict').sort((a, b) => compareText(a.time, b.time));
  for (const entry of verdicts) lifeOf(entry, Date.parse(entry.time)).verdict = entry.verdict;

  const byRule = new Map<string, Life[]>([...lives.values()].map((life) => [life.rule, []]));
  for (const life of lives.values()) byRule.get(life.rule)?.push(life);
  const rules = [...byRule].map(([id, ofRule]) => ruleStats(id, ofRule, now));
  rules.sort((a, b) => b.fired - a.fired || compareText(a.rule_id, b.rule_id));
  return { schema_version: 1, reviews: reviews.length, rules };
}

/** A finding is fixed when a later review of the same code no longer has it, or when its line has been changed since. */
async function timeOfFix({ seen }: Life, reviews: TimedReview[], history: History): Promise<number | undefined> {
  const last = seen && reviews[seen.at];
  if (!seen || !last?.head) return undefined;
  const { base, head } = last;
  const covers = (later: TimedReview): boolean =>
    // A commit that no branch leads to has been amended or rebased, or is not in this clone.
    history.timeOf(head) === undefined
      ? later.base === base
      : history.follows(later.head, head) &&
        (later.base === null || (base !== null && !history.follows(later.base, head)));
  const clearing = reviews
    .slice(seen.at + 1)
    .find((later) => later.head !== head && later.read_by.includes(seen.finding.source) && covers(later));
  return clearing?.when ?? history.timeOfEdit(head, seen.finding.file, seen.finding.line);
}

/** A person's word comes before what the reviews suggest. */
function fateOf({ fate, verdict }: Life): Life['fate'] {
  if (verdict === 'wrong' || verdict === 'dismissed') return 'dismissed';
  return verdict === 'fixed' ? 'fixed' : fate;
}

function ruleStats(id: string, lives: Life[], now: number): RuleStats {
  const having = (fate: Life['fate']): Life[] => lives.filter((life) => fateOf(life) === fate);
  const [fixed, dismissed, open] = [having('fixed'), having('dismissed'), having('open')];
  const hours = fixed.flatMap(({ found, fixedAt }) =>
    fixedAt === undefined ? [] : [Math.max(0, fixedAt - found) / HOUR],
  );
  const ignored = open.filter((life) => now - life.found > IGNORED_AFTER && life.verdict !== 'useful');
  const weeksAgo = (life: Life): number => Math.max(0, Math.floor((now - life.found) / WEEK));

  let retire: string | null = null;
  if (lives.length >= ENOUGH && dismissed.length * 2 >= lives.length) {
    retire = `${dismissed.length} of ${lives.length} were dismissed`;
  } else if (lives.length >= ENOUGH && dismissed.length + ignored.length >= 0.8 * lives.length) {
    retire = `${dismissed.length + ignored.length} of ${lives.length} were dismissed or left open for four weeks`;
  }
  return {
    rule_id: id,
    fired: lives.length,
    fixed: fixed.length,
    dismissed: dismissed.length,
    open: open.length,
    median_hours_to_fix: median(hours),
    weekly: Array.from({ length: WEEKS }, (_, at) => lives.filter((life) => weeksAgo(life) === WEEKS - 1 - at).length),
    retire,
  };
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : Math.round(((low + high) / 2) * 100) / 100;
}
