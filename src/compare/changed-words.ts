import { roleOf } from '../change/role.ts';
import type { ChangedFile, DiffLine } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import { languageOf } from '../languages/names.ts';
import { runsOf } from '../change/lines.ts';

export interface ChangedLine extends DiffLine {
  path: string;
}

const MOST_LINES_A_WORD = 200;
const COMMENT_OR_BLANK = /^\s*(\/\/|#|\/\*|\* |$)/;

/** For each line of a run that is replaced line for line, the text on the other side. */
function replacedLines(file: ChangedFile): Map<DiffLine, string> {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const removed = new Map(lines.filter(({ kind }) => kind === 'removed').map((line) => [line.oldLine, line]));
  const added = new Map(lines.filter(({ kind }) => kind === 'added').map((line) => [line.newLine, line]));
  const others = new Map<DiffLine, string>();
  for (const { oldStart, oldEnd, newStart, newEnd } of runsOf(file)) {
    for (let at = 0; oldEnd - oldStart === newEnd - newStart && at < oldEnd - oldStart; at++) {
      const [older, newer] = [removed.get(oldStart + at), added.get(newStart + at)];
      if (older && newer) others.set(older, newer.text).set(newer, older.text);
    }
  }
  return others;
}

/** The words of a line, or only those that differ where the line was merely re-indented or had names replaced. */
function changedWords(text: string, other = ''): Set<string> {
  const shapeOf = (line: string): string => line.replace(/\w+/g, '_').replace(/\s+/g, '');
  const [words, others] = [text.match(/\w+/g) ?? [], other.match(/\w+/g) ?? []];
  return new Set(shapeOf(text) === shapeOf(other) ? words.filter((word, index) => word !== others[index]) : words);
}

const indexOf = memo((files: readonly ChangedFile[]): Map<string, ChangedLine[]> => {
  const index = new Map<string, ChangedLine[]>();
  for (const file of files) {
    if (roleOf(file.path) !== 'source' || !languageOf(file.path)) continue;
    const replaced = replacedLines(file);
    for (const line of file.hunks.flatMap((hunk) => hunk.lines)) {
      if (line.kind === 'context' || COMMENT_OR_BLANK.test(line.text)) continue;
      const changed = { ...line, path: file.path };
      for (const word of changedWords(line.text, replaced.get(line))) {
        const key = `${line.kind} ${word}`;
        const lines = index.get(key) ?? [];
        if (lines.length < MOST_LINES_A_WORD) lines.push(changed);
        index.set(key, lines);
      }
    }
  }
  return index;
});

/** The lines of code with this word that a change adds or removes. Tests and comments are left out. */
export function changedLinesWith(
  files: readonly ChangedFile[],
  kind: 'added' | 'removed',
  word: string,
): ChangedLine[] {
  return indexOf(files).get(`${kind} ${word}`) ?? [];
}
