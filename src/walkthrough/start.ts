import type { WalkthroughItem } from '../core/report.ts';
import { plural } from '../core/phrases.ts';
import { mayHoldCode } from '../languages/names.ts';
import { declarationChanges } from './declarations.ts';
import { type OpenFile, firstChange, headPlace, lineCounts } from './file.ts';
import { BRANCH_WEIGHT, changedLogic, weightOf } from './logic.ts';
import { functionNames } from './wording.ts';

/** A smaller edit is not worth starting from. */
const LEAST_LINES = 10;

function sizeOf(open: OpenFile): string {
  const { added, removed } = lineCounts(open);
  return open.file.status === 'added' ? `a new file of ${plural(added, 'line')}` : `+${added} −${removed} in the file`;
}

function largestEdit(files: OpenFile[], toRead: OpenFile[]): WalkthroughItem[] {
  const linesOf = (open: OpenFile): number => lineCounts(open).added + lineCounts(open).removed;
  const code = toRead.filter(
    ({ role, file, after }) =>
      role === 'source' && file.after !== null && (mayHoldCode(file.path) || after.language === 'html'),
  );
  const [open] = code.sort((a, b) => linesOf(b) - linesOf(a));
  const holdsMovedCode = declarationChanges(files).moved.some(
    ({ before, after }) => before.home === open || after.home === open,
  );
  if (!open || linesOf(open) < LEAST_LINES || holdsMovedCode) return [];
  return [{ kind: 'start', ...firstChange(open), text: `The largest edit of source code (${sizeOf(open)})` }];
}

/** The file with the most new logic, and the next if it comes near. `toRead` has the files that cannot be skimmed. */
export function startItems(files: OpenFile[], toRead: OpenFile[]): WalkthroughItem[] {
  if (toRead.length < 2) return [];
  const groups = changedLogic(files)
    .filter(([{ home }]) => toRead.includes(home))
    .slice(0, 2);
  const least = Math.max(BRANCH_WEIGHT, weightOf(groups[0] ?? []) / 2);
  const items = groups
    .filter((group) => weightOf(group) >= least)
    .map((group): WalkthroughItem => {
      const [{ home, line }] = group;
      return { kind: 'start', ...headPlace(home, line), text: `${functionNames(group)} (${sizeOf(home)})` };
    });
  return items.length > 0 ? items : largestEdit(files, toRead);
}
