import * as v from 'valibot';
import { groupBy } from '../core/groups.ts';
import { compareText } from '../core/order.ts';
import type { FindingSummary, NoteEntry, ReviewEntry, VerdictEntry } from './entry.ts';
import type { CommitGraph } from './history.ts';
import { ThemeSchema, commentsIn, recurringThemes } from './themes.ts';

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
  /** People's own review comments, and what they ask for more than once. */
  comments: v.number(),
  themes: v.array(ThemeSchema),
});
export type Stats = v.InferOutput<typeof StatsSchema>;

/** What became of one finding. */
interface Tracked {
  /** The latest one. */
  fingerprint: string;
  rule: string;
  found: number;
  /** The last review that reported it. */
  seen?: { at: number; finding: ReviewEntry['findings'][number] };
  state: 'open' | 'fixed' | 'dismissed';
  fixedAt?: number;
  verdict?: VerdictEntry['verdict'];
}

type Named = Pick<FindingSummary, 'fingerprint' | 'former_fingerprints' | 'rule_id'>;
type TimedReview = ReviewEntry & { when: number };

export async function statsOf(entries: NoteEntry[], history: CommitGraph, now = Date.now()): Promise<Stats> {
  const reviews = entries
    .filter((entry) => entry.type === 'review')
    .map((review) => ({ ...review, when: history.timeOf(review.head) ?? Date.parse(review.time) }))
    .sort((a, b) => a.when - b.when || compareText(a.time, b.time));

  const byFingerprint = new Map<string, Tracked>();
  const track = ({ fingerprint, rule_id, former_fingerprints = [] }: Named, found: number): Tracked => {
    // A finding keeps its record through a rename. Only one finding can inherit each record.
    const inherited = former_fingerprints.find((former) => byFingerprint.get(former)?.fingerprint === former);
    let tracked = byFingerprint.get(fingerprint);
    if (!tracked) {
      const earlier = inherited === undefined ? undefined : byFingerprint.get(inherited);
      tracked = Object.assign(earlier ?? { rule: rule_id, found, state: 'open' as const }, { fingerprint });
      byFingerprint.set(fingerprint, tracked);
    }
    return tracked;
  };
  for (const [at, review] of reviews.entries()) {
    for (const finding of review.findings) track(finding, review.when).seen = { at, finding };
    for (const finding of review.dismissed) track(finding, review.when).state = 'dismissed';
  }
  for (const tracked of new Set(byFingerprint.values())) {
    if (tracked.state === 'open') tracked.fixedAt = await timeOfFix(tracked, reviews, history);
    if (tracked.fixedAt !== undefined) tracked.state = 'fixed';
  }
  const verdicts = entries.filter((entry) => entry.type === 'verdict').sort((a, b) => compareText(a.time, b.time));
  for (const entry of verdicts) track(entry, Date.parse(entry.time)).verdict = entry.verdict;

  const byRule = groupBy(new Set(byFingerprint.values()), ({ rule }) => rule);
  const rules = [...byRule].map(([id, ofRule]) => ruleStats(id, ofRule, now));
  rules.sort((a, b) => b.fired - a.fired || compareText(a.rule_id, b.rule_id));
  const comments = commentsIn(entries);
  return {
    schema_version: 1,
    reviews: reviews.length,
    rules,
    comments: comments.length,
    themes: recurringThemes(comments),
  };
}

/** A finding is fixed when a later review of the same code no longer has it, or when its line has been changed since. */
async function timeOfFix({ seen }: Tracked, reviews: TimedReview[], history: CommitGraph): Promise<number | undefined> {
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

/** A person's verdict comes before what the reviews suggest. */
function stateOf({ state, verdict }: Tracked): Tracked['state'] {
  if (verdict === 'wrong' || verdict === 'dismissed') return 'dismissed';
  return verdict === 'fixed' ? 'fixed' : state;
}

function ruleStats(id: string, findings: Tracked[], now: number): RuleStats {
  const having = (state: Tracked['state']): Tracked[] => findings.filter((one) => stateOf(one) === state);
  const [fixed, dismissed, open] = [having('fixed'), having('dismissed'), having('open')];
  const hours = fixed.flatMap(({ found, fixedAt }) =>
    fixedAt === undefined ? [] : [Math.max(0, fixedAt - found) / HOUR],
  );
  const ignored = open.filter((one) => now - one.found > IGNORED_AFTER && one.verdict !== 'useful');
  const weeksAgo = (one: Tracked): number => Math.max(0, Math.floor((now - one.found) / WEEK));

  let retire: string | null = null;
  if (findings.length >= ENOUGH && dismissed.length * 2 >= findings.length) {
    retire = `${dismissed.length} of ${findings.length} were dismissed`;
  } else if (findings.length >= ENOUGH && dismissed.length + ignored.length >= 0.8 * findings.length) {
    retire = `${dismissed.length + ignored.length} of ${findings.length} were dismissed or left open for four weeks`;
  }
  return {
    rule_id: id,
    fired: findings.length,
    fixed: fixed.length,
    dismissed: dismissed.length,
    open: open.length,
    median_hours_to_fix: median(hours),
    weekly: Array.from({ length: WEEKS }, (_, at) => findings.filter((one) => weeksAgo(one) === WEEKS - 1 - at).length),
    retire,
  };
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : Math.round(((low + high) / 2) * 100) / 100;
}
