import type { Node } from '../../languages/program.ts';
import { parameterOf } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, holderOf, isCall, isLiteral, numberOf, sidesOf, termsOf } from '../../semantic/expressions.ts';
import { same } from '../../semantic/keys.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { cTool, matchAt, quote } from '../match.ts';
import { isAllocation, writtenTypeOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const TAKES_A_SIZE =
  /^(mem(cpy|move|set|cmp)|strn(cpy|cat|cmp)|strl(cpy|cat)|v?snprintf|fgets|read|recv|write|fread|fwrite|bzero)$/;

function pointerSize(size: Node): Match[] {
  const [pointer] = argumentsOf(size);
  if (pointer?.kind !== 'name') return [];
  const type = writtenTypeOf(pointer);
  const isPointer = /^[^*[]+\*$/.test(type) || (type.endsWith(']') && !!parameterOf(pointer));
  const user = enclosing(size, 'call');
  const sizesItsTarget = isCall(user, TAKES_A_SIZE) && argumentsOf(user).some((argument) => same(argument, pointer));
  const allocatesIt = !!user && isAllocation(user) && same(holderOf(user), pointer);
  const counts = size.role === 'left' && size.parent?.op === '/' && isCall(sidesOf(size.parent)[1], /^sizeof$/);
  if (!isPointer || !(sizesItsTarget || allocatesIt || counts)) return [];
  return [
    matchAt(size, { size, why: `it is the size of the pointer \`${pointer.name}\`, not of what that points to` }),
  ];
}

/** `malloc(strlen(s))` for a string that is then copied whole. */
function noRoomForTerminator(call: Node): Match[] {
  const size = argumentsOf(call).at(-1);
  const holder = holderOf(call);
  if (!size || !holder || !termsOf(originOf(size), '+').every((term) => isCall(term, /^strlen$/))) return [];
  const copiesInto = (use: Node): boolean =>
    isCall(use.parent, /^(strcpy|strcat|sprintf)$/) && argumentsOf(use.parent)[0] === use;
  if (!usesAfter(holder, call).some(copiesInto)) return [];
  return [matchAt(call, { size, why: `it leaves no room for the NUL that is copied into \`${quote(holder)}\`` })];
}

function swappedFill(call: Node): Match[] {
  const [, value, size] = argumentsOf(call);
  if (!value || !size || numberOf(size) !== 0 || isLiteral(value)) return [];
  return [matchAt(call, { size, why: 'the last two arguments of `memset` are swapped' })];
}

export const wrongSize = cTool('wrong-size', 'A size is that of a pointer, or leaves out the terminator.', (_, code) =>
  code.all('call').flatMap((call) => {
    if (call.name === 'sizeof') return pointerSize(call);
    if (call.name === 'memset') return swappedFill(call);
    return isAllocation(call) ? noRoomForTerminator(call) : [];
  }),
);
