import type { Node } from '../../languages/program.ts';
import { claimsOf } from '../../semantic/claims.ts';
import { isCall, isLogical, orderOf, rootOf, sidesOf } from '../../semantic/expressions.ts';
import { keyOf } from '../../semantic/keys.ts';
import { leaves, statementsOf } from '../../semantic/statements.ts';
import { child, contains, find } from '../../syntax/nodes.ts';
import { codeOf, hasComment, matchAt, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** Calls that report an empty value, fill it or get rid of it. */
const TAKES_EMPTY =
  /log|debug|err|warn|info|trace|fatal|exception|print|format|nameof|append|add|fill|init|load|read|collect|set|put|remove|erase|delete|free/i;

/** It does nothing, or fails, with an empty value. */
function needsContent(use: Node): boolean {
  const { role, parent } = use;
  if (!parent) return false;
  if (role === 'argument') return !TAKES_EMPTY.test(parent.name ?? '') && !/log/i.test(rootOf(parent).name ?? '');
  if (role === 'object') return isCall(parent.parent, /^(forEach|each|first|last|pop|shift)$/i);
  return role === 'value' && parent.kind === 'loop';
}

/** `if (rows.isEmpty()) show(rows)`. */
function useOfEmpty(check: Node): Match[] {
  const [condition, branch] = [child(check, 'condition'), child(check, 'then')];
  const [only, other] = statementsOf(branch);
  if (!condition || !only || other || !/^(call|loop|await)$/.test(only.kind) || child(check, 'else')) return [];
  if (isLogical(condition) || orderOf(condition) || leaves(branch) || hasComment(check)) return [];
  const [, size] = sidesOf(condition);
  if (size && !/^(0|""|'')$/.test(codeOf(size))) return [];
  // A variable that holds a test may have been set before the value was filled.
  const empty = claimsOf(condition, false).find(
    ({ property, test }) => property === 'nonEmpty' && contains(condition, test),
  );
  const value = empty && find(only, (node) => keyOf(node) === empty.subject);
  return value && needsContent(value) ? [matchAt(condition, { condition, value })] : [];
}

export const invertedCondition = sourceTool('inverted-condition', 'A value is used only when it is empty.', (_, code) =>
  code.all('if').flatMap(useOfEmpty),
);
