import { type Test, assertionsOf, mayChangeTests, pairTests } from '../../artifacts/tests.ts';
import { headLineOf, runsOf } from '../../change/lines.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { find, walk } from '../../syntax/nodes.ts';
import { NO_ARGUMENTS, quote } from '../match.ts';
import type { Revision, RevisionTool } from '../tool.ts';

const pairsOf = memo(({ file, before, after }: Revision): [Test, Test][] =>
  file.before && mayChangeTests(file) && before.program && after.program
    ? pairTests(before.program, after.program)
    : [],
);

function reasonsOf(skip: Node, test: Node): string[] {
  const reasons: string[] = [];
  if (skip !== test) walk(skip, ({ kind, value }) => void (kind === 'string' && value && reasons.push(value)));
  return reasons;
}

/** It is a sentence or a link, so its author knows what the skip means. */
function explains(reason: string): boolean {
  return /(\S+ ){4}|https?:|#\d/.test(reason);
}

export const skippedTest: RevisionTool = {
  name: 'skipped-test',
  description: 'A test, or a group of tests, that ran before the change and is now skipped on every platform.',
  args: NO_ARGUMENTS,
  compare: (revision) =>
    pairsOf(revision).flatMap(([old, { name, isGroup, skip, node }]) => {
      if (!skip || old.skip) return [];
      const reasons = reasonsOf(skip, node);
      const captures = { name, what: isGroup ? 'group of tests' : 'test' };
      return reasons.some(explains) ? [] : { line: skip.line, captures, cause: reasons[0] };
    }),
};

/** Whether the test calls something that it did not, which may be a helper that has taken over the assertions. */
function callsMore(old: Test, now: Test): boolean {
  const known = new Set<string | undefined>();
  walk(old.node, ({ name }) => known.add(name));
  const mayCheck = (node: Node): boolean =>
    node.kind === 'throw' ||
    (/^(call|annotation|pair)$/.test(node.kind) &&
      !known.has(node.name) &&
      !/^([lL]ogf?|print\w*|puts|assert\w*|to[A-Z]\w*|True)$/.test(node.name ?? ''));
  return Boolean(find(now.node, mayCheck));
}

export const lostAssertion: RevisionTool = {
  name: 'lost-assertion',
  description: 'A test that had assertions before the change, and now has none that can fail.',
  args: NO_ARGUMENTS,
  compare: (revision) =>
    pairsOf(revision).flatMap(([old, now]) => {
      // A patch may show only part of the test.
      if (now.isGroup || now.skip || revision.file.partial || assertionsOf(now).length > 0) return [];
      const [lost] = assertionsOf(old);
      if (!lost || callsMore(old, now)) return [];
      const runs = runsOf(revision.file);
      const { line } = headLineOf(runs, lost.line);
      const isReplaced = runs.some(({ newStart, newEnd }) => newStart <= line && line < newEnd);
      return {
        line: Math.max(now.node.line, Math.min(isReplaced ? line : line - 1, now.node.endLine)),
        captures: { name: now.name },
        certainty: 'likely',
        removed: [{ line: lost.line, code: quote(lost, 120), note: 'before the change' }],
      };
    }),
};
