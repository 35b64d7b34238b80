import * as v from 'valibot';
import type { Report } from '../core/report.ts';
import { clip } from '../report/escape.ts';
import { type MarkdownOptions, type Progress, renderMarkdown } from '../report/markdown.ts';
import { measuredFindings } from '../report/summary.ts';
import { SightingSchema, fateOf, sightingOf } from './fate.ts';
import { type MarkerKind, writeMarker } from './markers.ts';

const LONGEST_BODY = 65_536;
const LONGEST_MARKER = 20_000;

const Remembered = v.array(v.object({ ...SightingSchema.entries, message: v.string() }));

/** The findings that were open at `head`, and at the push before it. A list that would not fit is absent. */
const MemorySchema = v.object({ head: v.string(), open: v.optional(Remembered), before: v.optional(Remembered) });
export type Memory = v.InferOutput<typeof MemorySchema>;

export const STICKY: MarkerKind<Memory> = { name: 'summary', schema: MemorySchema };

/** Compares a report with what the sticky comment remembers. A second run on one commit makes the same comparison. */
export function remember(report: Report, head: string, earlier?: Memory): { memory: Memory; progress?: Progress } {
  const before = earlier?.head === head ? earlier.before : earlier?.open;
  const current = measuredFindings(report).map((one) => ({ ...sightingOf(one), message: clip(one.message, 120) }));
  if (!before) return { memory: { head, open: current } };
  const known = new Set(before.map(({ fingerprint }) => fingerprint));
  return {
    memory: { head, before, open: [...current, ...before.filter((one) => fateOf(one, report) === 'unknown')] },
    progress: {
      fresh: current.map(({ fingerprint }) => fingerprint).filter((fingerprint) => !known.has(fingerprint)),
      fixed: before.filter((one) => fateOf(one, report) === 'fixed'),
    },
  };
}

export function stickyBody(report: Report, channel: string, memory: Memory, options: MarkdownOptions): string {
  const full = writeMarker(STICKY, channel, memory);
  const marker = full.length <= LONGEST_MARKER ? full : writeMarker(STICKY, channel, { head: memory.head });
  return marker + renderMarkdown(report, { ...options, maxBytes: LONGEST_BODY - marker.length });
}
