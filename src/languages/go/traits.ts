import type { Traits } from '../traits-type.ts';

export const go: Traits = {
  family: 'go',
  scoping: 'block',
  visibleFrom: 'end',
  captures: () => true,
  redeclares: false,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn: /^(panic|os\.Exit|runtime\.Goexit|[\w.]+\.(Fatal|Panic)(f|ln)?|[tb]\.(FailNow|Skip(f|Now)?))$/,
  asserts: undefined,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: undefined,
  missingKeyFails: false,
  asyncCalls: undefined,
};
