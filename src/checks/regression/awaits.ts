import { groupBy } from '../../core/groups.ts';
import { child, enclosing, excerpt, textOf } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { isCaught } from '../faults/control.ts';
import { keyOf } from '../faults/expression.ts';
import { capture, judged } from '../match.ts';
import { definitionOf } from '../faults/nullness.ts';
import { awaitFix, fateOf, isAsync } from '../faults/promises.ts';
import { type Edit, changedElsewhere, editTool, lossOf } from './edit.ts';

/** The change also redefines the function, or imports it from another place. */
function isRedefined(edit: Edit, name: string): boolean {
  return changedElsewhere(edit, 'removed', name).some(({ text }) =>
    /\b(async|Promise|Task|import|require|def|function)\b/.test(text),
  );
}

function dropped(edit: Edit, lost: Node, call: Node): Match[] {
  const fate = fateOf(edit.after, call);
  const definition = definitionOf(edit.after, call);
  if (fate === 'handled' || (fate === 'returned' && !isCaught(call))) return [];
  if (definition && !isAsync(definition) && !/Promise|Task|Future|\.then\b/.test(textOf(edit.after, definition)))
    return [];
  const captures = capture(edit.after, { call: child(call, 'callee') ?? call });
  const owner = enclosing(call, 'function');
  const sure = call.kind === 'call' && fate !== 'passed' && (!!definition || !isRedefined(edit, call.name ?? ''));
  const question = `Does \`${excerpt(edit.after, call)}\` give a promise that must finish before the code goes on?`;
  const fix = !owner || isAsync(owner) ? awaitFix(edit.after, call) : undefined;
  return [lossOf(edit, lost, { captures, ...judged(sure, question), fix }, call)];
}

export const droppedAwait = editTool('dropped-await', 'A call that was awaited no longer is.', (edit) => {
  const calleeOf = (node: Node): string | undefined =>
    node.kind === 'call' ? keyOf(child(node, 'callee')) : undefined;
  const reworded = groupBy(edit.fresh, calleeOf);
  return edit.gone.flatMap((lost) => {
    const value = lost.kind === 'await' ? child(lost, 'value') : undefined;
    const call = value && (edit.twins.get(value) ?? reworded.get(calleeOf(value) ?? '')?.shift());
    return call ? dropped(edit, lost, call) : [];
  });
});
