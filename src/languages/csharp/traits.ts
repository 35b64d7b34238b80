import { DEFAULT_TRAITS, type Traits } from '../traits-type.ts';

export const csharp: Traits = {
  ...DEFAULT_TRAITS,
  family: 'csharp',
  implicitThis: true,
  neverReturn: /^(Environment\.(Exit|FailFast)|Assert\.Fail|ThrowHelper\.Throw(?!If)\w*)$/,
  asserts: /^(Debug|Trace)\.Assert$/,
  safeOnNull: /^(HasValue|GetValueOrDefault)$/,
  missingKeyFails: true,
  asyncCalls: 'start',
};
