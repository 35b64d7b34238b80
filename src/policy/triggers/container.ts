import { isIterated } from '../../checks/traps/loops.ts';
import type { Node } from '../../languages/program.ts';
import { child } from '../../syntax/nodes.ts';
import type { Source } from '../../syntax/source.ts';
import type { ContainerKind } from '../types.ts';
import type { SpanMatch } from './pattern.ts';

/** The parts of a file that are of this kind. */
export function findContainers(kind: ContainerKind, { program }: Source): SpanMatch[] {
  if (!program) return [];
  const parts = program.all(kind).flatMap((node) => partsOf(kind, node));
  if (kind === 'loop') parts.push(...program.all('function').filter(isIterated));
  return parts.map(({ line, start, end }) => ({ line, span: { start, end }, captures: {} }));
}

function partsOf(kind: ContainerKind, node: Node): Node[] {
  const { parent } = node;
  if (kind === 'loop' && parent?.op === 'comprehension')
    return parent.children.filter((part) => part !== parent.children[0]);
  // What a loop starts with, or goes through, is evaluated once.
  if (kind === 'loop') return node.children.filter(({ role }) => role !== 'init' && role !== 'value');
  if (kind === 'if') return node.children.filter(({ role }) => role !== 'init' && role !== 'condition');
  return [(kind === 'try' && child(node, 'body')) || node];
}
