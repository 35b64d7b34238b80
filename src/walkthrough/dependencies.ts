import { type Dependency, dependenciesIn, isManifest } from '../artifacts/dependencies.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import type { Source } from '../syntax/source.ts';
import { type OpenFile, type Place, basePlace, groupsOf, headPlace } from './file.ts';
import { quoted } from './wording.ts';

interface Entry {
  place: Place;
  text: string;
  /** New code and breaking releases come first. */
  urgency: number;
}

/** The number that a breaking release raises: the first, or below 1.0 the second. */
function majorOf(version: string): string | undefined {
  return /^[^\w$]*v?(0\.\d+|\d+)/.exec(version)?.[1];
}

function entriesIn(open: OpenFile): Entry[] {
  const byName = (source: Source): Map<string, Dependency[]> => groupBy(dependenciesIn(source), ({ name }) => name);
  const [olds, news] = [byName(open.before), byName(open.after)];
  const onlyIn = (own: Dependency[], others: Dependency[]): Dependency | undefined =>
    own.find(({ version }) => !others.some((other) => other.version === version));
  const entries = [...news].flatMap(([name, group]): Entry[] => {
    const earlier = olds.get(name) ?? [];
    const [old, now] = [onlyIn(earlier, group), onlyIn(group, earlier)];
    if (!now || (earlier.length > 0 && !old)) return [];
    const place = headPlace(open, now.line);
    const version = now.version && quoted(now.version);
    if (!old) return [{ place, urgency: 0, text: `Adds ${quoted(name)} ${version}`.trim() }];
    const [from, to] = [majorOf(old.version), majorOf(now.version)];
    const text = `${quoted(name)} ${old.version ? quoted(old.version) : 'no version'} → ${version || 'no version'}`;
    return [{ place, urgency: from === to ? 3 : 1, text }];
  });
  const removed = [...olds].filter(([name]) => !news.has(name));
  return [
    ...entries,
    ...removed.map(([name, [first]]) => ({
      place: basePlace(open, first?.line ?? 1),
      urgency: 2,
      text: `Removes ${quoted(name)}`,
    })),
  ];
}

export function dependencyItems(files: OpenFile[]): WalkthroughItem[] {
  const entries = files
    .filter(({ file, role }) => role !== 'vendored' && role !== 'test' && isManifest(file.path))
    // The actions of an added or deleted workflow are not listed one by one.
    .filter(({ file, after }) => after.language !== 'workflow' || (file.before && file.after))
    .flatMap(entriesIn)
    .sort((a, b) => a.urgency - b.urgency);
  return groupsOf(entries, ({ text }) => text)
    .flat()
    .map(({ place, text }) => ({ kind: 'dependency', ...place, text }));
}
