import { offByOne } from '../correctness/bounds.ts';
import { impossibleCondition } from '../correctness/conditions.ts';
import { copyPasteSlip } from '../correctness/copies.ts';
import { divisionByZero } from '../correctness/division.ts';
import { discardedResult, swallowedError, uncheckedError } from '../correctness/errors.ts';
import { resourceLeak, unreleasedLock } from '../correctness/leaks.ts';
import { nullDereference } from '../correctness/nulls.ts';
import { missingAwait } from '../correctness/promises.ts';
import { bufferOverflow, formatString, unboundedCopies } from '../memory/buffers.ts';
import { danglingReturn, doubleFree, uncheckedAllocation, useAfterFree } from '../memory/lifetimes.ts';
import { sizeOverflow, wrongSize } from '../memory/sizes.ts';
import { regressionTools } from '../regression/index.ts';
import type { Tool } from '../tool.ts';

export const faultTools: Tool[] = [
  ...regressionTools,
  nullDereference,
  resourceLeak,
  unreleasedLock,
  swallowedError,
  uncheckedError,
  discardedResult,
  missingAwait,
  offByOne,
  divisionByZero,
  impossibleCondition,
  copyPasteSlip,
  unboundedCopies,
  bufferOverflow,
  formatString,
  wrongSize,
  sizeOverflow,
  useAfterFree,
  doubleFree,
  danglingReturn,
  uncheckedAllocation,
];
