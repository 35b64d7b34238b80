import { groupBy } from '../../core/groups.ts';
import { type Rewording, reworded, rewordingOf } from '../shared/words.ts';

/** The share of its tokens in which a copy may differ from its original, apart from the renaming. */
const MOST_OTHER_EDITS = 0.25;
/** What two equal tokens count for in an alignment. Two that differ count for 1. */
const EQUAL = 3;

/** A token of the original, and the one that stands for it in the copy. */
interface Pairing {
  before: string;
  after: string;
  /** In the copy. */
  position: number;
}

/** The one name that a renaming left out. */
export interface Leftover {
  /** The first token that was renamed. */
  label: Pairing;
  rewording: Rewording;
  position: number;
  token: string;
  meant: string;
  /** How many tokens were renamed. */
  renamed: number;
  /** How many tokens differ in other ways, numbers aside. */
  otherEdits: number;
}

/** Pairs as many equal tokens as it can, in order, and then the others that stand between them. */
function align(original: string[], copy: string[]): Pairing[] {
  // This spares the rows of a long table the search.
  if (original.length === copy.length)
    return copy.map((after, position) => ({ before: original[position] ?? '', after, position }));
  const width = copy.length + 1;
  const best = new Uint16Array((original.length + 1) * width);
  const at = (from: number, to: number): number => best[from * width + to] ?? 0;
  const paired = (from: number, to: number): number => at(from + 1, to + 1) + (original[from] === copy[to] ? EQUAL : 1);
  for (let from = original.length - 1; from >= 0; from--)
    for (let to = copy.length - 1; to >= 0; to--)
      best[from * width + to] = Math.max(paired(from, to), at(from + 1, to), at(from, to + 1));
  const pairings: Pairing[] = [];
  for (let from = 0, to = 0; from < original.length && to < copy.length;) {
    if (at(from, to) === paired(from, to))
      pairings.push({ before: original[from++] ?? '', after: copy[to] ?? '', position: to++ });
    else if (at(from, to) === at(from + 1, to)) from++;
    else to++;
  }
  return pairings;
}

/** A quick test: they have about the same length, and the copy has both old and new tokens. */
function mayBeCopy(original: string[], copy: string[]): boolean {
  if (Math.abs(original.length - copy.length) > MOST_OTHER_EDITS * Math.max(original.length, copy.length)) return false;
  const kept = copy.filter((token) => original.includes(token)).length;
  return kept < copy.length && kept * 3 >= copy.length;
}

/** The name that still has the original's words, in a copy where they were otherwise replaced. */
export function leftoverIn(copy: string[], original: string[]): Leftover | undefined {
  if (!mayBeCopy(original, copy)) return undefined;
  const pairings = align(original, copy);
  const edits = pairings.filter(({ before, after }) => before !== after && !/^\d/.test(before));
  const length = Math.max(original.length, copy.length);
  for (const group of groupBy(edits, ({ before, after }) => JSON.stringify(rewordingOf(before, after))).values()) {
    const [label] = group;
    const otherEdits = length - pairings.length + edits.length - group.length;
    if (!label || otherEdits > MOST_OTHER_EDITS * length) continue;
    const rewording = rewordingOf(label.before, label.after);
    const isSwap = rewording.from.length > 0 && rewording.to.length > 0;
    const renaming = (token: string): string | undefined =>
      group.find(({ before }) => before === token)?.after ?? (isSwap ? reworded(token, rewording) : undefined);
    const left = pairings.filter(({ before, after }) => before === after && renaming(after));
    const { after: token, position = 0 } = left[0] ?? {};
    const meant = token && renaming(token);
    if (!token || !meant || original.includes(meant) || left.length > group.length) continue;
    if (left.length === copy.filter((each) => each === token).length && left.every(({ after }) => after === token))
      return { label, rewording, position, token, meant, renamed: group.length, otherEdits };
  }
  return undefined;
}
