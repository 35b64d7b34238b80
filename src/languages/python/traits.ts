import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const python: Traits = {
  ...DEFAULT_TRAITS,
  family: 'python',
  scoping: 'function',
  visibleFrom: 'scope',
  selfNames: ['cls'],
  neverReturn:
    /^(sys\.exit|exit|quit|os\.(_exit|abort)|(flask\.)?abort|(this|pytest)\.fail|pytest\.skip|parser\.error)$/,
  asserts: /^(assert|this\.assertTrue)$/,
  falsy: ['zero', 'emptyString', 'emptyCollection'],
  integerDivision: 'exact',
  dynamic: true,
  nullableTypes: true,
  safeOnNull: /^__(class|doc|eq|ne|str|repr)__$/,
  missingKeyFails: true,
  asyncCalls: 'wait',
  nullName: 'None',
  constructsByCall: true,
};
