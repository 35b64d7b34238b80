import type { Node } from '../languages/program.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { argumentsOf, isCall, numberOf, operandOf } from '../semantic/expressions.ts';
import { child, find, receiverOf } from '../syntax/nodes.ts';

const SPLITS = /^(r?split|explode)$/i;
const TAKES_LAST = /^(pop|last|array_pop|end)$/;
const CUTS = /^(substr|substring|slice)$/i;
const FINDS_LAST = /^(lastIndexOf|strrpos)$/i;

/** After the last of these, no `../` is left. */
const isSeparator = (node: Node): boolean => /^[/.]$/.test(String(constantOf(node)));

function listEndedBy(node: Node): Node | undefined {
  if (isCall(node, TAKES_LAST)) return operandOf(node);
  const key = child(node, node.kind === 'index' ? 'key' : 'argument');
  const isLast = numberOf(key) === -1 || (key?.op === '-' && numberOf(key.children[1]) === 1);
  return isLast ? (child(node, 'object') ?? receiverOf(node)) : undefined;
}

/** It is what follows the last slash or dot of a text, as in `path.split('/').pop()`. */
export function isLastPiece(node: Node): boolean {
  if (isCall(node, CUTS)) {
    const start = argumentsOf(node)[receiverOf(node) ? 0 : 1];
    return !!start && !!find(originOf(start), (it) => isCall(it, FINDS_LAST) && argumentsOf(it).some(isSeparator));
  }
  const list = listEndedBy(node);
  return !!list && isCall(originOf(list), SPLITS) && argumentsOf(originOf(list)).some(isSeparator);
}
