import type { Tool } from '../tool.ts';
import { brokenImport } from './broken-import.ts';
import { eventAsArgument } from './event-as-argument.ts';
import { ignoredOption } from './ignored-option.ts';
import { missingTranslation } from './missing-translation.ts';
import { removedDefinition } from './removed-definition.ts';
import { staleCaller } from './stale-caller.ts';
import { swappedArguments } from './swapped-arguments.ts';
import { unassignedVariable } from './unassigned-variable.ts';
import { undefinedMember } from './undefined-member.ts';
import { undefinedName } from './undefined-name.ts';
import { wrongArguments } from './wrong-arguments.ts';

/** The checks that follow names and calls into other files. */
export const projectTools: Tool[] = [
  undefinedName,
  unassignedVariable,
  undefinedMember,
  brokenImport,
  removedDefinition,
  wrongArguments,
  staleCaller,
  swappedArguments,
  eventAsArgument,
  ignoredOption,
  missingTranslation,
];
