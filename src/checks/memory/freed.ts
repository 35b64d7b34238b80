import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { dominates } from '../../semantic/dominance.ts';
import { argumentsOf, isCall, isPlace, unwrap, withWrappers } from '../../semantic/expressions.ts';
import { keyOf, mentions } from '../../semantic/keys.ts';
import { findAfter, liesBetween } from '../../semantic/paths.ts';
import { isStatement } from '../../semantic/statements.ts';
import { writes } from '../../semantic/uses.ts';
import { child, walk } from '../../syntax/nodes.ts';
import type { ChangedCode } from '../changed-code.ts';
import { capture, judged, matchAt, quote } from '../match.ts';
import { isMacro, isReadThrough } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

/** Not a longer `thing_free`, which often releases only what its argument holds. */
const FREES = /^(([a-z]{1,4}_+|[kvx])?free|delete|fclose|closedir)$/;

function freedBy(call: Node | undefined): Node | undefined {
  const [only, other] = isCall(call, FREES) && child(call, 'callee')?.kind === 'name' ? argumentsOf(call) : [];
  return only && !other && isPlace(unwrap(only)) ? unwrap(only) : undefined;
}

function isFreedAt(use: Node): boolean {
  return freedBy(withWrappers(use).parent) === use;
}

/** Any call may set a field or a global anew, and a macro may set the variable that it is given. */
function mayRenew(node: Node, pointer: Node): boolean {
  if (node.kind !== 'call' || freedBy(node)) return false;
  return !isLocal(bindingOf(pointer)) || (isMacro(node) && mentions(node, pointer));
}

function nextMisuse(call: Node, pointer: Node): Node | undefined {
  // A write to `list` or `i` makes `list[i]` another pointer.
  const parts: Node[] = [];
  walk(pointer, (part) => isPlace(part) && parts.push(part));
  const misuses = (use: Node): boolean =>
    use !== pointer &&
    use.kind === pointer.kind &&
    keyOf(use) === keyOf(pointer) &&
    (isReadThrough(use) || isFreedAt(use) || withWrappers(use).parent?.kind === 'return');
  const passes = (node: Node): boolean => !parts.some((part) => writes(node, part));
  // On a path that only some runs take, the conditions may rule each other out.
  return findAfter(call, (use) => misuses(use) && dominates(call, use), { passes });
}

export interface Misuse {
  /** The pointer is freed again, and not read. */
  twice: boolean;
  match: Match;
}

/** Each first use of a pointer after it is freed. */
export const misusesOf = memo((code: ChangedCode): Misuse[] =>
  code.all('call').flatMap((call): Misuse[] => {
    const pointer = isStatement(call) ? freedBy(call) : undefined;
    const use = pointer && nextMisuse(call, pointer);
    if (!use) return [];
    const sure = !liesBetween(call, use, (node) => mayRenew(node, pointer));
    const parts = capture({ pointer, use: withWrappers(use).parent ?? use });
    const question = `Does \`${parts.pointer}\` still point to freed memory at \`${parts.use}\`?`;
    const flow = [{ line: call.line, code: quote(call), note: 'freed here' }];
    return [{ twice: isFreedAt(use), match: matchAt(use, parts, { ...judged(sure, question), flow }) }];
  }),
);
