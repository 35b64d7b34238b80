import { type Found, matchesAt } from '../../frameworks/match.ts';
import { type Meanings, modelsOf } from '../../frameworks/models.ts';
import type { Node } from '../../languages/program.ts';
import { child } from '../../syntax/nodes.ts';

/** The row under `calls` in frameworks/ that says this of a call. */
export function libraryCall(call: Node | undefined, meaning: Meanings['calls']): Found<'calls'> | undefined {
  if (!call?.name) return undefined;
  // A method's name is tested before its object is resolved. A plain name may be an alias.
  const isPlain = child(call, 'callee')?.kind === 'name';
  if (!isPlain && !modelsOf(call.program.language).table('calls').mayMatch(call.name)) return undefined;
  return matchesAt('calls', call).find(({ tag }) => tag.meaning === meaning);
}
