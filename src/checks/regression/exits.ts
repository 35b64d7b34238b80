import { child, enclosing, excerpt, functionName } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { exits, isDiscarded, isJump, isStatement, neighbourOf, statementsOf } from '../faults/control.ts';
import { wordOf } from '../faults/expression.ts';
import { isDynamic, isScript, judged } from '../match.ts';
import { type Edit, editTool, isAddedElsewhere, isIsolated, isSlight, lossOf } from './edit.ts';

const FALLS_THROUGH = new Set(['javascript', 'typescript', 'java', 'c', 'cpp', 'php']);

/** The statement that runs next when this one ends normally, within its function and its loop. */
function following(node: Node): Node | undefined {
  const outer = node.parent;
  if (!outer || outer.kind === 'function' || outer.kind === 'loop') return undefined;
  const inSequence = (isStatement(node) && !node.role) || node.kind === 'case';
  return (inSequence ? neighbourOf(node, 1) : undefined) ?? following(outer);
}

function droppedJump(edit: Edit, jump: Node): Match[] {
  const value = child(jump, 'value');
  const remnant = value?.kind === 'call' ? edit.twins.get(value) : undefined;
  const stripped = remnant && isDiscarded(edit.after, remnant) ? remnant : undefined;
  const previous = jump.role ? undefined : neighbourOf(jump, -1);
  const last = stripped ?? (previous && edit.twins.get(previous));
  if (!last || exits(last) || !isStatement(last) || (!last.role && last.parent?.children.at(-1) !== last)) return [];

  const branch = enclosing(last, 'if', 'case', 'catch', 'loop', 'function');
  const wasBranch = enclosing(jump, 'if', 'case', 'catch', 'loop', 'function');
  if (!branch || branch.kind !== wasBranch?.kind) return [];
  if (jump.kind === 'call' && isAddedElsewhere(edit, wordOf(jump))) return [];
  if (!!enclosing(jump, 'loop') !== !!enclosing(last, 'loop')) return [];
  const name = functionName(edit.newer) ?? 'the function';
  const captures = { statement: excerpt(edit.before, jump), effect: '' };
  let sure = isSlight(edit);
  const next = following(last);
  if (branch.kind === 'function') {
    if (!stripped || jump.kind !== 'return' || !(isDynamic(edit.after) || isScript(edit.after))) return [];
    captures.effect = `\`${name}\` no longer hands back the result`;
    sure = isIsolated(edit) && !/^(void|Promise<void>|None)$/.test(child(edit.newer, 'type')?.value ?? '');
  } else if (next?.kind === 'case') {
    if (!FALLS_THROUGH.has(edit.after.language)) return [];
    captures.effect = 'control falls into the next case';
    sure &&=
      !/fall.{0,2}thr/i.test(edit.after.text.slice(last.end, next.start)) && !isJump(statementsOf(next)[0] ?? jump);
  } else if (next && !(isJump(next) && next.kind === jump.kind)) {
    captures.effect = `\`${excerpt(edit.after, next, 40)}\` now runs on that path too`;
    // The old code after it may have moved into an `else`.
    sure &&= edit.twins.has(next) && !!child(branch, 'else') === !!child(wasBranch, 'else');
  } else if (enclosing(last, 'loop') && (jump.kind === 'break' || jump.kind === 'return') && branch.kind === 'if') {
    captures.effect = 'the loop goes on';
    sure = false;
  } else return [];
  const question = `Without \`${captures.statement}\`, ${captures.effect}. Is that a mistake?`;
  return [lossOf(edit, jump, { captures, ...judged(sure, question) }, stripped ?? last)];
}

export const droppedExit = editTool('dropped-exit', 'A branch lost the return, break or throw that ended it.', (edit) =>
  edit.gone.filter((node) => isJump(node) && isStatement(node)).flatMap((jump) => droppedJump(edit, jump)),
);
