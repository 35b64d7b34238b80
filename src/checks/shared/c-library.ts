import type { Node } from '../../languages/program.ts';
import { bindingOf, parameterOf } from '../../semantic/bindings.ts';
import { originOf } from '../../semantic/definitions.ts';
import { isCall, withWrappers } from '../../semantic/expressions.ts';
import { dereferenceOf } from '../../semantic/preconditions.ts';
import { symbolOf, typeText } from '../../semantic/types.ts';
import { child, find } from '../../syntax/nodes.ts';

const READS_INPUT =
  /^(atoi|atol|strtou?l+|ntoh[sl]|f?getc(har)?|[bl]e\d\dtoh)$|^(read|get)_?(u?int\d*|u\d+|byte|short|long|[bl]e\d\d)$/i;
const READS_THROUGH =
  /^(mem(cpy|move|set|cmp)|str(n?(cpy|cat|cmp)|len|dup)|s?n?printf|f(read|write|gets|puts|printf))$/;

/** A call of a library function with such a name, and not of a method or of this file's own function. */
export function isLibraryCall(node: Node | undefined, name: RegExp): node is Node {
  const callee = isCall(node, name) ? child(node, 'callee') : undefined;
  if (callee?.kind !== 'name') return child(callee, 'object')?.name === 'std';
  return !bindingOf(callee)?.definitions.some(
    (definition) => definition.kind !== 'function' || child(definition.node, 'body'),
  );
}

/** A call that gives a number from text, a stream or the network. */
export function isInput(node: Node): boolean {
  return isCall(node, READS_INPUT);
}

/** It comes from the command line or the environment. */
export function isOutsideText(value: Node): boolean {
  return !!find(originOf(value), (node) => node.name === 'argv' || node.name === 'optarg' || isCall(node, /^getenv$/));
}

export function isAllocation(node: Node | undefined): boolean {
  return isCall(node, /(^|_|^[xkv])(m|c|re)alloc$/);
}

/** A name in capitals, which is a macro or a constant by convention. */
export function isMacro(node: Node): boolean {
  return /^[A-Z_\d]+$/.test(node.name ?? '');
}

/** This occurrence of a pointer is dereferenced, or given to a library function that does so. */
export function isReadThrough(use: Node): boolean {
  const outer = withWrappers(use).parent;
  const printsAddress = outer?.children.some(({ value }) => value?.includes('%p'));
  return !!dereferenceOf(use) || (isCall(outer, READS_THROUGH) && !printsAddress);
}

/** The type of a variable or field as it is written, with its `*` or `[8]`. */
export function writtenTypeOf(value: Node): string {
  return typeText(symbolOf(value)?.definitions.find(({ type }) => type)?.type);
}

/** The number of elements of an array, as it is written. An array parameter is only a pointer. */
export function capacityOf(value: Node): string | undefined {
  return parameterOf(value) ? undefined : /^[^[]*\[([^\]]+)\]$/.exec(writtenTypeOf(value))?.[1];
}
