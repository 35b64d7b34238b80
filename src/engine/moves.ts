import type { ChangedFile } from '../change/types.ts';
import { rank } from '../core/severity.ts';
import { groupBy } from '../core/groups.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { FileReview, type Detection, type Trace } from './file.ts';
import type { Settings } from './reading.ts';

/** A statement is looked for by its start, which a formatter seldom breaks. */
const CLUE_LENGTHS = [4, 8, 16];

/** Leaves out the faults that the change only carried over from another file. */
export async function withoutMoved(
  detections: Detection[],
  files: ChangedFile[],
  settings: Settings,
): Promise<Detection[]> {
  const traced = detections.filter(({ trace }) => trace);
  if (traced.length === 0 || files.length < 2) return detections;
  const byClue = new Map<string, Set<string>>();
  for (const { trace } of traced) {
    for (const length of CLUE_LENGTHS) {
      const clue = trace?.code.slice(0, length) ?? '';
      byClue.set(clue, (byClue.get(clue) ?? new Set<string>()).add(trace?.rule ?? ''));
    }
  }

  const departed: Trace[] = [];
  for (const file of files) {
    const ruleIds = new Set<string>();
    for (const { kind, text } of file.hunks.flatMap((hunk) => hunk.lines)) {
      if (kind !== 'removed') continue;
      const code = withoutLayout(text);
      const clue = code.slice(
        0,
        CLUE_LENGTHS.findLast((length) => length <= code.length),
      );
      for (const id of byClue.get(clue) ?? []) ruleIds.add(id);
    }
    if (ruleIds.size === 0) continue;
    // A file that cannot be read vouches for nothing, so the findings stand.
    const traces = await new FileReview(file, files, settings).departures(ruleIds).catch(() => []);
    for (const trace of traces) departed.push(trace);
  }

  const keyOf = ({ rule, code }: Trace): string => `${rule} ${code}`;
  const waiting = groupBy(departed, keyOf);
  return detections.filter(({ trace }) => {
    if (!trace) return true;
    const group = waiting.get(keyOf(trace)) ?? [];
    // A fault that has become surer or graver on the way is new.
    const index = group.findLastIndex((old) => old.doubt <= trace.doubt && rank(old.severity) <= rank(trace.severity));
    return index === -1 || group.splice(index, 1).length === 0;
  });
}
