import type { ChangedFile } from '../change/types.ts';
import { groupBy } from '../core/groups.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { countWhile } from '../core/order.ts';
import type { Source } from '../syntax/source.ts';
import { identityOf, type Identity } from './identity.ts';
import { regionAt } from './region.ts';
import { type Candidate } from './search.ts';
import { doubtOf } from '../core/certainty.ts';

/** How the lines of a file's two sides correspond. */
export class LineMap {
  /** Each changed line, to the number of its hunk. */
  readonly added = new Map<number, number>();
  readonly removed = new Map<number, number>();
  private readonly addedLines: number[];
  private readonly keptBeforeRemoved: number[];

  constructor(file: ChangedFile) {
    for (const [index, hunk] of file.hunks.entries()) {
      for (const { kind, oldLine, newLine } of hunk.lines) {
        if (kind === 'added') this.added.set(newLine, index);
        if (kind === 'removed') this.removed.set(oldLine, index);
      }
    }
    this.addedLines = [...this.added.keys()];
    this.keptBeforeRemoved = [...this.removed.keys()].map((line, index) => line - index - 1);
  }

  /** Undefined for an added line. */
  baseLineOf(line: number): number | undefined {
    if (this.added.has(line)) return undefined;
    const kept = line - countWhile(this.addedLines, (added) => added < line);
    return kept + countWhile(this.keptBeforeRemoved, (before) => before < kept);
  }
}

export interface Located {
  candidate: Candidate;
  identity: Identity;
}

export function locate(candidates: Candidate[], source: Source): Located[] {
  const known = new Map<number, Identity>();
  return candidates.map((candidate) => {
    const { line, span } = candidate;
    const inComment = span !== undefined && regionAt(source, span.start) === 'comments';
    const key = inComment ? -line : line;
    const identity = known.get(key) ?? identityOf(source, line, inComment);
    known.set(key, identity);
    return { candidate, identity };
  });
}

interface Side {
  /** The line's number in the base. */
  baseLine(line: number): number | undefined;
  /** The hunk in which the change touched this line. */
  hunk(line: number): number | undefined;
}

type Key = (match: Located, side: Side) => unknown[];

/** Ways in which two matches are one, surest first. A key with an undefined part pairs nothing. */
const SAMENESS: Key[] = [
  ({ candidate }, side) => [side.baseLine(candidate.line), capturesOf(candidate) ?? ''],
  ({ candidate }, side) => [side.baseLine(candidate.line)],
  // Reformatted, moved within its function, or moved out of it.
  ({ identity }) => [identity.function, identity.code],
  ({ candidate, identity }, side) => [side.hunk(candidate.line) === undefined ? undefined : identity.code],
  // Edited elsewhere on its line, or with a variable renamed.
  ({ candidate, identity }, side) => [side.hunk(candidate.line), identity.function, capturesOf(candidate)],
  ({ candidate, identity }, side) => [side.hunk(candidate.line), identity.shape],
];

function capturesOf({ captures }: Candidate): string | undefined {
  const parts = Object.entries(captures).filter(([name]) => name !== '0');
  return parts.length > 0 ? withoutLayout(JSON.stringify(parts)) : undefined;
}

/** Pairs each match of the head with at most one of the base, and gives what is left over on each side. */
export function unpaired(head: Located[], base: Located[], lines: LineMap): { introduced: Located[]; gone: Located[] } {
  const headSide: Side = { baseLine: (line) => lines.baseLineOf(line), hunk: (line) => lines.added.get(line) };
  const baseSide: Side = { baseLine: (line) => line, hunk: (line) => lines.removed.get(line) };
  const introduced = new Set(head);
  const gone = new Set(base);
  for (const keyOf of SAMENESS) {
    if (introduced.size === 0 || gone.size === 0) break;
    const text = (match: Located, side: Side): string | undefined => {
      const parts = keyOf(match, side);
      return parts.includes(undefined) ? undefined : parts.join('\n');
    };
    const waiting = groupBy([...gone].reverse(), (match) => text(match, baseSide));
    waiting.delete(undefined);
    for (const match of introduced) {
      const group = waiting.get(text(match, headSide)) ?? [];
      // What was only suspected and is now proved has become worse.
      const index = group.findLastIndex((old) => doubtOf(old.candidate) <= doubtOf(match.candidate));
      if (index === -1) continue;
      gone.delete(group.splice(index, 1)[0] as Located);
      introduced.delete(match);
    }
  }
  return { introduced: [...introduced], gone: [...gone] };
}
