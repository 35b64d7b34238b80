import type { Node } from '../../languages/program.ts';
import { same } from '../../semantic/keys.ts';
import { isStatement } from '../../semantic/statements.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { enclosing, find } from '../../syntax/nodes.ts';
import { judged, matchAt, quote, sourceTool } from '../match.ts';
import { isLock, isRelease, resourceOf, returnSkipping } from '../shared/resources.ts';
import type { Match } from '../tool.ts';

function heldAtReturn(call: Node): Match[] {
  const lock = isStatement(call) && isLock(call) ? resourceOf(call) : undefined;
  if (!lock) return [];
  const calls = usesAfter(lock, call)
    .flatMap((use) => enclosing(use, 'call') ?? [])
    .filter((other) => same(resourceOf(other), lock));
  const next = calls.findIndex(isLock);
  const exit = returnSkipping(call, (next < 0 ? calls : calls.slice(0, next)).filter(isRelease));
  if (!exit) return [];
  // What the branch calls or returns may take the lock with it.
  const isHandedOn = !!find(exit.parent, (node) => node.kind === 'function' || /unlock|release/i.test(node.name ?? ''));
  const question = `Is \`${quote(lock)}\` left locked by mistake when \`${quote(exit)}\` runs?`;
  return [matchAt(exit, { lock, call }, judged(!isHandedOn, question))];
}

export const unreleasedLock = sourceTool(
  'unreleased-lock',
  'A function returns while it still holds a lock that it releases elsewhere.',
  (_, code) => (code.mentions(/lock|acquire|critical/i) ? code.all('call').flatMap(heldAtReturn) : []),
);
