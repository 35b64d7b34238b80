import type { Traits } from '../traits-type.ts';

export const ruby: Traits = {
  family: 'ruby',
  scoping: 'function',
  visibleFrom: 'name',
  captures: ({ syntax }, name) => !syntax.endsWith('method') || /^[A-Z$@]/.test(name),
  redeclares: false,
  implicitThis: true,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: true,
  implicitReturn: true,
  neverReturn: /^(exit!?|abort|throw)$/,
  asserts: /^assert$/,
  falsy: [],
  integerDivision: 'floors',
  dynamic: true,
  nullableTypes: false,
  safeOnNull:
    /^(nil\?|to_[safih]|inspect|is_a\?|kind_of\?|instance_of\?|respond_to\?|class|blank\?|present\?|presence|try|dup|freeze|hash|tap|then)$/,
  missingKeyFails: false,
  asyncCalls: undefined,
};
