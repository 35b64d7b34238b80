import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const ruby: Traits = {
  ...DEFAULT_TRAITS,
  family: 'ruby',
  scoping: 'function',
  captures: ({ syntax }, name) => !syntax.endsWith('method') || /^[A-Z$@]/.test(name),
  implicitThis: true,
  valuedBlocks: true,
  implicitReturn: true,
  neverReturn: /^(exit!?|abort|throw)$/,
  asserts: /^assert$/,
  integerDivision: 'floors',
  dynamic: true,
  safeOnNull:
    /^(nil\?|to_[safih]|inspect|is_a\?|kind_of\?|instance_of\?|respond_to\?|class|blank\?|present\?|presence(_in)?|in\?|try!?|to_(json|param)|as_json|eql\?|equal\?|dup|freeze|hash|tap|then)$/,
  nullName: 'nil',
  bareCalls: true,
};
