import type { Finding } from '../core/finding.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import type { MaskedFiles } from './code.ts';
import type { Passage, Row } from './passages.ts';
import { isChanged } from './select.ts';
import type { Numbering, Unit } from './units.ts';

const NEAR_LINES = 3;

export function isReported(file: string, line: number, known: Finding[]): boolean {
  return known.some((other) => other.file === file && Math.abs(other.line - line) <= NEAR_LINES);
}

/** Where in a unit a finding stands. */
export interface Location {
  passage: Passage;
  row: Row;
  /** The rows that the quote covers, if it is all of each. Only those can be replaced. */
  quoted?: Row[];
}

/** Finds what the model named, or says why that is not in the change. A miscount of a few lines is put right. */
export function locate(
  claim: { file: string; line: number; quote: string },
  unit: Unit,
  files: MaskedFiles,
  numberOf: Numbering,
): Location | string {
  const distance = (row: Row): number => Math.abs(numberOf(row) - claim.line);
  const near = unit
    .filter(({ file }) => files.path(file.path) === claim.file)
    .flatMap((passage) => passage.rows.filter((row) => distance(row) <= NEAR_LINES).map((row) => ({ passage, row })))
    .sort((a, b) => distance(a.row) - distance(b.row) || rankOf(a.row) - rankOf(b.row));
  if (near.length === 0) return 'it named a line that it was not shown';

  // A model may copy the numbers and marks too.
  const quotes = [claim.quote, claim.quote.replace(/^ *\d* ?[-+ ] |^[-+]/gm, '')].map(withoutLayout).filter(Boolean);
  const matches = quotes.flatMap((quote) => near.flatMap(({ passage, row }) => quotedAt(quote, passage, row) ?? []));
  if (matches.length === 0) return 'it quoted code that is not there';
  return matches.find(isIntroduced) ?? 'it named a line that the change leaves alone';
}

const rankOf = ({ kind }: Row): number => ['added', 'context', 'removed'].indexOf(kind);

/** The location, if the quote starts on this row. */
function quotedAt(quote: string, passage: Passage, start: Row): Location | undefined {
  const isRemoved = start.kind === 'removed';
  const first = withoutLayout(start.text).length;
  const covered: Row[] = [];
  for (const row of passage.rows.slice(passage.rows.indexOf(start))) {
    if (row.kind === (isRemoved ? 'added' : 'removed')) continue;
    covered.push(row);
    const text = withoutLayout(covered.map((each) => each.text).join(''));
    const at = text.indexOf(quote);
    if (at >= 0 && at < first) {
      const quoted = !isRemoved && text === quote ? covered : undefined;
      return { passage, row: covered.find(isChanged) ?? start, quoted };
    }
    if (text.length > first + quote.length) break;
  }
  return undefined;
}

/** On a changed line, or on one that a removal has exposed: beside it, or after it when nothing took its place. */
function isIntroduced({ passage: { rows }, row }: Location): boolean {
  if (isChanged(row)) return true;
  return rows.some(
    (other, at) =>
      other.kind === 'removed' &&
      (Math.abs(other.newLine - row.newLine) <= NEAR_LINES ||
        (other.index < row.index && rows[at + 1]?.kind === 'context')),
  );
}
