import type { Node } from '../../languages/program.ts';
import { isKnown } from '../../semantic/conditions.ts';
import { constantOf } from '../../semantic/constants.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, isCall, termsOf, withWrappers } from '../../semantic/expressions.ts';
import { find } from '../../syntax/nodes.ts';
import { cTool, judged, matchAt, quote } from '../match.ts';
import { isAllocation, isMacro, writtenTypeOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const NARROW = /^((un)?signed|(unsigned )?(int|short)|u?int(16|32)_t)$/;

function isFixed(factor: Node): boolean {
  if (isCall(factor, /^sizeof$/) || constantOf(factor) !== undefined) return true;
  return !find(factor, (inner) => inner.kind === 'name' && inner.role !== 'callee' && !isMacro(inner));
}

function isNarrow(factor: Node): boolean {
  const pointer = factor.kind === 'unary' && factor.op === '*' ? factor.children[0] : undefined;
  return NARROW.test(pointer ? writtenTypeOf(pointer).replace(/\*$/, '') : writtenTypeOf(factor));
}

function wrappingProduct(call: Node): Match[] {
  const takesSize = (isAllocation(call) && !isCall(call, /calloc/)) || isCall(call, /^mem(set|cpy|move)$/);
  const size = takesSize ? argumentsOf(call).at(-1) : undefined;
  const product = size && originOf(size);
  if (!size || product?.kind !== 'binary' || product.op !== '*') return [];
  const factors = termsOf(product, '*');
  const variables = factors.filter((factor) => !isFixed(factor));
  if (variables.length === 0 || [size, ...variables].some((each) => isKnown('upperBound', each, call))) return [];
  const isFromInput = variables.some((factor) => isCall(originOf(factor), /^(ato[il]|strto\w+|ntohl)$/));
  if (variables.length < 2 && !isFromInput) return [];
  // The product is worked out in 32 bits unless one of its first factors is wider.
  const sure = isFromInput || factors.slice(0, 2).every(isNarrow);
  const question = `Can \`${quote(product)}\` overflow, for values that come from a file, the network or a caller?`;
  return [matchAt(call, { size: withWrappers(product), call: call.name ?? '' }, judged(sure, question))];
}

export const sizeOverflow = cTool(
  'size-overflow',
  'The size of an allocation or a copy is a product that can wrap around.',
  (_, code) => code.all('call').flatMap(wrappingProduct),
);
