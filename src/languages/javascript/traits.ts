import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const javascript: Traits = {
  ...DEFAULT_TRAITS,
  family: 'javascript',
  visibleFrom: 'scope',
  neverReturn: /^(process\.(exit|abort)|Deno\.exit|assert\.fail)$/,
  asserts: /^(assert(\.ok)?|invariant)$/,
  falsy: ['zero', 'emptyString'],
  integerDivision: 'exact',
  dynamic: true,
  asyncCalls: 'start',
  nullName: 'null or undefined',
  checkedCasts: false,
};

export const typescript: Traits = { ...javascript, dynamic: false, nullableTypes: true };
