import type { Tool } from '../tool.ts';
import { blockingCall } from './blocking-call.ts';
import { copyPasteSlip } from './copy-paste-slip.ts';
import { deadStore } from './dead-store.ts';
import { discardedResult } from './discarded-result.ts';
import { divisionByZero } from './division-by-zero.ts';
import { droppedArgument } from './dropped-argument.ts';
import { duplicateConstant } from './duplicate-constant.ts';
import { duplicateDefinition } from './duplicate-definition.ts';
import { endlessRecursion } from './endless-recursion.ts';
import { formatMismatch } from './format-mismatch.ts';
import { impossibleCondition } from './impossible-condition.ts';
import { invertedCondition } from './inverted-condition.ts';
import { missingAwait } from './missing-await.ts';
import { missingBreak } from './missing-break.ts';
import { missingInterpolation } from './missing-interpolation.ts';
import { missingReturn } from './missing-return.ts';
import { misspeltKey } from './misspelt-key.ts';
import { noEffect } from './no-effect.ts';
import { offByOne } from './off-by-one.ts';
import { readOnlyAssignment } from './read-only-assignment.ts';
import { resourceLeak } from './resource-leak.ts';
import { swallowedError } from './swallowed-error.ts';
import { uncalledFunction } from './uncalled-function.ts';
import { uncheckedError } from './unchecked-error.ts';
import { unfilledCollection } from './unfilled-collection.ts';
import { unreachableCode } from './unreachable-code.ts';
import { unreleasedLock } from './unreleased-lock.ts';
import { unremovedListener } from './unremoved-listener.ts';
import { unrestoredState } from './unrestored-state.ts';
import { unusedParameter } from './unused-parameter.ts';
import { wrongLoopVariable } from './wrong-loop-variable.ts';
import { wrongVariableTested } from './wrong-variable-tested.ts';

export const correctnessTools: Tool[] = [
  blockingCall,
  copyPasteSlip,
  deadStore,
  discardedResult,
  divisionByZero,
  droppedArgument,
  duplicateConstant,
  duplicateDefinition,
  endlessRecursion,
  formatMismatch,
  impossibleCondition,
  invertedCondition,
  missingAwait,
  missingBreak,
  missingInterpolation,
  missingReturn,
  misspeltKey,
  noEffect,
  offByOne,
  readOnlyAssignment,
  resourceLeak,
  swallowedError,
  uncalledFunction,
  uncheckedError,
  unfilledCollection,
  unreachableCode,
  unreleasedLock,
  unremovedListener,
  unrestoredState,
  unusedParameter,
  wrongLoopVariable,
  wrongVariableTested,
];
