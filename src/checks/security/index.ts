import { apiTools } from './api/index.ts';
import { call } from './call.ts';
import { flow } from './flow.ts';
import { looseHostCheck, looseRedirectCheck, partialSchemeCheck } from './addresses.ts';
import { flawedEscape } from './escaping.ts';
import { loggedSecret } from './logging.ts';
import { pollutingWrite } from './pollution.ts';
import type { Tool } from '../tool.ts';

export const securityTools: Tool[] = [
  flow,
  call,
  ...apiTools,
  pollutingWrite,
  flawedEscape,
  looseHostCheck,
  looseRedirectCheck,
  partialSchemeCheck,
  loggedSecret,
];
