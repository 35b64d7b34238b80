import type { Traits } from '../traits-type.ts';

export const kotlin: Traits = {
  family: 'kotlin',
  scoping: 'block',
  visibleFrom: 'end',
  captures: () => true,
  redeclares: false,
  implicitThis: true,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: true,
  implicitReturn: false,
  neverReturn: /^(error|TODO|exitProcess|fail|System\.exit)$/,
  asserts: /^(assert|require|check|assertTrue)$/,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: true,
  safeOnNull: /^(isNullOr\w+|orEmpty|toString|equals|hashCode|let|also|apply|run|takeIf|toBoolean|use)$/,
  missingKeyFails: false,
  asyncCalls: undefined,
};
