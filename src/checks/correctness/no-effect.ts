import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { isPlace, sidesOf } from '../../semantic/expressions.ts';
import { isCaught, isDiscarded } from '../../semantic/statements.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { codeOf, matchAt, replacing, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** A comparison or a sum that stands as a statement. */
function idleExpression(node: Node): Match[] {
  const [left, right] = /^(===?|[-+.*])$/.test(node.op ?? '') ? sidesOf(node) : [];
  if (!left || !right || !isDiscarded(node) || !isPlace(left) || enclosing(node, 'with') || isCaught(node)) return [];
  // C's `#if` tests it.
  if (node.parent?.syntax.startsWith('preproc_')) return [];
  // In C, `a * b` and `a - b` may be a declaration or a macro that the grammar has misread.
  if (node.program.embedded || node.program.errors.length > 0 || (traitsOf(node).family === 'c' && node.op !== '=='))
    return [];
  const meant = node.op?.startsWith('=') ? '=' : `${node.op}=`;
  const fix = meant === '=' ? replacing(node, `${codeOf(left)} = ${codeOf(right)}`) : undefined;
  return [matchAt(node, { expression: node, meant }, { fix })];
}

export const noEffect = sourceTool(
  'no-effect',
  'A comparison or a sum stands where an assignment belongs.',
  (_, code) => code.all('binary').flatMap(idleExpression),
);
