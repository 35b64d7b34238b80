import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { child } from '../../syntax/nodes.ts';
import { matchAt, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** What tells a function or a class's field from the others in its file or class. Undefined if it may be repeated. */
function signatureOf(node: Node): string | undefined {
  if (node.kind === 'assign')
    return node.parent?.parent?.kind === 'class' &&
      node.op === '=' &&
      child(node, 'value') &&
      child(node, 'target')?.kind === 'name'
      ? `field ${child(node, 'target')?.name} ${node.modifiers.includes('static')}`
      : undefined;
  const isRegistered = node.children.some(
    ({ role, name }) => role === 'annotation' && !/^(staticmethod|classmethod|property)$/.test(name ?? ''),
  );
  if (node.kind !== 'function' || !node.name || node.name === '_' || !child(node, 'body') || isRegistered)
    return undefined;
  return [node.name, node.syntax, ...node.modifiers.filter((word) => /^(get|set|static)$/.test(word))].join(' ');
}

function redefinitionsIn(holder: Node): Match[] {
  return [...groupBy(holder.children, signatureOf)].flatMap(([signature, [first, second]]) => {
    if (!signature || !first || !second) return [];
    const name = first.name ?? child(first, 'target')?.name ?? '';
    // The first may be used, or given another name, before it is replaced.
    const between = holder.children.filter(
      (node) => node.kind !== 'function' && node.start > first.start && node.start <= second.start,
    );
    const isUsed = between.some((node) =>
      holder.program.text.slice(node === second ? child(node, 'target')?.end : node.start, node.end).includes(name),
    );
    return isUsed ? [] : matchAt(second, { name, line: `${first.line}` });
  });
}

export const duplicateDefinition = sourceTool(
  'duplicate-definition',
  'A second function or field of the same name replaces the first.',
  (program, code) =>
    /^(javascript|python|ruby)$/.test(traitsOf(program.root).family)
      ? [program.root, ...code.all('block').filter(({ parent }) => parent?.kind === 'class')].flatMap(redefinitionsIn)
      : [],
);
