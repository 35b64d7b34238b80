import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const c: Traits = {
  ...DEFAULT_TRAITS,
  family: 'c',
  neverReturn:
    /^((std\.)?(_?[eE]xit|quick_exit|abort|terminate)|(sig)?longjmp|errx?|__builtin_(unreachable|trap)|panic|die|[Ff]atal(_?[Ee]rror)?|THROW|FATAL|[A-Z_]*UNREACHABLE)$/,
  asserts: /^(assert|[A-Z_]*ASSERT|D?CHECK)$/,
  falsy: ['zero'],
  looseScalars: true,
  checkedCasts: false,
  sharedGlobals: true,
  preprocessor: true,
};

export const cpp: Traits = { ...c, implicitThis: true };
