import type { Node } from '../../languages/program.ts';
import { child, children, receiverOf } from '../../syntax/nodes.ts';

export const SEARCH = /^(includes?\??|contains|indexOf|(starts?|ends?)_?with\??|has(Prefix|Suffix))$/i;

/** The text that is searched and what is sought, however the language spells the search. */
export function searchOf(node: Node): [Node | undefined, Node | undefined] {
  if (node.kind === 'binary')
    return /^(not )?in$/.test(node.op ?? '') ? [child(node, 'right'), child(node, 'left')] : [undefined, undefined];
  const [first, second] = SEARCH.test(node.name ?? '') ? children(node, 'argument') : [];
  return receiverOf(node)?.name === 'strings' ? [first, second] : [receiverOf(node), first];
}
