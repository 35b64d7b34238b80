import type { Traits } from '../traits-type.ts';

export const java: Traits = {
  family: 'java',
  scoping: 'block',
  visibleFrom: 'name',
  captures: () => true,
  redeclares: false,
  implicitThis: true,
  separateMethodNames: true,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn: /^(System\.exit|(Assert(ions)?\.)?fail)$/,
  asserts: /^(assert|(\w+\.)?(check(Argument|State)|isTrue|assertTrue))$/,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: undefined,
  missingKeyFails: false,
  asyncCalls: undefined,
};
