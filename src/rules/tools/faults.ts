import { offByOne } from '../faults/correctness/bounds.ts';
import { impossibleCondition } from '../faults/correctness/conditions.ts';
import { copyPasteSlip } from '../faults/correctness/copies.ts';
import { divisionByZero } from '../faults/correctness/division.ts';
import { discardedResult, swallowedError, uncheckedError } from '../faults/correctness/errors.ts';
import { resourceLeak, unreleasedLock } from '../faults/correctness/leaks.ts';
import { nullDereference } from '../faults/correctness/nulls.ts';
import { missingAwait } from '../faults/correctness/promises.ts';
import { bufferOverflow, formatString, unboundedCopies } from '../faults/memory/buffers.ts';
import { danglingReturn, doubleFree, uncheckedAllocation, useAfterFree } from '../faults/memory/lifetimes.ts';
import { sizeOverflow, wrongSize } from '../faults/memory/sizes.ts';
import { regressionTools } from '../faults/regression/index.ts';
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
