import type { Edit } from '../../compare/edit.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { withWrappers } from '../../semantic/expressions.ts';
import { callsOf } from '../../semantic/functions.ts';
import { isDiscarded, isJump, isStatement, leaves, neighbourOf, statementsOf } from '../../semantic/statements.ts';
import { typeText } from '../../semantic/types.ts';
import { child, enclosing, functionName } from '../../syntax/nodes.ts';
import { capture, isScript, judged, quote, wordOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { changedElsewhere, isAddedElsewhere, isNewlyConditional } from './replacement.ts';

/** The statement or case that runs next when this one ends normally, within its function and its loop. */
function following(node: Node): Node | undefined {
  const outer = node.parent;
  if (!outer || outer.kind === 'function' || outer.kind === 'loop') return undefined;
  const runsOn = node.kind === 'case' ? node.modifiers.includes('fallthrough') : isStatement(node) && !node.role;
  return (runsOn ? neighbourOf(node, 1) : undefined) ?? following(outer);
}

function branchAround(node: Node): Node | undefined {
  return enclosing(node, 'if', 'case', 'catch', 'loop', 'function');
}

interface Effect {
  effect: string;
  sure: boolean;
}

/** `return f()` became `f()` at the end of a function. */
function lostResult(edit: Edit): Effect | undefined {
  if (!traitsOf(edit.after).dynamic && !isScript(edit.after)) return undefined;
  const name = functionName(edit.after);
  const isVoid = /^(void|Promise<void>|None)$/.test(typeText(child(edit.after, 'type')));
  const calls = callsOf(edit.after);
  const isUnused = calls.length > 0 && calls.every((call) => isDiscarded(withWrappers(call)));
  const haveCallersChanged = (['added', 'removed'] as const).some(
    (kind) => changedElsewhere(edit, kind, name ?? '').length > 0,
  );
  return {
    effect: `${name ? `\`${name}\`` : 'the function'} no longer returns the result`,
    sure: !isVoid && !isUnused && !haveCallersChanged,
  };
}

/** What happens now that the branch ends with `last`, and not with the jump. */
function effectOf(edit: Edit, jump: Node, last: Node, branch: Node): Effect | undefined {
  if (branch.kind === 'function')
    return jump.kind === 'return' && last === edit.counterpart(child(jump, 'value')) ? lostResult(edit) : undefined;
  const next = following(last);
  if (next?.kind === 'case') {
    const isMarked = /fall.{0,2}thr/i.test(last.program.text.slice(last.end, next.start));
    return { effect: 'control falls into the next case', sure: !isMarked && !isJump(statementsOf(next)[0] ?? jump) };
  }
  if (next && !(isJump(next) && next.kind === jump.kind)) {
    // A `break` at the end of a case that does not fall through changed nothing.
    if (jump.kind === 'break' && branch.kind === 'case') return undefined;
    // The old code after it may have moved into an `else`, or under a flag that the branch sets.
    const isSameShape = !!child(branch, 'else') === !!child(branchAround(jump), 'else');
    return {
      effect: `\`${quote(next, 40)}\` now runs on that path too`,
      sure: edit.isKept(next) && isSameShape && !isNewlyConditional(edit, last),
    };
  }
  const leftLoop =
    !!enclosing(last, 'loop') && (jump.kind === 'break' || jump.kind === 'return') && branch.kind === 'if';
  return leftLoop ? { effect: 'the loop goes on', sure: false } : undefined;
}

function droppedJump(edit: Edit, jump: Node): Match[] {
  const value = child(jump, 'value');
  const call = value?.kind === 'call' ? edit.counterpart(value) : undefined;
  const last = call && isDiscarded(call) ? call : edit.counterpart(jump.role ? undefined : neighbourOf(jump, -1));
  if (!last || leaves(last) || !isStatement(last) || (!last.role && last.parent?.children.at(-1) !== last)) return [];
  const branch = branchAround(last);
  if (!branch || branch.kind !== branchAround(jump)?.kind || !!enclosing(jump, 'loop') !== !!enclosing(last, 'loop'))
    return [];
  if (jump.kind === 'call' && isAddedElsewhere(edit, wordOf(jump))) return [];
  const { effect, sure = false } = effectOf(edit, jump, last, branch) ?? {};
  if (!effect) return [];
  const captures = capture({ statement: jump, effect });
  const question = `Without \`${captures.statement}\`, ${effect}. Is that a mistake?`;
  return [removalOf(edit, jump, { captures, ...judged(sure, question) }, last)];
}

export const droppedExit = editTool('dropped-exit', 'A branch lost the return, break or throw that ended it.', (edit) =>
  edit.removed.filter((node) => isJump(node) && isStatement(node)).flatMap((jump) => droppedJump(edit, jump)),
);
