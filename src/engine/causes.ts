import type { Finding } from '../core/finding.ts';
import { groupBy } from '../core/groups.ts';

type Place = Pick<Finding, 'file' | 'line'>;

export interface Caused {
  finding: Finding;
  /** Absent where it may block, is suppressed or is only suspected, so that it is never left out. */
  cause?: string;
  /** The findings that it stands for too. */
  others?: Place[];
}

const MOST_NAMED = 8;

/** Keeps one finding of each rule and cause: the one nearest to that cause. */
export function oncePerCause<Item extends Caused>(items: Item[]): Item[] {
  const distance = ({ finding }: Item): number => finding.evidence.flow?.filter(({ file }) => file).length ?? 0;
  const caused = items.filter(({ cause }) => cause !== undefined);
  const leftOut = new Set<Item>();
  for (const group of groupBy(caused, ({ finding, cause }) => `${finding.rule_id} ${cause}`).values()) {
    const [first, ...rest] = group.sort((a, b) => distance(a) - distance(b));
    const places = rest.flatMap(({ finding: { file, line }, others = [] }) => [{ file, line }, ...others]);
    if (first) first.others = [...(first.others ?? []), ...places];
    for (const item of rest) leftOut.add(item);
  }
  return items.filter((item) => !leftOut.has(item));
}

/** Its message names the places that it stands for, so that whoever dismisses it sees them. */
export function withOtherPlaces({ finding, others = [] }: Caused): Finding {
  if (others.length === 0) return finding;
  const named = others
    .slice(0, MOST_NAMED)
    .map(({ file, line }) => (file === finding.file ? `line ${line}` : `${file}:${line}`));
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : '';
  return { ...finding, message: `${finding.message} (also at ${named.join(', ')}${more})` };
}
