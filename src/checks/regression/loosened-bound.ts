import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { decidedBy, isCall, isNegation, numberOf, orderOf, sidesOf, sizedBy } from '../../semantic/expressions.ts';
import { leaves } from '../../semantic/statements.ts';
import { MOST_USES } from '../../semantic/uses.ts';
import { child, contains, find } from '../../syntax/nodes.ts';
import { capture, codeOf, isC, judged, replacing, wordOf, wordsOf } from '../match.ts';
import { isAllocation } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { isAddedElsewhere, valuesIn } from './replacement.ts';

const A_LIMIT = /\b(n|len|length|size|sizeof|count|max\w*|limit|cap|capacity|end|bytes|num|total)\b/;
/** Ranges that leave out their end, and their inclusive forms. */
const INCLUSIVE: Partial<Record<Traits['family'], Record<string, string>>> = {
  ruby: { '...': '..' },
  rust: { '..': '..=' },
  kotlin: { until: '..', '..<': '..' },
};

function isLimit(node: Node): boolean {
  return !!sizedBy(originOf(node)) || A_LIMIT.test(wordsOf(wordOf(node)));
}

function isOffset(node: Node | undefined): boolean {
  return (node?.op === '+' || node?.op === '-') && numberOf(sidesOf(node)[1]) === 1;
}

/** The change also moves one of the operands, or another use of it, so the bound may have moved to match. */
function isCompensated(edit: Edit, newer: Node): boolean {
  const isChangedUse = (use: Node): boolean => {
    const outer = use.parent;
    return (
      !!outer &&
      !contains(newer, use) &&
      !contains(outer, newer) &&
      !edit.isKept(outer) &&
      /^(assign|binary|index|unary)$/.test(outer.kind)
    );
  };
  return valuesIn(newer).some(
    (value) =>
      edit.inHead(value).slice(0, MOST_USES).some(isChangedUse) ||
      (!isLocal(bindingOf(value)) && !sizedBy(value) && isAddedElsewhere(edit, wordOf(value))),
  );
}

function report(edit: Edit, older: Node, newer: Node, sure: boolean): Match[] {
  const captures = capture({ before: older, after: newer });
  const question = `\`${captures.before}\` became \`${captures.after}\`. Is the new code off by one?`;
  const fix = edit.hasRenames ? undefined : replacing(newer, codeOf(older));
  return [removalOf(edit, older, { captures, ...judged(sure && !isCompensated(edit, newer), question), fix }, newer)];
}

/** Whether the comparison, when true, turns its case away. */
function refuses(comparison: Node): boolean {
  const decision = decidedBy(comparison);
  return decision?.kind === 'if' && leaves(child(decision, 'then')) !== isNegation(comparison.parent);
}

function changedOperator(edit: Edit, older: Node, newer: Node): Match[] {
  if (INCLUSIVE[traitsOf(older).family]?.[older.op ?? ''] === newer.op) return report(edit, older, newer, true);
  const [was, is] = [orderOf(older), orderOf(newer)];
  if (!was || !is || was.strict === is.strict) return [];
  // The limit itself now gets through.
  const isLoosened = refuses(newer)
    ? is.strict && isLimit(is.low) && !isLimit(is.high)
    : !is.strict && isLimit(is.high);
  return report(edit, older, newer, isLoosened);
}

/** `size + 1` or `size - 1` became `size`. */
function removedOffset(edit: Edit, older: Node): Match[] {
  const rest = isOffset(older) ? edit.unwrapped(older, older.children[0]) : undefined;
  if (!rest) return [];
  const wasForTerminator =
    isC(rest) && isAllocation(rest.parent) && !!find(rest, (node) => isCall(node, /len$/) || isLimit(node));
  const isBound = rest.role === 'key' || orderOf(rest.parent)?.high === rest || isC(rest);
  return report(edit, older, rest, older.op === '+' ? wasForTerminator : isLimit(rest) && isBound);
}

function addedOffset(edit: Edit, newer: Node): Match[] {
  const older = edit.counterpart(child(newer, 'left'));
  const isInPlace =
    older && older.role === newer.role && older.parent?.kind === newer.parent?.kind && !isOffset(older.parent);
  return isInPlace ? report(edit, older, newer, false) : [];
}

export const loosenedBound = editTool('loosened-bound', 'A comparison, range or size moved by one.', (edit) => {
  const operandsKey = (node: Node): string | undefined => {
    const order = orderOf(node);
    const sides = order ? [order.low, order.high] : sidesOf(node);
    return sides.length > 0 ? sides.map(edit.keyOf).join() : undefined;
  };
  const withSameOperands = groupBy(edit.added, operandsKey);
  return [
    ...edit.removed.flatMap((older) => {
      const newer = withSameOperands.get(operandsKey(older) ?? '')?.shift();
      return newer ? changedOperator(edit, older, newer) : removedOffset(edit, older);
    }),
    ...edit.added.filter(isOffset).flatMap((newer) => addedOffset(edit, newer)),
  ];
});
