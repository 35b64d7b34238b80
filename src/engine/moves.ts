import { groupBy } from '../core/groups.ts';
import { rank } from '../core/severity.ts';
import type { Projects } from '../project/index.ts';
import { FileReview, type Detection, type Movable } from './file.ts';
import type { Settings } from './file-policy.ts';
import { isNoWorse, isRefactored, isRenamedCopy } from './trace.ts';

/** Leaves out the faults that the change only carried over from another file. */
export async function withoutMoved(
  detections: Detection[],
  projects: Projects,
  settings: Settings,
): Promise<Detection[]> {
  const added = detections.flatMap(({ movable }) => movable ?? []);
  if (added.length === 0 || projects.files.length < 2) return detections;
  const byWord = groupBy(added, ({ word }) => word);
  const rulesByWord = new Map([...byWord].map(([word, all]) => [word, new Set(all.map(({ rule }) => rule))]));

  let gone: Movable[] = [];
  for (const file of projects.files) {
    const removed = file.hunks.flatMap((hunk) => hunk.lines).filter(({ kind }) => kind === 'removed');
    const words = new Set(removed.flatMap(({ text }) => ['', ...(text.match(/[A-Za-z]+/g) ?? [])]));
    const ruleIds = new Set([...words].flatMap((word) => [...(rulesByWord.get(word) ?? [])]));
    if (ruleIds.size === 0) continue;
    // If the file cannot be read, the findings stand.
    for (const each of await new FileReview(file, projects, settings).removedMatches(ruleIds).catch(() => []))
      gone.push(each);
  }

  const paired = new Set<Movable | undefined>();
  for (const [part, isSame] of [
    ['code', isRefactored],
    ['shape', isRenamedCopy],
  ] as const) {
    const waiting = groupBy(gone, (old) => `${old.rule} ${old[part]}`);
    for (const now of added.filter((each) => !paired.has(each))) {
      const group = waiting.get(`${now.rule} ${now[part]}`) ?? [];
      const index = group.findLastIndex(
        (old) => isNoWorse(old, now) && rank(old.severity) <= rank(now.severity) && isSame(old, now),
      );
      if (index !== -1) paired.add(now).add(group.splice(index, 1)[0]);
    }
    gone = gone.filter((old) => !paired.has(old));
  }
  return detections.filter(({ movable }) => !paired.has(movable));
}
