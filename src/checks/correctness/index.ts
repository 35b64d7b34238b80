import type { Tool } from '../tool.ts';
import { copyPasteSlip } from './copy-paste-slip.ts';
import { discardedResult } from './discarded-result.ts';
import { divisionByZero } from './division-by-zero.ts';
import { impossibleCondition } from './impossible-condition.ts';
import { missingAwait } from './missing-await.ts';
import { nullDereference } from './null-dereference.ts';
import { offByOne } from './off-by-one.ts';
import { resourceLeak } from './resource-leak.ts';
import { swallowedError } from './swallowed-error.ts';
import { uncheckedError } from './unchecked-error.ts';
import { unreleasedLock } from './unreleased-lock.ts';

export const correctnessTools: Tool[] = [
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
];
