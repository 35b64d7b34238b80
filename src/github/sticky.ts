import * as v from 'valibot';
import type { Report } from '../core/report.ts';
import { clip } from '../report/escape.ts';
import { type MarkdownOptions, type SinceLastPush, renderMarkdown } from '../report/markdown.ts';
import { countedFindings } from '../report/summary.ts';
import type { Conversation, IssueComment } from './conversation.ts';
import { type MarkerKind, hasMarker, writeMarker } from './markers.ts';
import { type FindingState, FindingRefSchema, currentFingerprints, refOf, stateOf } from './tracking.ts';

const LONGEST_BODY = 65_536;
const LONGEST_MARKER = 20_000;

const ListSchema = v.array(v.object({ ...FindingRefSchema.entries, message: v.string() }));

/** The findings that were open at `head`, and at the push before it. A list that would not fit is absent. */
const StickyStateSchema = v.object({ head: v.string(), open: v.optional(ListSchema), before: v.optional(ListSchema) });
export type StickyState = v.InferOutput<typeof StickyStateSchema>;

export const STICKY: MarkerKind<StickyState> = { name: 'summary', schema: StickyStateSchema };

/** Oldest first. Any but the first is a duplicate. */
export function stickyComments({ comments }: Conversation, channel: string): IssueComment[] {
  return comments.filter((comment) => hasMarker(comment, STICKY, channel));
}

/** Compares a report with the last push's. A second run on one commit makes the same comparison. */
export function compareWithLastPush(
  report: Report,
  head: string,
  stored?: StickyState,
): { state: StickyState; progress?: SinceLastPush } {
  const before = stored?.head === head ? stored.before : stored?.open;
  const current = countedFindings(report).map((one) => ({ ...refOf(one), message: clip(one.message, 120) }));
  if (!before) return { state: { head, open: current } };
  const known = currentFingerprints(before, report);
  const states = before.map((ref) => stateOf(ref, report, known));
  const having = (state: FindingState): typeof before => before.filter((_, at) => states[at] === state);
  return {
    state: { head, before, open: [...current, ...having('unknown')] },
    progress: {
      fresh: current.map(({ fingerprint }) => fingerprint).filter((fingerprint) => !known.has(fingerprint)),
      fixed: having('fixed'),
    },
  };
}

export function stickyBody(report: Report, channel: string, state: StickyState, options: MarkdownOptions): string {
  const full = writeMarker(STICKY, channel, state);
  const marker = full.length <= LONGEST_MARKER ? full : writeMarker(STICKY, channel, { head: state.head });
  return marker + renderMarkdown(report, { ...options, maxBytes: LONGEST_BODY - marker.length });
}
