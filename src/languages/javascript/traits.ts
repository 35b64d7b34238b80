import type { Traits } from '../traits-type.ts';

export const javascript: Traits = {
  family: 'javascript',
  scoping: 'block',
  visibleFrom: 'scope',
  captures: () => true,
  redeclares: false,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn: /^(process\.(exit|abort)|Deno\.exit|assert\.fail)$/,
  asserts: /^(assert(\.ok)?|invariant)$/,
  falsy: ['zero', 'emptyString'],
  integerDivision: 'exact',
  dynamic: true,
  nullableTypes: false,
  safeOnNull: undefined,
  missingKeyFails: false,
  asyncCalls: 'start',
};

export const typescript: Traits = { ...javascript, dynamic: false, nullableTypes: true };
