import type { Node } from '../../languages/program.ts';
import { bindingOf, definitionsBy, isLocal, lookUp } from '../../semantic/bindings.ts';
import { leaves } from '../../semantic/statements.ts';
import { matchAt, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

function shadowedBy(assign: Node): Match[] {
  const block = assign.parent;
  const owner = block?.parent;
  if (!assign.declares || block?.kind !== 'block' || !owner || owner.kind === 'function' || leaves(block)) return [];
  return definitionsBy(assign).flatMap(({ target, value }) => {
    const outer = target?.name && value ? lookUp(target.name, owner) : undefined;
    if (!target || !outer || outer === bindingOf(target) || !isLocal(outer)) return [];
    const isNeverSet = outer.definitions.every(({ kind }) => kind === 'declaration');
    const isReadLater = outer.references.some(({ start }) => start > block.end);
    return isNeverSet && isReadLater ? [matchAt(assign, { INNER: target })] : [];
  });
}

export const shadowedAssignment = sourceTool(
  'shadowed-assignment',
  'A declaration in a block hides a variable that is read after the block, and that nothing ever sets.',
  (_program, code) => code.all('assign').flatMap(shadowedBy),
);
