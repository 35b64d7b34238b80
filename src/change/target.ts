/** What to review. A revision is anything that git can resolve to a commit. */
export type Target =
  /** The index against HEAD. */
  | { kind: 'staged' }
  /** From `mergeBase`, by default the merge base of the two, to `head`. `base` is the target branch's tip. */
  | { kind: 'range'; base: string; head: string; mergeBase?: string }
  /** One commit against its first parent. */
  | { kind: 'commit'; commit: string }
  /** Every file of a commit. */
  | { kind: 'all'; head: string }
  /** Unified diffs, in the order in which they apply. They need no repository. */
  | { kind: 'patch'; patches: Patch[] };

export interface Patch {
  /** For messages. */
  name: string;
  text: string;
}
