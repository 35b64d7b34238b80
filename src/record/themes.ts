import * as v from 'valibot';
import { groupBy } from '../core/groups.ts';
import { compareText } from '../core/order.ts';
import { type WordWeights, likeness, weighWords } from '../core/words.ts';
import { CATEGORIES, type CommentEntry, type NoteEntry } from './entry.ts';

/** Comments whose wording is this alike ask for the same thing. */
const LEAST_LIKENESS = 0.4;
const ID_DIGITS = 8;
const NAME_CHARACTERS = 80;
const SHOWN_COMMENTS = 3;

export const ThemeSchema = v.object({
  /** The start of its first comment's id. */
  id: v.string(),
  name: v.string(),
  /** Null when no model has filed any of its comments. */
  category: v.nullable(v.picklist(CATEGORIES)),
  /** The rule that most of its comments were filed under. Null for a theme that no rule covers. */
  rule_id: v.nullable(v.string()),
  count: v.number(),
  /** The latest few. */
  comments: v.array(v.string()),
});
export type Theme = v.InferOutput<typeof ThemeSchema>;

/** Oldest first. Notes that were merged can hold a comment twice, and the later filing counts. */
export function commentsIn(entries: NoteEntry[]): CommentEntry[] {
  const comments = entries.filter((entry) => entry.type === 'comment').sort((a, b) => compareText(a.time, b.time));
  return [...new Map(comments.map((comment) => [comment.id, comment])).values()];
}

/** Each comment joins the first group that has its theme, or else that of the comment that it is most like. */
export function groupComments(comments: CommentEntry[]): CommentEntry[][] {
  const weights = weighWords(comments.map(({ theme, comment }) => `${theme ?? ''} ${comment}`));
  const groups: CommentEntry[][] = [];
  const byTheme = new Map<string | undefined, CommentEntry[]>();
  const firsts: { words: WordWeights; group: CommentEntry[] }[] = [];
  for (const [at, comment] of comments.entries()) {
    const words = weights[at] as WordWeights;
    const theme = comment.theme?.toLowerCase();
    let best = { score: LEAST_LIKENESS, group: byTheme.get(theme) };
    for (const other of best.group ? [] : firsts) {
      const score = likeness(words, other.words);
      if (score >= best.score) best = { score, group: other.group };
    }
    const group = best.group ?? [];
    if (group.push(comment) === 1) groups.push(group);
    // Only the first few comments of a group stand for it, so that it cannot drift to another subject.
    if (group.length <= SHOWN_COMMENTS) firsts.push({ words, group });
    if (theme) byTheme.set(theme, group);
  }
  return groups;
}

function commonest<Value>(values: Value[]): Value | undefined {
  return [...groupBy(values, (value) => value)].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

export function themeOf(group: CommentEntry[]): Theme {
  const [first] = group as [CommentEntry];
  const filed = group.filter(({ category }) => category !== null);
  return {
    id: first.id.slice(0, ID_DIGITS),
    name: commonest(group.flatMap(({ theme }) => theme ?? [])) ?? first.comment.slice(0, NAME_CHARACTERS),
    category: commonest(filed.map(({ category }) => category)) ?? null,
    rule_id: commonest(filed.map(({ rule_id }) => rule_id)) ?? null,
    count: group.length,
    comments: group.slice(-SHOWN_COMMENTS).map(({ comment }) => comment),
  };
}

/** What reviewers have asked for more than once, the most frequent first. */
export function recurringThemes(comments: CommentEntry[]): Theme[] {
  const faults = comments.filter(({ category }) => category !== 'remark');
  return groupComments(faults)
    .filter(({ length }) => length > 1)
    .sort((a, b) => b.length - a.length)
    .map(themeOf);
}
