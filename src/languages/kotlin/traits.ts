import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const kotlin: Traits = {
  ...DEFAULT_TRAITS,
  family: 'kotlin',
  visibleFrom: 'end',
  implicitThis: true,
  valuedBlocks: true,
  neverReturn: /^(error|TODO|exitProcess|fail|System\.exit)$/,
  asserts: /^(assert|require|check|assertTrue)$/,
  nullableTypes: true,
  safeOnNull: /^(isNullOr\w+|orEmpty|toString|equals|hashCode|let|also|apply|run|takeIf|toBoolean|use)$/,
  constructsByCall: true,
  sharedGlobals: true,
};
