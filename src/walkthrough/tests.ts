import { type Test, mayChangeTests, pairTests, testsIn } from '../artifacts/tests.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { plural } from '../core/phrases.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { textOf } from '../syntax/nodes.ts';
import type { Source } from '../syntax/source.ts';
import { type OpenFile, basePlace, headPlace } from './file.ts';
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

function listOf(tests: Test[]): string {
  return names(
    tests.map(({ name }) => name),
    1,
  );
}

/** Tests that are skipped or removed. One that moved or was only renamed is not removed. */
export function testItems(files: OpenFile[]): WalkthroughItem[] {
  const touched = files.filter(({ file, parsed }) => parsed && mayChangeTests(file));
  const addedText =
    touched.length > 0
      ? files
          .flatMap(({ file }) =>
            file.hunks.flatMap(({ lines }) => lines.filter(({ kind }) => kind === 'added').map(({ text }) => text)),
          )
          .join('\n')
      : '';
  const addedCode = withoutLayout(addedText);
  return touched.flatMap((open) => {
    const { before, after } = open;
    const items: WalkthroughItem[] = [];
    const pairs = before.program && after.program ? pairTests(before.program, after.program) : [];
    const skipped = pairs.flatMap(([old, now]) => (now.skip && !old.skip ? now : []));
    if (skipped[0]?.skip)
      items.push({ kind: 'test', ...headPlace(open, skipped[0].skip.line), text: `Skips ${listOf(skipped)}` });
    const arrived = onlyIn(after, before);
    const dormant = arrived.filter(({ skip }) => skip);
    if (dormant[0]?.skip)
      items.push({ kind: 'test', ...headPlace(open, dormant[0].skip.line), text: `Adds ${listOf(dormant)}, skipped` });
    if (open.file.partial && open.file.status !== 'deleted') return items;

    const bodies = new Set(arrived.map(codeOf));
    const gone = onlyIn(before, after).filter(
      (test) => !bodies.has(codeOf(test)) && !addedText.includes(test.name) && !addedCode.includes(codeOf(test)),
    );
    // As many new tests as old ones are most likely the same tests, rewritten.
    if (gone[0] && gone.length > arrived.length) {
      const instead = arrived.length > 0 ? `; the file gains ${plural(arrived.length, 'other')}` : '';
      items.push({
        kind: 'test',
        ...basePlace(open, gone[0].node.line),
        text: `Removes ${gone.length > 1 ? `${gone.length} tests: ` : ''}${listOf(gone)}${instead}`,
      });
    }
    return items;
  });
}
