import type { Node } from '../../languages/program.ts';
import { child } from '../../syntax/nodes.ts';
import { matchAt, sourceTool } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import { unreadStore } from '../shared/reads.ts';
import type { Match } from '../tool.ts';

function unreadError(assign: Node): Match[] {
  const [target, call] = [child(assign, 'target'), child(assign, 'value')];
  const error = target?.kind === 'list' ? target.children.at(-1) : target;
  const store = call?.kind === 'call' && error && isErrorVariable(error) ? unreadStore(error, assign) : undefined;
  if (!store || !error || !call) return [];
  const fate = store === 'overwritten' ? 'overwritten before it is read' : 'never read';
  return [matchAt(assign, { error, call: child(call, 'callee') ?? call, fate })];
}

export const uncheckedError = sourceTool(
  'unchecked-error',
  'An error is stored and then overwritten or abandoned unread.',
  (program, code) => (program.language === 'go' ? code.all('assign').flatMap(unreadError) : []),
);
