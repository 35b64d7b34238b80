import { type Test, mayChangeTests, pairTests, testsIn } from '../artifacts/tests.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { memo } from '../core/memo.ts';
import { plural } from '../core/phrases.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { textOf } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { type OpenFile, basePlace, headPlace, isComment } from './file.ts';
import { names } from './wording.ts';

function testsOf({ program }: Source): Test[] {
  return program ? testsIn(program) : [];
}

/** The tests of one version whose names the other lacks. */
function onlyIn(own: Source, other: Source): Test[] {
  const known = groupBy(testsOf(other), ({ name }) => name);
  return testsOf(own).filter(({ name, isGroup }) => !isGroup && !known.get(name)?.pop());
}

function codeOf({ body }: Test): string {
  return body ? withoutLayout(textOf(body.program, body)) : '';
}

/** Tests that are now skipped, and new ones that start so. */
function skipItems(open: OpenFile): WalkthroughItem[] {
  const { before, after } = open;
  const pairs = before.program && after.program ? pairTests(before.program, after.program) : [];
  const itemsOf = (tests: Test[], verb: string): WalkthroughItem[] => {
    const line = tests[0]?.skip?.line;
    return line ? [{ kind: 'test', ...headPlace(open, line), text: `${verb} ${names(tests, 1)}` }] : [];
  };
  const skipped = pairs.flatMap(([old, now]) => (now.skip && !old.skip ? now : []));
  const arrived = onlyIn(after, before).filter(({ skip }) => skip);
  return [...itemsOf(skipped, 'Skips'), ...itemsOf(arrived, 'Adds, but skips,')];
}

/** The code that the change adds, as it is and without layout. A test that is commented out is removed. */
const addedIn = memo((files: OpenFile[]): { text: string; code: string } => {
  const lines = files
    .filter(({ role }) => role !== 'docs')
    .flatMap(({ file }) => file.hunks.flatMap((hunk) => hunk.lines));
  const text = lines.flatMap(({ kind, text }) => (kind === 'added' && !isComment(text) ? text : [])).join('\n');
  return { text, code: withoutLayout(text) };
});

/** A test whose name or body is still there has moved or been renamed. */
function removalItems(open: OpenFile, files: OpenFile[]): WalkthroughItem[] {
  const { before, after, file } = open;
  if (file.partial && file.status !== 'deleted') return [];
  const arrived = onlyIn(after, before);
  const bodies = new Set(arrived.map(codeOf));
  const gone = onlyIn(before, after).filter((test) => {
    const [code, added] = [codeOf(test), addedIn(files)];
    return !bodies.has(code) && !added.text.includes(test.name) && !added.code.includes(code);
  });
  if (!gone[0]) return [];
  const subject = `${gone.length > 2 ? `${gone.length} tests: ` : ''}${names(gone, 1)}`;
  const text =
    arrived.length > 0
      ? `Removes or renames ${subject} (the file gains ${plural(arrived.length, 'test')})`
      : `Removes ${subject}`;
  return [{ kind: 'test', ...basePlace(open, gone[0].node.line), text }];
}

export function testItems(files: OpenFile[]): WalkthroughItem[] {
  const touched = files.filter(({ file, parsed }) => parsed && mayChangeTests(file));
  return [...touched.flatMap(skipItems), ...touched.flatMap((open) => removalItems(open, files))];
}
