import { call } from '../flow/call-tool.ts';
import { flow } from '../flow/tool.ts';
import { looseHostCheck, looseRedirectCheck, partialSchemeCheck } from '../security/addresses.ts';
import { flawedEscape } from '../security/escaping.ts';
import { loggedSecret } from '../security/logging.ts';
import { pollutingWrite } from '../security/pollution.ts';
import type { Tool } from '../tool.ts';

export const securityTools: Tool[] = [
  flow,
  call,
  pollutingWrite,
  flawedEscape,
  looseHostCheck,
  looseRedirectCheck,
  partialSchemeCheck,
  loggedSecret,
];
