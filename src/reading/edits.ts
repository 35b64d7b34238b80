import type { ChangedFile, DiffLine } from '../change/types.ts';
import { countFeatures, pairSimilar } from '../compare/similarity.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';

/** One line's part in a change. A small model calls whatever is marked + new, so code tells these kinds apart for it. */
export interface Edit {
  kind: DiffLine['kind'] | 'replaced' | 'moved';
  line: DiffLine;
  /** For a replaced line: what it was, and the words that differ. */
  was?: DiffLine;
  difference?: string;
}

const LEAST_SIMILARITY = 0.6;
/** Shorter lines are equal by chance. */
const SHORTEST_MOVED = 16;
/** The rest of a hunk is never shown. */
const MOST_LINES = 400;

const plainText = ({ text }: DiffLine): string => withoutLayout(text).replace(/[,(){}[\]]/g, '');
const wordsOf = ({ text }: DiffLine): string[] => text.match(/[\p{L}\d_]+|[^\s\p{L}\d_,;(){}.]+/gu) ?? [];

/** Tells the lines that the change also adds, or also removes, somewhere. */
export function movedLineTest(files: ChangedFile[]): (line: DiffLine) => boolean {
  const texts = { added: new Set<string>(), removed: new Set<string>(), context: new Set<string>() };
  for (const { lines } of files.flatMap(({ hunks }) => hunks))
    for (const line of lines) texts[line.kind].add(plainText(line));
  return (line) =>
    plainText(line).length >= SHORTEST_MOVED && texts.added.has(plainText(line)) && texts.removed.has(plainText(line));
}

/** The edits of a hunk, in order. A line that was only indented or wrapped counts as context. */
export function editsOf(hunk: DiffLine[], isMoved: (line: DiffLine) => boolean): Edit[] {
  const lines = hunk.slice(0, MOST_LINES);
  const side = (kind: DiffLine['kind']): DiffLine[] => lines.filter((line) => line.kind === kind);
  const joined = { added: side('added').map(plainText).join(''), removed: side('removed').map(plainText).join('') };
  const isKept = (line: DiffLine): boolean =>
    line.kind === 'context' || joined[line.kind === 'added' ? 'removed' : 'added'].includes(plainText(line));
  const open = (kind: DiffLine['kind']): DiffLine[] => side(kind).filter((line) => !isKept(line) && !isMoved(line));
  // A line that only gains or loses words holds the other one, so the longer of a pair tells whether it was wrapped.
  const differing = (kind: DiffLine['kind'], other: DiffLine['kind']): DiffLine[] => {
    const texts = new Set(side(other).map(plainText));
    return side(kind).filter((line) => !texts.has(plainText(line)) && !isMoved(line));
  };
  const pairs = pairSimilar(
    differing('removed', 'added'),
    differing('added', 'removed'),
    (line) => countFeatures(wordsOf(line)),
    LEAST_SIMILARITY,
  ).filter(([old, now]) => !isKept(plainText(old).length > plainText(now).length ? old : now));
  const [olds, replaced] = [new Set(pairs.map(([old]) => old)), new Map(pairs.map(([old, now]) => [now, old]))];
  const own = new Set([...open('added'), ...open('removed')]);

  return lines.flatMap((line): Edit[] => {
    const was = replaced.get(line);
    if (was) return [{ kind: 'replaced', line, was, difference: differenceOf(was, line) }];
    if (olds.has(line)) return [];
    if (own.has(line)) return [{ kind: line.kind, line }];
    return line.kind === 'removed' ? [] : [{ kind: isKept(line) ? 'context' : 'moved', line }];
  });
}

function differenceOf(old: DiffLine, now: DiffLine): string {
  const only = (line: DiffLine, other: DiffLine): string[] =>
    wordsOf(line).filter((it) => !wordsOf(other).includes(it));
  return [only(old, now), only(now, old)].map((words) => [...new Set(words)].join(' ')).join('\n');
}
