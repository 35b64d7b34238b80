import { groupBy } from '../../core/groups.ts';
import { child, excerpt, find, textOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { branchExits, decidedBy } from '../faults/control.ts';
import { isCall, keyOf, numberOf, orderOf, sidesOf, sizedBy, wordOf } from '../faults/expression.ts';
import { isC, judged, rewrite } from '../match.ts';
import { isAllocation, wordsOf } from '../faults/vocabulary.ts';
import { type Edit, editTool, lossOf, unwrapped } from './edit.ts';

const A_LIMIT = /\b(n|len|length|size|sizeof|count|max\w*|limit|cap|capacity|end|bytes|num|total)\b/;
/** Ranges that leave out their end, and their inclusive forms. */
const INCLUSIVE: Record<string, Record<string, string>> = {
  ruby: { '...': '..' },
  rust: { '..': '..=' },
  kotlin: { until: '..', '..<': '..' },
};

function isLimit(node: Node): boolean {
  return !!sizedBy(node) || A_LIMIT.test(wordsOf(wordOf(node)));
}

function report(edit: Edit, older: Node, newer: Node, sure: boolean): Match {
  const captures = { before: excerpt(edit.before, older), after: excerpt(edit.after, newer) };
  const question = `\`${captures.before}\` became \`${captures.after}\`. Is the new code off by one?`;
  const fix = rewrite(edit.after, newer, textOf(edit.before, older));
  // With anything else new in the function, the bound may have moved to match it.
  return lossOf(edit, older, { captures, ...judged(sure && edit.novelty <= 2, question), fix }, newer);
}

/** Whether the comparison, when true, turns its case away. */
function refuses(comparison: Node): boolean {
  const decision = decidedBy(comparison);
  return decision?.kind === 'if' && branchExits(decision, 'then') !== (comparison.parent?.op === '!');
}

function changedComparison(edit: Edit, older: Node, newer: Node): Match[] {
  const [was, is] = [orderOf(older), orderOf(newer)];
  if (!was || !is || was.strict === is.strict) return [];
  // The limit itself now gets through.
  const loosened = refuses(newer) ? is.strict && isLimit(is.low) && !isLimit(is.high) : !is.strict && isLimit(is.high);
  return [report(edit, older, newer, loosened)];
}

function isOffset(node: Node): boolean {
  return node.kind === 'binary' && (node.op === '+' || node.op === '-') && numberOf(sidesOf(node)[1]) === 1;
}

export const loosenedBound = editTool('loosened-bound', 'A comparison, range or size moved by one.', (edit) => {
  const operands = (node: Node): string | undefined => {
    const order = orderOf(node);
    const sides = order ? [order.low, order.high] : sidesOf(node);
    return sides.length > 0 ? sides.map(keyOf).join() : undefined;
  };
  const rewritten = groupBy(edit.fresh, operands);
  const lost = edit.gone.flatMap((older) => {
    const newer = rewritten.get(operands(older) ?? '')?.shift();
    if (newer && INCLUSIVE[edit.after.language]?.[older.op ?? ''] === newer.op)
      return [report(edit, older, newer, true)];
    if (newer) return changedComparison(edit, older, newer);
    const rest = isOffset(older) ? unwrapped(edit, older, older.children[0]) : undefined;
    if (!rest) return [];
    const terminator =
      isC(edit.after) && !!find(rest, (node) => isCall(node, /len$/) || isLimit(node)) && isAllocation(rest.parent);
    const asBound = rest.role === 'key' || orderOf(rest.parent)?.high === rest || isC(edit.after);
    return [report(edit, older, rest, older.op === '+' ? terminator : isLimit(rest) && asBound)];
  });
  const gained = edit.fresh.filter(isOffset).flatMap((newer) => {
    const left = child(newer, 'left');
    const older = left && edit.twins.get(left);
    return older &&
      older.role === newer.role &&
      older.parent?.kind === newer.parent?.kind &&
      !isOffset(older.parent ?? older)
      ? [report(edit, older, newer, false)]
      : [];
  });
  return [...lost, ...gained];
});
