import type { Traits } from '../traits-type.ts';

export const csharp: Traits = {
  family: 'csharp',
  scoping: 'block',
  visibleFrom: 'name',
  captures: () => true,
  redeclares: false,
  implicitThis: true,
  separateMethodNames: false,
  selfNames: [],
  valuedBlocks: false,
  implicitReturn: false,
  neverReturn: /^(Environment\.(Exit|FailFast)|Assert\.Fail|ThrowHelper\.Throw(?!If)\w*)$/,
  asserts: /^(Debug|Trace)\.Assert$/,
  falsy: [],
  integerDivision: 'truncates',
  dynamic: false,
  nullableTypes: false,
  safeOnNull: /^(HasValue|GetValueOrDefault)$/,
  missingKeyFails: true,
  asyncCalls: 'start',
};
