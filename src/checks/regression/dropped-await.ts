import type { Edit } from '../../compare/edit.ts';
import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { unitOf } from '../../semantic/bindings.ts';
import { calleeOf, isAsync } from '../../semantic/functions.ts';
import { isCaught } from '../../semantic/statements.ts';
import { child } from '../../syntax/nodes.ts';
import { capture, codeOf, judged, quote } from '../match.ts';
import { awaitFix, useOfPromise } from '../shared/promises.ts';
import type { Match } from '../tool.ts';
import { editTool, removalOf } from './edit-tool.ts';
import { changedElsewhere } from './replacement.ts';

/** The change also redefines the function, or imports it from another place. */
function isRedefined(edit: Edit, name: string): boolean {
  return changedElsewhere(edit, 'removed', name).some(({ text }) =>
    /\b(async|Promise|Task|import|require|def|function)\b/.test(text),
  );
}

function unawaited(edit: Edit, removed: Node, call: Node): Match[] {
  const use = useOfPromise(call);
  const definition = calleeOf(call);
  if (use === 'handled' || (use === 'returned' && !isCaught(call))) return [];
  if (definition && !isAsync(definition) && !/Promise|Task|Future|\.then\b/.test(codeOf(definition))) return [];
  const captures = capture({ call: child(call, 'callee') ?? call });
  const owner = unitOf(call);
  const sure = call.kind === 'call' && use !== 'passed' && (!!definition || !isRedefined(edit, call.name ?? ''));
  const question = `Does \`${quote(call)}\` give a promise that must finish before the code goes on?`;
  const fix = owner.kind === 'file' || isAsync(owner) ? awaitFix(call) : undefined;
  return [removalOf(edit, removed, { captures, ...judged(sure, question), fix }, call)];
}

export const droppedAwait = editTool('dropped-await', 'A call that was awaited no longer is.', (edit) => {
  const calleeKey = (node: Node): string | undefined =>
    node.kind === 'call' ? edit.keyOf(child(node, 'callee')) : undefined;
  const withOtherArguments = groupBy(edit.added, calleeKey);
  return edit.removed.flatMap((removed) => {
    const value = removed.kind === 'await' ? child(removed, 'value') : undefined;
    const call = value && (edit.counterpart(value) ?? withOtherArguments.get(calleeKey(value) ?? '')?.shift());
    return call ? unawaited(edit, removed, call) : [];
  });
});
