import type { Node } from '../../languages/program.ts';
import { guardOf, isKnown } from '../../semantic/conditions.ts';
import { constantOf, isReachable } from '../../semantic/constants.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, isCall, isLiteral, orderOf, unwrap } from '../../semantic/expressions.ts';
import { mentions, same } from '../../semantic/keys.ts';
import { usesBefore } from '../../semantic/uses.ts';
import { child, find } from '../../syntax/nodes.ts';
import { cTool, codeOf, judged, matchAt, quote } from '../match.ts';
import { capacityOf, isInput, isLibraryCall, isMacro, writtenTypeOf } from '../shared/c-library.ts';
import type { Match } from '../tool.ts';

const COPIES_BYTES = /^(mem(cpy|move|set)|strn(cpy|cat)|read|recv(from)?|fgets|v?snprintf)$/;
const BYTES = /^((un)?signed )?char\b|^u?int8_t/;

function isLimited(value: Node): boolean {
  return !!guardOf(['upperBound', 'tested'], value) || usesBefore(value, value).some((use) => orderOf(use.parent));
}

/** A number that was read from outside, and that nothing has limited since. */
function isUncheckedInput(value: Node): boolean {
  return value.kind === 'name' && isInput(originOf(value)) && !isLimited(value);
}

function numberIn(value: Node): number {
  const constant = constantOf(value);
  return typeof constant === 'number' ? constant : NaN;
}

function isSizeOf(size: Node | undefined, buffer: Node): boolean {
  return isCall(size, /^sizeof$/) && same(argumentsOf(size)[0], buffer);
}

/** The `strlen` of the text that is copied, where that decides the length and nothing limits it. */
function lengthOfSource(length: Node, source: Node | undefined, buffer: Node): Node | undefined {
  const measured = find(length, (node) => isCall(node, /^strlen$/));
  if (!measured || !same(argumentsOf(measured)[0], source) || isLiteral(source) || length.kind === 'if')
    return undefined;
  return mentions(length, buffer) || isLimited(measured) ? undefined : measured;
}

function overlongCopy(call: Node): Match[] {
  const all = argumentsOf(call).map(unwrap);
  const [buffer, length] = isCall(call, /^(read|recv)/)
    ? [all[1], all[2]]
    : [all[0], all[isCall(call, /printf|fgets/) ? 1 : 2]];
  const capacity = buffer && capacityOf(buffer);
  if (!buffer || !length || !capacity) return [];
  const report = (why: string, rest?: Partial<Match>): Match[] => [matchAt(call, { access: call, buffer, why }, rest)];
  if (BYTES.test(writtenTypeOf(buffer)) && numberIn(length) > Number(capacity))
    return report(`it holds only ${capacity} bytes`);
  if (call.name === 'strncat' && isSizeOf(length, buffer)) {
    return report('the limit of `strncat` is the room that is left, not the whole size');
  }
  const measured = lengthOfSource(length, all[1], buffer);
  const isVariable =
    length.kind === 'name' && !isLimited(length) && !isMacro(length) && constantOf(length) === undefined;
  if (!measured && !isVariable) return [];
  const sure = measured
    ? !!all[1] && !capacityOf(all[1]) && (length === measured || length.op === '+')
    : isUncheckedInput(length);
  if (!sure && find(originOf(length), (node) => node.kind === 'if' || isCall(node, /sizeof|min/i))) return [];
  const question = `Can \`${quote(length)}\` be larger than \`${quote(buffer)}\`?`;
  return report(`nothing limits \`${quote(length)}\` to its size`, judged(sure, question));
}

function indexPastEnd(access: Node): Match[] {
  const [buffer, key] = [child(access, 'object'), child(access, 'key')];
  if (!buffer || !key || access.parent?.op === '&' || isCall(access.parent, /^sizeof$/)) return [];
  const report = (why: string, rest?: Partial<Match>): Match[] => [matchAt(access, { access, buffer, why }, rest)];
  const capacity = capacityOf(buffer);
  if (isUncheckedInput(key)) {
    const isByte = isCall(originOf(key), /getc|byte|8/i);
    if (isByte && capacity && !(Number(capacity) < 256)) return [];
    const question = `Can \`${key.name}\` be too large for \`${quote(buffer)}\`?`;
    return report(`\`${key.name}\` comes from input and is not checked`, judged(!isByte || !!capacity, question));
  }
  // A last field of one element stands for an array of any length.
  if (!capacity || (buffer.kind === 'member' && Number(capacity) <= 1)) return [];
  if (codeOf(key) === capacity || (numberIn(key) >= Number(capacity) && isReachable(access))) {
    return report(`its last index is one below ${capacity}`);
  }
  if (isSizeOf(key, buffer)) return report('its last index is one below its size');
  const filling = originOf(key);
  const [, target, limit] = isCall(filling, /^(read|recv|readlink)$/) ? argumentsOf(filling) : [];
  const canFill = limit && same(target, buffer) && (codeOf(limit) === capacity || isCall(limit, /^sizeof$/));
  if (!canFill || isKnown('upperBound', key)) return [];
  return report(`\`${filling.name}\` can fill it, which leaves no room at \`${key.name}\``);
}

export const bufferOverflow = cTool(
  'buffer-overflow',
  'An index or a length can exceed the buffer that it is used on.',
  (_, code) => [
    ...code.all('call').flatMap((call) => (isLibraryCall(call, COPIES_BYTES) ? overlongCopy(call) : [])),
    ...code.all('index').flatMap(indexPastEnd),
  ],
);
