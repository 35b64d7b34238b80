import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { decidedBy, holderOf, isCall, testedIn, withWrappers } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { findAfter } from '../../semantic/paths.ts';
import { isStatement, neighbourOf } from '../../semantic/statements.ts';
import { usesAfter, writes } from '../../semantic/uses.ts';
import { child } from '../../syntax/nodes.ts';
import { cTool, judged, matchAt, quote } from '../match.ts';
import { isAllocation, isLibraryCall, isReadThrough } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const STANDARD_ALLOCATOR = /^(m|c|re)alloc$/;

/** Some programs treat a failed allocation as fatal throughout, and never test. */
const testsAllocations = memo((program: Program): boolean =>
  program.all('call').some((call) => {
    const pointer = isCall(call, STANDARD_ALLOCATOR) ? holderOf(call) : undefined;
    const [use] = pointer ? usesAfter(pointer, call) : [];
    return !!use && !!decidedBy(use.parent?.kind === 'binary' ? use.parent : use);
  }),
);

function untested(call: Node): Match[] {
  const pointer = holderOf(call);
  const assign = pointer?.parent;
  if (!pointer || !assign || !isStatement(assign)) return [];
  const report = (place: Node, why: string, sure: boolean): Match[] => {
    const question = `Does this program need to survive \`${call.name}\` returning NULL?`;
    return [matchAt(place, { pointer, call: call.name ?? '', why }, judged(sure, question))];
  };
  // `*out = malloc(n); if (out == NULL)`.
  const condition = child(neighbourOf(assign, 1), 'condition');
  if (condition && pointer.kind === 'unary' && same(testedIn(condition), pointer.children[0])) {
    return report(condition, `\`${quote(condition)}\` tests another pointer`, true);
  }
  if (!isLibraryCall(call, STANDARD_ALLOCATOR)) return [];
  const use = findAfter(assign, (node) => same(node, pointer), { passes: (node) => !writes(node, pointer) });
  if (!use || !isReadThrough(use)) return [];
  return report(use, `\`${quote(withWrappers(use).parent ?? use)}\` uses it untested`, testsAllocations(call.program));
}

export const uncheckedAllocation = cTool(
  'unchecked-allocation',
  'Memory is used before the allocation is known to have succeeded.',
  (_, code) => code.all('call').flatMap((call) => (isAllocation(call) ? untested(call) : [])),
);
