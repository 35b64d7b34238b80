import * as v from 'valibot';
import type { Finding } from '../core/finding.ts';
import { groupBy } from '../core/groups.ts';
import type { Placement, Report } from '../core/report.ts';
import { rank } from '../core/severity.ts';
import { codeBlock, prose } from '../report/escape.ts';
import { BADGE, caveatOf, evidenceOf, fold, linkTo, sourceMark } from '../report/markdown-finding.ts';
import { countedFindings } from '../report/summary.ts';
import type { Comment, Thread } from './conversation.ts';
import { type MarkerKind, readMarker, writeMarker } from './markers.ts';
import { FindingRefSchema, refOf } from './tracking.ts';

const MOST_REPEATS = 20;
const LONGEST_FIX = 20_000;
/** Version 0.1.0 did not store whether a finding is a secret, but its comment names the rule. */
const LEGACY_SECRET = /<sub>rule `security\/(secret-token|private-key|hardcoded-password)`/;

const ThreadStateSchema = v.object({
  findings: v.array(FindingRefSchema),
  /** The commit that was reviewed. */
  head: v.optional(v.string()),
  closed: v.optional(v.picklist(['fixed', 'dismissed', 'removed', 'replaced'])),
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
    if (!state) return [];
    const secret = LEGACY_SECRET.test(opening.body);
    const findings = state.findings.map((ref) => (secret ? { ...ref, secret } : ref));
    return [{ ...state, findings, thread, opening }];
  });
}

/** One fault, and the other places that have it. */
export type Group = [Finding, ...Finding[]];

/**
 * The line comments that are due. The limit counts those already posted for open findings too, so running the job
 * again posts no more.
 */
export function dueGroups(report: Report, commented: Set<string>): Group[] {
  const { placement } = report;
  if (!placement) return [];
  const placed = countedFindings(report).filter(
    ({ commit, file, line }) => !commit && inOneHunk(placement, file, line, line),
  );
  const faults = groupBy(placed.sort(worstFirst), ({ rule_id, severity, message }) =>
    JSON.stringify([rule_id, severity, message]),
  );
  return [...faults.values()].slice(0, placement.max_comments).flatMap((places): Group[] => {
    const [first, ...repeats] = places
      .slice(0, MOST_REPEATS + 1)
      .filter(({ fingerprint }) => !commented.has(fingerprint));
    return first ? [[first, ...repeats]] : [];
  });
}

/** At one severity, the surest first. */
const SOURCES: Finding['source'][] = ['rule', 'import', 'model'];

function worstFirst(a: Finding, b: Finding): number {
  return rank(a.severity) - rank(b.severity) || SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source);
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
  const byModel = finding.source === 'model';
  const blocks = [
    `**${BADGE[finding.severity]}**${sourceMark(finding)} ${prose(finding.message)}`,
    prose(finding.suggestion),
    offered && codeBlock(fix.text, 'suggestion'),
    repeats.length && `Also at ${repeats.map((repeat) => linkTo(repeat, filesUrl)).join(', ')}.`,
    ...caveatOf(finding),
    fold('Evidence', evidenceOf(finding)),
    `<sub>${byModel ? 'A language model found this, and it can be wrong. ' : ''}` +
      `With write access, reply \`/ocr dismiss REASON\` to dismiss ${repeats.length ? `all ${group.length}` : 'it'} ` +
      'from the next run on.</sub>',
  ];
  const state = { findings: group.map(refOf), head: report.range.head ?? undefined };
  return {
    path: file,
    line: end,
    side: 'RIGHT',
    ...(start < end && { start_line: start, start_side: 'RIGHT' }),
    body: writeMarker(LINE, channel, state) + blocks.filter(Boolean).join('\n\n'),
  };
}
