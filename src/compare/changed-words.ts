import { roleOf } from '../change/role.ts';
import type { ChangedFile, DiffLine } from '../change/types.ts';
import { memo } from '../core/memo.ts';
import { languageOf } from '../languages/names.ts';

export interface ChangedLine extends DiffLine {
  path: string;
}

const MOST_LINES_A_WORD = 200;
const COMMENT_OR_BLANK = /^\s*(\/\/|#|\/\*|\* |$)/;

const indexOf = memo((files: readonly ChangedFile[]): Map<string, ChangedLine[]> => {
  const index = new Map<string, ChangedLine[]>();
  for (const { path, hunks } of files) {
    if (roleOf(path) !== 'source' || !languageOf(path)) continue;
    for (const line of hunks.flatMap((hunk) => hunk.lines)) {
      if (line.kind === 'context' || COMMENT_OR_BLANK.test(line.text)) continue;
      const changed = { ...line, path };
      for (const word of new Set(line.text.match(/\w+/g))) {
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
