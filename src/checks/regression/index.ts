import type { Tool } from '../tool.ts';
import { droppedAwait } from './dropped-await.ts';
import { droppedDefault } from './dropped-default.ts';
import { droppedErrorHandling } from './dropped-error-handling.ts';
import { droppedEscape } from './dropped-escape.ts';
import { droppedExit } from './dropped-exit.ts';
import { droppedInitialisation } from './dropped-initialisation.ts';
import { droppedLock } from './dropped-lock.ts';
import { droppedPermissionCheck } from './dropped-permission-check.ts';
import { droppedRelease } from './dropped-release.ts';
import { loosenedBound } from './loosened-bound.ts';
import { removedChecks } from './removed-checks.ts';
import { removedCondition } from './removed-condition.ts';

const exact = [
  ...removedChecks,
  droppedAwait,
  droppedRelease,
  droppedLock,
  droppedExit,
  droppedErrorHandling,
  droppedEscape,
  droppedPermissionCheck,
  loosenedBound,
  droppedDefault,
  droppedInitialisation,
];

export const regressionTools: Tool[] = [...exact, removedCondition(exact)];
