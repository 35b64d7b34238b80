import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { claimsOf } from '../../semantic/claims.ts';
import { isTested } from '../../semantic/conditions.ts';
import { constantOf } from '../../semantic/constants.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import {
  argumentsOf,
  decidedBy,
  holderOf,
  isCall,
  isCoalescing,
  methodCalledOn,
  rootOf,
  sidesOf,
  unwrap,
} from '../../semantic/expressions.ts';
import { nullnessOf } from '../../semantic/nullness.ts';
import { dereferenceOf } from '../../semantic/preconditions.ts';
import { usesAfter, usesBefore, writerOf } from '../../semantic/uses.ts';
import { child, contains, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, judged, quote, replacing, wordOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { isAddedElsewhere, isNewlyConditional, isRewritten } from './replacement.ts';

const UNWRAPS_OR = /^(unwrap_or\w*|orElse(Get)?|getOrElse|value_or)$/;

/** The value is dereferenced, at once or by way of its variable, with no test before. */
function isReliedOn(value: Node): boolean {
  const holder = holderOf(value);
  return [value, ...(holder ? usesAfter(holder, value) : [])].some(
    (use) => dereferenceOf(unwrap(use)) && !isTested(use),
  );
}

function dropsNulls(predicate: Node): boolean {
  const body = child(predicate, 'body');
  if (body) return claimsOf(body, true).some(({ property }) => property === 'nonNull');
  return /^(Boolean|nonNull)$/.test(predicate.name ?? '');
}

/** The value in `value ?? fallback`, however it is spelt, and the collection under a filter of nulls. */
function defaulted(node: Node): Node | undefined {
  const [left, right] = decidedBy(node) ? [] : sidesOf(node);
  if (right && node.op === '||')
    return /^(string|number|list|map|name)$/.test(right.kind) || right.op === 'new' ? left : undefined;
  if (isCoalescing(node)) return left;
  const filters = isCall(node, /^(filter|Where)$/) && argumentsOf(node).some(dropsNulls);
  return filters || isCall(node, /^(compact|filterNotNull|orEmpty)$/) ? receiverOf(node) : undefined;
}

/** The change also touches where the value comes from, or what takes it. */
function isProvidedFor(edit: Edit, value: Node): boolean {
  const holder = holderOf(value);
  const isRedefined = definitionsAt(rootOf(value)).some(
    ({ node }) => contains(edit.after, node) && !contains(node, value) && !edit.isKept(node),
  );
  return (
    isRedefined ||
    usesBefore(value, value).some(
      (use) => writerOf(use) && !edit.isKept(writerOf(use)) && !contains(writerOf(use) as Node, value),
    ) ||
    isNewlyConditional(edit, value) ||
    isAddedElsewhere(edit, wordOf(value)) ||
    (!!holder && usesAfter(holder, value).some((use) => !edit.isKept(use.parent) && isRewritten(edit, use))) ||
    (value.role === 'argument' && isAddedElsewhere(edit, wordOf(value.parent)))
  );
}

/** `newer` took the place of `older`, which let `value` be missing. */
function report(edit: Edit, older: Node, newer: Node, value: Node, isLikely: boolean): Match {
  const captures = { value: quote(value), before: quote(older, 90) };
  const question = `Can \`${captures.value}\` be or hold null here, in a way that breaks the code that uses it?`;
  const needsNoBrackets = older.kind !== 'binary' || newer.role === 'value' || newer.role === 'argument';
  const fix = needsNoBrackets && !edit.hasRenames ? replacing(newer, codeOf(older)) : undefined;
  const sure = isLikely && !isProvidedFor(edit, value);
  const match = removalOf(edit, older, { captures, ...judged(sure, question), fix }, newer);
  // A link of a long chain stood at its end.
  return older.kind === 'call' ? { ...match, line: newer.endLine } : match;
}

function lostFallback(edit: Edit, older: Node): Match[] {
  const inner = defaulted(older);
  const value = inner && edit.unwrapped(older, inner);
  if (!value || (older.kind === 'binary' && nullnessOf(value) === 'never')) return [];
  // A compiler that tracks null has accepted the new code, but Kotlin's cannot see into a Java call.
  const { language } = value.program;
  const isAccepted = language === 'kotlin' && value.kind !== 'call';
  const needsUse = older.op === '||' || language === 'typescript';
  return [report(edit, older, value, value, !isAccepted && (!needsUse || isReliedOn(value)))];
}

/** A look-up that had a default became one that fails. */
function stricterLookUp(edit: Edit, older: Node): Match[] {
  const kept = edit.counterpart(receiverOf(older));
  const call = kept && methodCalledOn(kept);
  if (kept && call && isCall(older, UNWRAPS_OR) && isCall(call, /^(unwrap|expect|get|value)$/))
    return [report(edit, older, call, kept, true)];
  const index = older.name === 'get' && older.program.language === 'python' ? kept?.parent : undefined;
  if (index?.kind !== 'index' || edit.keyOf(child(index, 'key')) !== edit.keyOf(child(older, 'argument'))) return [];
  return !isTested(index) && edit.replacementsOf(older).includes(index)
    ? [report(edit, older, index, index, true)]
    : [];
}

/** `known.equals(other)` allows a null `other`, and its mirror image does not. */
function mirroredEquals(edit: Edit, older: Node): Match[] {
  const mirror = isCall(older, /^equals/) && edit.replacementsOf(older).find(({ name }) => name === older.name);
  const receiver = mirror && receiverOf(mirror);
  if (!receiver || edit.keyOf(receiver) !== edit.keyOf(child(older, 'argument'))) return [];
  if (nullnessOf(receiver) === 'never' || isTested(receiver)) return [];
  return [report(edit, older, mirror, receiver, constantOf(receiverOf(older)) !== undefined)];
}

export const droppedDefault = editTool(
  'dropped-default',
  'A value lost the fallback that was used when it was missing.',
  (edit) =>
    edit.removed.flatMap((older) =>
      [lostFallback, stricterLookUp, mirroredEquals].flatMap((search) => search(edit, older)),
    ),
);
