import { soundsHarmless, soundsLikeOwnData, soundsLikeSanitiser } from '../frameworks/guesses.ts';
import { matchesAt } from '../frameworks/match.ts';
import type { Models } from '../frameworks/models.ts';
import type { Node } from '../languages/program.ts';
import { bindingOf } from '../semantic/bindings.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { child, excerpt } from '../syntax/nodes.ts';

/** What `new Promise((resolve) => …)` is resolved with. */
export function resolutionsOf(call: Node): Node[] {
  const executor = call.op === 'new' && call.name === 'Promise' ? child(call, 'argument') : undefined;
  const uses = bindingOf(child(executor, 'parameter'))?.references ?? [];
  return uses.flatMap(({ role, parent }) => (role === 'callee' ? argumentsOf(parent).slice(0, 1) : []));
}

/** A library's function that nothing describes, and whose name does not promise a harmless result. */
export function isUndescribed(call: Node, models: Models): boolean {
  if (soundsHarmless(call.name) || soundsLikeSanitiser(call.name)) return false;
  if (soundsLikeOwnData(excerpt(call.program, child(call, 'callee') ?? call))) return false;
  return matchesAt('sanitizers', call, models).length + matchesAt('propagators', call, models).length === 0;
}
