import { droppedAwait } from './awaits.ts';
import { loosenedBound } from './bounds.ts';
import { residualTools } from './conditions.ts';
import { droppedDefault } from './defaults.ts';
import { droppedErrorHandling } from './errors.ts';
import { droppedExit } from './exits.ts';
import { guardTools } from './guards.ts';
import { droppedInitialisation } from './initialisation.ts';
import { droppedLock } from './locks.ts';
import { droppedEscape, droppedPermissionCheck } from './protection.ts';
import { droppedRelease } from './releases.ts';
import { staleCaller } from './signature.ts';

const exact = [
  ...guardTools,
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
  staleCaller,
];

export const regressionTools = [...exact, ...residualTools(exact)];
