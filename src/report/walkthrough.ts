import { groupBy } from '../core/groups.ts';
import { plural } from '../core/phrases.ts';
import type { Report, WalkthroughItem } from '../core/report.ts';
import type { Place } from './summary.ts';

const TITLES: Record<WalkthroughItem['kind'], string> = {
  start: 'Start here',
  route: 'Routes',
  signature: 'Signatures',
  migration: 'Migrations',
  dependency: 'Dependencies',
  environment: 'Environment',
  permission: 'Permissions',
  test: 'Tests',
  untested: 'Untested',
  skim: 'Skim',
};

/** One statement, with every place that it is about. */
export interface Row {
  title: string;
  text: string;
  places: Place[];
}

export function rowsOf({ walkthrough, range }: Report): Row[] {
  const rows = new Map<string, Row>();
  for (const { kind, text, file, line, deleted } of walkthrough?.changes ?? []) {
    const row = rows.get(`${kind} ${text}`) ?? { title: TITLES[kind], text, places: [] };
    // A deleted file can only be seen in the base.
    row.places.push(deleted && range.base ? { file, line, commit: range.base } : { file, line });
    rows.set(`${kind} ${text}`, row);
  }
  return [...rows.values()];
}

/** The rows that fit into so many lines, and the rest. Each section gets its first row before any gets its second. */
export function divide(rows: Row[], lines: number, heightOf: (row: Row) => number): Record<'shown' | 'rest', Row[]> {
  const sections = [...groupBy(rows, ({ title }) => title).values()];
  const shown = new Set<Row>();
  let room = lines;
  for (let round = 0; round < lines; round++) {
    for (const section of sections) {
      const [row, previous] = [section[round], section[round - 1]];
      if (!row || heightOf(row) > room || (previous && !shown.has(previous))) continue;
      shown.add(row);
      room -= heightOf(row);
    }
  }
  return { shown: rows.filter((row) => shown.has(row)), rest: rows.filter((row) => !shown.has(row)) };
}

/** The first few places of a row, and how many more there are. */
export function placesOf({ places }: Row, most: number, label: (place: Place) => string): string {
  const more = places.length > most ? ` and ${plural(places.length - most, 'other')}` : '';
  return places.slice(0, most).map(label).join(', ') + more;
}

/** A walkthrough with no rows is not shown, so it needs no such note. */
export function limitOf({ walkthrough }: Report): string[] {
  const count = walkthrough?.changes?.length && walkthrough.files_left_out;
  return count
    ? [`The walkthrough leaves out ${plural(count, 'file')}: past its limits, or only partly in the patch.`]
    : [];
}
