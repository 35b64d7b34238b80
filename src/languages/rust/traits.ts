import type { Traits } from '../traits-type.ts';

export const rust: Traits = {
  family: 'rust',
  scoping: 'block',
  visibleFrom: 'end',
  captures: ({ syntax }) => syntax === 'closure_expression',
  redeclares: true,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: ['Self'],
  valuedBlocks: true,
  implicitReturn: true,
  neverReturn: /^((panic|unreachable|todo|unimplemented|(anyhow\.)?bail)!|(std\.)?process\.(exit|abort))$/,
  asserts: undefined,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: /^(?!unwrap$|expect$)/,
  missingKeyFails: true,
  asyncCalls: 'wait',
};
