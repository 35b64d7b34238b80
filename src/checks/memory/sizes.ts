import { enclosing, excerpt, find } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import {
  argumentsOf,
  bare,
  dressed,
  holderOf,
  isCall,
  isLiteral,
  numberOf,
  same,
  sidesOf,
  termsOf,
} from '../faults/expression.ts';
import { isKnown } from '../faults/guards.ts';
import { cTool, judged, matchAt } from '../match.ts';
import { declarationOf, originOf, usesAfter } from '../faults/variables.ts';
import { isAllocation } from '../faults/vocabulary.ts';
import { declaredType } from './buffers.ts';

const TAKES_A_SIZE =
  /^(mem(cpy|move|set|cmp)|strn(cpy|cat|cmp)|strl(cpy|cat)|v?snprintf|fgets|read|recv|write|fread|fwrite|bzero)$/;
const NARROW = /^((un)?signed|(unsigned )?(int|short)|u?int(16|32)_t)$/;

function pointerSize(program: Program, sizeof: Node): Match[] {
  const [pointer] = argumentsOf(sizeof);
  const user = enclosing(sizeof, 'call');
  if (pointer?.kind !== 'name') return [];
  const type = declaredType(program, pointer);
  const decayed = type.endsWith(']') && declarationOf(pointer)?.kind === 'parameter';
  const isPointer = decayed || /^[^*[]+\*$/.test(type);
  const sizesItsTarget = isCall(user, TAKES_A_SIZE) && argumentsOf(user).some((argument) => same(argument, pointer));
  const allocatesIt = !!user && isAllocation(user) && same(holderOf(user), pointer);
  const counts = sizeof.role === 'left' && sizeof.parent?.op === '/' && isCall(sidesOf(sizeof.parent)[1], /^sizeof$/);
  return isPointer && (sizesItsTarget || allocatesIt || counts)
    ? [
        matchAt(program, sizeof, {
          size: sizeof,
          why: `it is the size of the pointer \`${pointer.name}\`, not of what that points to`,
        }),
      ]
    : [];
}

/** `malloc(strlen(s))` for a string that is then copied whole. */
function noRoomForTerminator(program: Program, call: Node): Match[] {
  const size = argumentsOf(call).at(-1);
  const holder = holderOf(call);
  const terms = size ? termsOf(size, '+') : [];
  if (!size || !holder || !terms.every((term) => isCall(term, /^strlen$/))) return [];
  const copied = usesAfter(holder, call).some(
    (use) => isCall(use.parent, /^(strcpy|strcat|sprintf)$/) && argumentsOf(use.parent)[0] === use,
  );
  return copied
    ? [
        matchAt(program, call, {
          size,
          why: `it leaves no room for the NUL that is copied into \`${excerpt(program, holder)}\``,
        }),
      ]
    : [];
}

function swappedFill(program: Program, call: Node): Match[] {
  const [, value, size] = argumentsOf(call);
  return value && size && numberOf(size) === 0 && !isLiteral(value)
    ? [matchAt(program, call, { size, why: 'the last two arguments of `memset` are swapped' })]
    : [];
}

export const wrongSize = cTool('wrong-size', 'A size is that of a pointer, or leaves out the terminator.', (program) =>
  program.all('call').flatMap((call) => {
    if (call.name === 'sizeof') return pointerSize(program, call);
    if (call.name === 'memset') return swappedFill(program, call);
    return isAllocation(call) ? noRoomForTerminator(program, call) : [];
  }),
);

function isConstant(node: Node): boolean {
  return (
    !find(node, (inner) => inner.kind === 'name' && inner.role !== 'callee' && !/^[A-Z_\d]+$/.test(inner.name ?? '')) ||
    isCall(node, /^sizeof$/)
  );
}

export const sizeOverflow = cTool(
  'size-overflow',
  'The size of an allocation or a copy is a product that can wrap around.',
  (program) =>
    program.all('call').flatMap((call) => {
      const size =
        (isAllocation(call) && !isCall(call, /calloc/)) || isCall(call, /^mem(set|cpy|move)$/)
          ? argumentsOf(call).at(-1)
          : undefined;
      const product = size && originOf(size);
      if (product?.kind !== 'binary' || product.op !== '*') return [];
      const factors = termsOf(product, '*');
      const variables = factors.filter((factor) => !isConstant(factor));
      const limited = (factor: Node): boolean => isKnown('capped', bare(factor), call);
      if (variables.length === 0 || variables.some(limited) || (size && limited(size))) return [];
      const fromInput = variables.some((factor) => isCall(originOf(bare(factor)), /^(ato[il]|strto\w+|ntohl)$/));
      // The product is worked out in 32 bits unless one of its first factors is wider.
      const narrow =
        variables.length > 1 &&
        factors.slice(0, 2).every((factor) => factor.kind !== 'cast' && NARROW.test(narrowType(program, factor)));
      if (variables.length < 2 && !fromInput) return [];
      const question = `Can \`${excerpt(program, product)}\` overflow, for values that come from a file, the network or a caller?`;
      return [
        matchAt(
          program,
          call,
          { size: dressed(product), call: call.name ?? '' },
          judged(narrow || fromInput, question),
        ),
      ];
    }),
);

function narrowType(program: Program, factor: Node): string {
  const pointer = factor.kind === 'unary' && factor.op === '*' ? factor.children[0] : undefined;
  return pointer ? declaredType(program, pointer).replace(/\*$/, '') : declaredType(program, factor);
}
