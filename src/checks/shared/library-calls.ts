import { type Found, matchesAt } from '../../frameworks/match.ts';
import { type Meanings, modelsOf } from '../../frameworks/models.ts';
import type { Node } from '../../languages/program.ts';

/** The row under `calls` in frameworks/ that says this of a call. The call's name is tested before anything is resolved. */
export function libraryCall(call: Node | undefined, meaning: Meanings['calls']): Found<'calls'> | undefined {
  if (!call?.name || !modelsOf(call.program.language).table('calls').mayMatch(call.name)) return undefined;
  return matchesAt('calls', call).find(({ tag }) => tag.meaning === meaning);
}
