import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const java: Traits = {
  ...DEFAULT_TRAITS,
  family: 'java',
  implicitThis: true,
  separateMethodNames: true,
  neverReturn: /^(System\.exit|(Assert(ions)?\.)?fail)$/,
  asserts: /^(assert|(\w+\.)?(check(Argument|State)|isTrue|assertTrue))$/,
};
