import { flow } from '../flow/tool.ts';
import { looseHostCheck, partialSchemeCheck } from '../security/addresses.ts';
import { flawedEscape } from '../security/escaping.ts';
import { loggedSecret } from '../security/logging.ts';
import { pollutingWrite } from '../security/pollution.ts';
import type { Tool } from '../tool.ts';

export const securityTools: Tool[] = [flow, pollutingWrite, flawedEscape, looseHostCheck, partialSchemeCheck, loggedSecret];
