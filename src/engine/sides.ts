import type { Revision } from '../checks/tool.ts';
import { groupBy } from '../core/groups.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import type { Source } from '../syntax/source.ts';
import { identityOf, type Identity } from './identity.ts';
import type { LineMap } from '../change/lines.ts';
import { regionAt } from './region.ts';
import type { Candidate } from './conditions.ts';
import { type Trace, isNoWorse, isRefactored, isRenamedCopy, traceOf } from './trace.ts';

export interface Located {
  candidate: Candidate;
  identity: Identity;
  trace: Trace;
}

export function locate(candidates: Candidate[], { before, after }: Revision, side: 'before' | 'after'): Located[] {
  const [source, otherSide]: [Source, Source] = side === 'before' ? [before, after] : [after, before];
  const known = new Map<number, Identity>();
  return candidates.map((candidate) => {
    const { line, span } = candidate;
    const inComment = span !== undefined && regionAt(source, span.start) === 'comments';
    const key = inComment ? -line : line;
    const identity = known.get(key) ?? identityOf(source, line, inComment);
    known.set(key, identity);
    return { candidate, identity, trace: traceOf(candidate, identity, source, otherSide) };
  });
}

/** Where a match stands in the diff. */
interface Position {
  /** Its line's number in the base. Undefined for an added line. */
  baseLine: number | undefined;
  /** The hunk that adds or removes its line. Undefined for an unchanged one. */
  hunk: number | undefined;
}

interface Pairing {
  /** Equal for two matches that may be one. A key with an undefined part pairs nothing. */
  key(match: Located, position: Position): unknown[];
  /** What it takes besides. */
  holds?(old: Trace, now: Trace): boolean;
  /** What it takes besides, when they stand in different functions. */
  acrossFunctions?(old: Trace, now: Trace): boolean;
}

const isNotSwapped = (old: Trace, now: Trace): boolean => !(old.lasting && now.lasting);
const ifChanged = ({ hunk }: Position, key: unknown[]): unknown[] => (hunk === undefined ? [undefined] : key);

/** Ways in which two matches are one, surest first. */
const PAIRINGS: Pairing[] = [
  { key: ({ candidate }, { baseLine }) => [baseLine, capturesOf(candidate) ?? ''], acrossFunctions: isNotSwapped },
  { key: (_, { baseLine }) => [baseLine], acrossFunctions: isNotSwapped },
  // Reformatted, or moved within its function.
  { key: ({ trace }) => [trace.scope, trace.code] },
  // Moved out of its function.
  { key: ({ trace }, position) => ifChanged(position, [trace.code]), acrossFunctions: isRefactored },
  // Edited elsewhere on its line.
  {
    key: ({ candidate, identity }, { hunk }) => [hunk, identity.function, capturesOf(candidate)],
    acrossFunctions: isRefactored,
  },
  // Partly mended: fewer of the same untrusted values reach it.
  {
    key: ({ candidate, trace }, { hunk }) => [hunk, trace.scope, candidate.captures.sink],
    holds: (old, now) => now.sources.length > 0 && now.sources.every((source) => old.sources.includes(source)),
  },
  // With a variable renamed, in place and then moved as well.
  { key: ({ trace }, { hunk }) => [hunk, trace.shape], acrossFunctions: isRefactored },
  {
    key: ({ trace }, position) => ifChanged(position, [trace.scope ? trace.shape : undefined]),
    acrossFunctions: isRenamedCopy,
  },
];

function capturesOf({ captures }: Candidate): string | undefined {
  const parts = Object.entries(captures).filter(([name]) => name !== '0');
  return parts.length > 0 ? withoutLayout(JSON.stringify(parts)) : undefined;
}

/** Pairs each match of the head with at most one of the base, and gives what is left over on each side. */
export function unpaired(head: Located[], base: Located[], lines: LineMap): { introduced: Located[]; gone: Located[] } {
  const inHead = (line: number): Position => ({ baseLine: lines.baseLineOf(line), hunk: lines.added.get(line) });
  const inBase = (line: number): Position => ({ baseLine: line, hunk: lines.removed.get(line) });
  const introduced = new Set(head);
  const gone = new Set(base);
  for (const { key, holds = () => true, acrossFunctions } of PAIRINGS) {
    if (introduced.size === 0 || gone.size === 0) break;
    const keyOf = (match: Located, positionOf: (line: number) => Position): string | undefined => {
      const parts = key(match, positionOf(match.candidate.line));
      return parts.includes(undefined) ? undefined : parts.join('\n');
    };
    const waiting = groupBy([...gone].reverse(), (match) => keyOf(match, inBase));
    waiting.delete(undefined);
    for (const match of introduced) {
      const now = match.trace;
      const group = waiting.get(keyOf(match, inHead)) ?? [];
      const index = group.findLastIndex(
        ({ trace: old }) =>
          isNoWorse(old, now) && holds(old, now) && (old.scope === now.scope || acrossFunctions?.(old, now)),
      );
      if (index === -1) continue;
      gone.delete(group.splice(index, 1)[0] as Located);
      introduced.delete(match);
    }
  }
  return { introduced: [...introduced], gone: [...gone] };
}
