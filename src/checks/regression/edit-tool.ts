import { Edit } from '../../compare/edit.ts';
import { pairRoutines } from '../../compare/routines.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { contains } from '../../syntax/nodes.ts';
import { NO_ARGUMENTS } from '../match.ts';
import type { Match, Revision, RevisionTool } from '../tool.ts';

/** Of a patch alone, only a function that one hunk shows from its first line to its last can be judged. */
function isInView({ file }: Revision, routine: Node): boolean {
  if (!file.partial) return true;
  if (routine.kind !== 'function' || routine.program.errors.some((error) => contains(routine, error))) return false;
  // Where indentation ends a function, it may go on past the hunk.
  const isClosed = (last: number): boolean => routine.endLine < last || routine.program.language !== 'python';
  return file.hunks.some(({ newStart, newLines }) => {
    const last = newStart + newLines - 1;
    return newStart <= routine.line && routine.endLine <= last && isClosed(last);
  });
}

const editsOf = memo((revision: Revision): Edit[] => {
  const { file, siblings } = revision;
  const [before, after] = [revision.before.program, revision.after.program];
  if (!before || !after || before.language !== after.language) return [];
  return pairRoutines(file, before, after, siblings)
    .filter((pair) => isInView(revision, pair.after))
    .map((pair) => new Edit(pair, file, siblings));
});

export interface EditTool extends RevisionTool {
  search(edit: Edit): Match[];
}

/** A tool that compares the two versions of each changed function. It gives one match a line, a sure one first. */
export function editTool(name: string, description: string, look: (edit: Edit) => Match[]): EditTool {
  const search = memo((edit: Edit) =>
    [...groupBy(look(edit), (match) => match.line).values()].flatMap(
      (group) => group.find((match) => match.certainty !== 'suspected') ?? group.slice(0, 1),
    ),
  );
  return { name, description, args: NO_ARGUMENTS, search, compare: (revision) => editsOf(revision).flatMap(search) };
}

/** A match at `place` in the head, or else where the removed node used to stand. */
export function removalOf(edit: Edit, removed: Node, rest: Omit<Match, 'line'>, place?: Node): Match {
  const { text } = removed.program;
  const end = text.indexOf('\n', removed.start);
  const code = text.slice(text.lastIndexOf('\n', removed.start) + 1, end < 0 ? undefined : end).trim();
  const file = edit.origin === edit.file ? {} : { file: edit.origin.oldPath ?? edit.origin.path };
  return {
    line: place?.line ?? edit.headLine(removed),
    removed: [{ ...file, line: removed.line, code, note: 'before the change' }],
    ...rest,
  };
}
