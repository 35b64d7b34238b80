import type { Node } from '../program.ts';
import type { Traits } from '../traits-type.ts';

/** An arrow function sees every outer variable, and a closure those in its `use` clause. */
function captures(definition: Node, name: string): boolean {
  if (!name.startsWith('$') || definition.syntax === 'arrow_function') return true;
  return definition.children.some((variable) => variable.role === 'capture' && variable.name === name);
}

export const php: Traits = {
  family: 'php',
  scoping: 'function',
  visibleFrom: 'scope',
  captures,
  redeclares: false,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: ['self', 'static'],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn: /^(exit|die|abort|wp_die|dd)$/,
  asserts: /^assert$/,
  falsy: ['zero', 'emptyString', 'emptyCollection'],
  integerDivision: 'exact',
  dynamic: true,
  nullableTypes: true,
  safeOnNull: undefined,
  missingKeyFails: true,
  asyncCalls: undefined,
};
