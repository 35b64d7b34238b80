import { append } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import type { Node, Program } from '../languages/program.ts';
import { unitOf } from '../semantic/bindings.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { children, receiverOf } from '../syntax/nodes.ts';

/** The outermost function around a node, or else the file. Its closures are analysed with it. */
export function familyOf(node: Node): Node {
  let family = node.kind === 'function' ? node : unitOf(node);
  while (family.parent && unitOf(family).kind === 'function') family = unitOf(family);
  return family;
}

const membersByFamily = memo((program: Program) => {
  const families = new Map<Node, Node[]>();
  for (const kind of ['call', 'assign', 'pair', 'return', 'string'] as const)
    for (const node of program.all(kind)) append(families, familyOf(node), node);
  return families;
});

export function familiesIn(program: Program): Node[] {
  return [...membersByFamily(program).keys()];
}

/** Its calls, assignments, pairs, returns and strings. */
export function nodesIn(family: Node): readonly Node[] {
  return membersByFamily(family.program).get(family) ?? [];
}

/** The expressions whose data a call, an assignment or a built string takes in. */
export function inputsAt(node: Node): Node[] {
  if (node.kind === 'call') return [receiverOf(node) ?? [], argumentsOf(node)].flat();
  return /^(pair|return)$/.test(node.kind) ? children(node, 'value') : [node];
}
