import type { Traits } from '../traits-type.ts';

export const c: Traits = {
  family: 'c',
  scoping: 'block',
  visibleFrom: 'name',
  captures: () => true,
  redeclares: false,
  implicitThis: false,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn:
    /^((std\.)?(_?[eE]xit|quick_exit|abort|terminate)|(sig)?longjmp|errx?|__builtin_(unreachable|trap)|panic|die|[Ff]atal(_?[Ee]rror)?|THROW|FATAL|[A-Z_]*UNREACHABLE)$/,
  asserts: /^(assert|[A-Z_]*ASSERT|D?CHECK)$/,
  falsy: ['zero'],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: undefined,
  missingKeyFails: false,
  asyncCalls: undefined,
};

export const cpp: Traits = { ...c, implicitThis: true };
