import * as v from 'valibot';
import type { Finding } from '../core/finding.ts';
import type { Placement, Report } from '../core/report.ts';
import { codeBlock, prose } from '../report/escape.ts';
import { BADGE, caveatOf, evidenceOf, fold, linkTo } from '../report/markdown-finding.ts';
import { measuredFindings } from '../report/summary.ts';
import type { Comment, Thread } from './conversation.ts';
import { SightingSchema, sightingOf } from './fate.ts';
import { type MarkerKind, readMarker, writeMarker } from './markers.ts';

const MOST_REPEATS = 20;
const LONGEST_FIX = 20_000;

const ThreadStateSchema = v.object({
  findings: v.array(SightingSchema),
  closed: v.optional(v.picklist(['fixed', 'dismissed'])),
});
export type ThreadState = v.InferOutput<typeof ThreadStateSchema>;

export const LINE: MarkerKind<ThreadState> = { name: 'finding', schema: ThreadStateSchema };

/** A thread that a line comment of ours opened. */
export interface OwnThread extends ThreadState {
  thread: Thread;
  opening: Comment;
}

export function ownThreads(threads: Thread[], channel: string): OwnThread[] {
  return threads.flatMap((thread) => {
    const [opening] = thread.comments.nodes;
    const state = opening && readMarker(opening, LINE, channel);
    return state ? [{ ...state, thread, opening }] : [];
  });
}

/** One fault, and the other places that have it. */
export type Group = [Finding, ...Finding[]];

/**
 * The line comments that are due. The limit counts those already posted for open findings too, so running the job
 * again says nothing more.
 */
export function dueGroups(report: Report, said: Set<string>): Group[] {
  const { placement } = report;
  if (!placement) return [];
  const faults = new Map<string, Finding[]>();
  for (const finding of measuredFindings(report)) {
    if (!inOneHunk(placement, finding.file, finding.line, finding.line)) continue;
    const key = JSON.stringify([finding.rule_id, finding.severity, finding.message]);
    const places = faults.get(key) ?? [];
    places.push(finding);
    faults.set(key, places);
  }
  return [...faults.values()].slice(0, placement.max_comments).flatMap((places): Group[] => {
    const [first, ...repeats] = places.slice(0, MOST_REPEATS + 1).filter(({ fingerprint }) => !said.has(fingerprint));
    return first ? [[first, ...repeats]] : [];
  });
}

function inOneHunk(placement: Placement | undefined, file: string, start: number, end: number): boolean {
  return !!placement?.hunks.some((hunk) => hunk.file === file && hunk.start_line <= start && end <= hunk.end_line);
}

/** One entry of a review's `comments`. */
export function lineComment(group: Group, report: Report, channel: string, filesUrl?: string): object {
  const [finding, ...repeats] = group;
  const { file, fix } = finding;
  // A suggestion replaces exactly the commented lines, so the comment moves to the fix.
  const offered =
    fix && fix.text.length <= LONGEST_FIX && inOneHunk(report.placement, file, fix.start_line, fix.end_line);
  const [start, end] = offered ? [fix.start_line, fix.end_line] : [finding.line, finding.line];
  const blocks = [
    `**${BADGE[finding.severity]}** ${prose(finding.message)}`,
    prose(finding.suggestion),
    offered && codeBlock(fix.text, 'suggestion'),
    repeats.length && `Also at ${repeats.map((repeat) => linkTo(repeat, filesUrl)).join(', ')}.`,
    ...caveatOf(finding),
    fold('Evidence', evidenceOf(finding)),
    `<sub>With write access, reply \`/ocr dismiss REASON\` to dismiss ${repeats.length ? `all ${group.length}` : 'it'} ` +
      'from the next run on.</sub>',
  ];
  return {
    path: file,
    line: end,
    side: 'RIGHT',
    ...(start < end && { start_line: start, start_side: 'RIGHT' }),
    body: writeMarker(LINE, channel, { findings: group.map(sightingOf) }) + blocks.filter(Boolean).join('\n\n'),
  };
}
