import { apiTools } from './api/index.ts';
import { call } from './call.ts';
import { flow } from './flow.ts';
import { looseHostCheck } from './loose-host-check.ts';
import { looseRedirectCheck } from './loose-redirect-check.ts';
import { partialPathCheck } from './partial-path-check.ts';
import { partialSchemeCheck } from './partial-scheme-check.ts';
import { flawedEscape } from './escaping.ts';
import { loggedSecret } from './logging.ts';
import { pollutingWrite } from './pollution/index.ts';
import { renderedValue } from '../templates/rendered-value.ts';
import type { Tool } from '../tool.ts';

export const securityTools: Tool[] = [
  flow,
  call,
  ...apiTools,
  pollutingWrite,
  flawedEscape,
  looseHostCheck,
  looseRedirectCheck,
  partialPathCheck,
  partialSchemeCheck,
  loggedSecret,
  renderedValue,
];
