import { child, excerpt, receiverOf, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { claimsOf } from '../faults/claims.ts';
import { decidedBy } from '../faults/control.ts';
import {
  argumentsOf,
  bare,
  holderOf,
  isCall,
  isLiteral,
  methodCalledOn,
  same,
  sidesOf,
  wordOf,
} from '../faults/expression.ts';
import { guardsAt } from '../faults/guards.ts';
import { dereferenceOf } from '../faults/hazards.ts';
import { judged, rewrite } from '../match.ts';
import { nullnessOf } from '../faults/nullness.ts';
import { usesAfter } from '../faults/variables.ts';
import {
  type Edit,
  editTool,
  isAddedElsewhere,
  isIsolated,
  isSlight,
  lossOf,
  replacementsOf,
  unwrapped,
} from './edit.ts';

const UNWRAPS_OR = /^(unwrap_or\w*|orElse(Get)?|getOrElse|value_or)$/;

/** The value is reached through, at once or by way of its variable, with no test before. */
function isReliedOn(program: Program, value: Node): boolean {
  const holder = holderOf(value);
  return [value, ...(holder ? usesAfter(holder, value) : [])].some(
    (use) => dereferenceOf(program, bare(use)) && guardsAt(use).length === 0,
  );
}

function dropsNulls(predicate: Node): boolean {
  const body = child(predicate, 'body');
  if (body) return claimsOf(body, true).some(({ property }) => property === 'present');
  return /^(Boolean|nonNull)$/.test(wordOf(predicate.children.at(-1) ?? predicate));
}

/** The value in `value ?? fallback`, however it is spelt, and the collection under a filter of nulls. */
function defaulted(node: Node): Node | undefined {
  const [left, right] = decidedBy(node) ? [] : sidesOf(node);
  if (right && node.op === '||')
    return /^(string|number|list|map|name)$/.test(right.kind) || right.op === 'new' ? left : undefined;
  if (node.op === '??' || node.op === '?:') return left;
  const filters = isCall(node, /^(filter|Where)$/) && argumentsOf(node).some(dropsNulls);
  return filters || isCall(node, /^(compact|filterNotNull|orEmpty)$/) ? receiverOf(node) : undefined;
}

/** `newer` took the place of `older`, which let `value` be missing. */
function report(edit: Edit, older: Node, newer: Node, value: Node, likely: boolean): Match {
  const captures = { value: excerpt(edit.after, value), before: excerpt(edit.before, older, 90) };
  const question = `Can \`${captures.value}\` be or hold null or nothing here, in a way that breaks the code that uses it?`;
  const needsNoBrackets = older.kind !== 'binary' || newer.role === 'value' || newer.role === 'argument';
  const fix = needsNoBrackets ? rewrite(edit.after, newer, textOf(edit.before, older)) : undefined;
  const evident = isIsolated(edit) || (isSlight(edit) && isReliedOn(edit.after, value));
  const sure = likely && evident && !isAddedElsewhere(edit, wordOf(value));
  const match = lossOf(edit, older, { captures, ...judged(sure, question), fix }, newer);
  // A link of a long chain stood at its end.
  return older.kind === 'call' ? { ...match, line: newer.endLine } : match;
}

function lostFallback(edit: Edit, older: Node): Match[] {
  const value = unwrapped(edit, older, defaulted(older));
  if (!value || (older.kind === 'binary' && nullnessOf(edit.after, value) === 'never')) return [];
  // A compiler that tracks null has accepted the new code, but Kotlin's cannot see into a Java call.
  const { language } = edit.after;
  const vouchedFor = language === 'kotlin' && value.kind !== 'call';
  const needsUse = older.op === '||' || language === 'typescript';
  return [report(edit, older, value, value, !vouchedFor && (!needsUse || isReliedOn(edit.after, value)))];
}

/** A lookup that had a default became one that fails. */
function stricterLookup(edit: Edit, older: Node): Match[] {
  const receiver = receiverOf(older);
  const kept = receiver && edit.twins.get(receiver);
  const call = kept && methodCalledOn(kept);
  if (kept && call && isCall(older, UNWRAPS_OR) && isCall(call, /^(unwrap|expect|get|value)$/)) {
    return [report(edit, older, call, kept, true)];
  }
  const lookup = edit.after.language === 'python' && older.name === 'get' ? kept?.parent : undefined;
  if (lookup?.kind !== 'index' || !same(child(lookup, 'key'), child(older, 'argument'))) return [];
  const exposed = guardsAt(lookup).length === 0 && replacementsOf(edit, older).includes(lookup);
  return exposed ? [report(edit, older, lookup, lookup, edit.novelty === 0)] : [];
}

/** `known.equals(other)` bears a null `other`, and its mirror image does not. */
function mirroredEquals(edit: Edit, older: Node): Match[] {
  const mirror = isCall(older, /^equals/) && replacementsOf(edit, older).find(({ name }) => name === older.name);
  const exposed = mirror && receiverOf(mirror);
  if (!exposed || !same(exposed, child(older, 'argument')) || nullnessOf(edit.after, exposed) === 'never') return [];
  return guardsAt(exposed).length > 0 ? [] : [report(edit, older, mirror, exposed, isLiteral(receiverOf(older)))];
}

export const droppedDefault = editTool(
  'dropped-default',
  'A value lost the fallback that stood in when it was missing.',
  (edit) =>
    edit.gone.flatMap((older) =>
      [lostFallback, stricterLookup, mirroredEquals].flatMap((search) => search(edit, older)),
    ),
);
