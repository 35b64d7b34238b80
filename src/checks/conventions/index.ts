import type { Tool } from '../tool.ts';
import { ignoredResult } from './ignored-result.ts';
import { forgottenField } from './forgotten-field.ts';
import { unhandledValue } from './unhandled-value.ts';
import { missingExit } from './missing-exit.ts';
import { missingGuard } from './missing-guard.ts';
import { missingPartner } from './missing-partner.ts';
import { missingWrapper } from './missing-wrapper.ts';
import { droppedTenantFilter, missingTenantFilter } from './tenant-filter.ts';
import { unknownValue } from './unknown-value.ts';
import { unlockedField } from './unlocked-field.ts';

/** The checks that compare code with what its siblings do. */
export const conventionTools: Tool[] = [
  missingGuard,
  missingTenantFilter,
  droppedTenantFilter,
  missingExit,
  ignoredResult,
  missingWrapper,
  missingPartner,
  unlockedField,
  unknownValue,
  forgottenField,
  unhandledValue,
];
