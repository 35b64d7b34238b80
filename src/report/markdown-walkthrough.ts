import { baseNameOf } from '../change/tree.ts';
import type { Report } from '../core/report.ts';
import { prose } from './escape.ts';
import { fold, linkTo } from './markdown-finding.ts';
import { type Place, placeName } from './summary.ts';
import { type Row, divide, limitOf, placesOf, rowsOf } from './walkthrough.ts';

/** What fits on a laptop's screen, in lines of a comment's width. */
const SCREEN = { lines: 22, width: 92 };
/** What a table adds to each row, in lines. */
const ROW_PADDING = 0.6;
const CHAT_ROWS = 8;
const MOST_PLACES = 3;

/** Without a link, only the whole path leads to the file. */
function labelOf(place: Place, filesUrl: string | undefined): string {
  return filesUrl ? `${baseNameOf(place.file)}:${place.line}` : placeName(place);
}

function rowText(row: Row, filesUrl: string | undefined, most: number): string {
  return `${prose(row.text)} · ${placesOf(row, most, (place) => linkTo(place, filesUrl, labelOf(place, filesUrl)))}`;
}

/** A bar ends a cell even inside code. The zero-width space keeps a backslash from undoing its escape. */
function inCell(markdown: string): string {
  return markdown.replace(/(\\*)\|/g, (_, slashes: string) => `${slashes}${slashes && '\u200b'}\\|`);
}

function table(heading: string, rows: Row[], filesUrl: string | undefined): string {
  const lines = rows.map((row, at) => {
    const title = row.title === rows[at - 1]?.title ? '' : `**${row.title}**`;
    return `| ${title} | ${inCell(rowText(row, filesUrl, MOST_PLACES))} |`;
  });
  return [`| ${heading} | |`, '|:--|:--|', ...lines].join('\n');
}

/** A table of at most a screen, and a fold with up to `limit` of the other rows. */
export function walkthroughBlocks(report: Report, filesUrl: string | undefined, limit: number): string[] {
  const heightOf = (row: Row): number => {
    const places = placesOf(row, MOST_PLACES, (place) => labelOf(place, filesUrl));
    return ROW_PADDING + Math.ceil((row.text.length + places.length) / SCREEN.width);
  };
  const { shown, rest } = divide(rowsOf(report), Math.min(SCREEN.lines, limit), heightOf);
  const more = [
    ...(limit > 0 ? [table('More', rest.slice(0, limit), filesUrl)] : []),
    ...(rest.length > limit ? ['The JSON report lists them all.'] : []),
  ];
  return [
    ...(shown.length > 0 ? [table('Walkthrough', shown, filesUrl)] : []),
    ...(rest.length > 0 ? [fold(`More of the walkthrough (${rest.length})`, more)] : []),
    ...limitOf(report),
  ];
}

/** A short list, with no HTML and no table. */
export function chatWalkthroughBlocks(report: Report, filesUrl: string | undefined, limit: number): string[] {
  const { shown, rest } = divide(rowsOf(report), Math.min(CHAT_ROWS, limit), () => 1);
  const lines = shown.map((row) => `- **${row.title}:** ${rowText(row, filesUrl, 1)}`);
  if (rest.length > 0) lines.push(`- … and ${rest.length} more in the full walkthrough.`);
  return [...(shown.length > 0 ? [lines.join('\n')] : []), ...limitOf(report)];
}
