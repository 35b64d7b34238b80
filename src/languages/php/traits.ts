import type { Node } from '../program.ts';
import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

/** An arrow function sees every outer variable, and a closure those in its `use` clause. */
function captures(definition: Node, name: string): boolean {
  if (!name.startsWith('$') || definition.syntax === 'arrow_function') return true;
  return definition.children.some((variable) => variable.role === 'capture' && variable.name === name);
}

export const php: Traits = {
  ...DEFAULT_TRAITS,
  family: 'php',
  scoping: 'function',
  visibleFrom: 'scope',
  captures,
  selfNames: ['self', 'static'],
  neverReturn: /^(exit|die|abort|\w+_die|fatal(_?[eE]rror)?|dd)$/,
  asserts: /^assert$/,
  falsy: ['zero', 'emptyString', 'emptyCollection'],
  integerDivision: 'exact',
  dynamic: true,
  nullableTypes: true,
  missingKeyFails: true,
  looseScalars: true,
  bareCalls: true,
};
