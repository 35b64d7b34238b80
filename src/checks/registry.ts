import * as v from 'valibot';
import { memo } from '../core/memo.ts';
import type { Tool } from './tool.ts';
import { correctnessTools } from './correctness/index.ts';
import { memoryTools } from './memory/index.ts';
import { regressionTools } from './regression/index.ts';
import { projectTools } from './project/index.ts';
import { nullTools } from './null/index.ts';
import { conventionTools } from './conventions/index.ts';
import { riskTools } from './risk/index.ts';
import { trapTools } from './traps/index.ts';
import { purpose } from './security/purpose.ts';
import { regexBlowUp } from './regex/index.ts';
import { secrets } from './secrets.ts';
import { securityTools } from './security/index.ts';
import { syntaxError } from './syntax-error.ts';
import { unescapedOutput } from './templates/unescaped-output.ts';
import { untrustedCheckout, workflowInjection } from './workflow.ts';

const otherTools: Tool[] = [
  secrets,
  regexBlowUp,
  purpose,
  workflowInjection,
  untrustedCheckout,
  unescapedOutput,
  syntaxError,
];

/** Every tool that a rule can call, by name. */
export const TOOLS: ReadonlyMap<string, Tool> = new Map(
  [
    ...securityTools,
    ...regressionTools,
    ...correctnessTools,
    ...memoryTools,
    ...otherTools,
    ...projectTools,
    ...trapTools,
    ...riskTools,
    ...conventionTools,
    ...nullTools,
  ].map((tool) => [tool.name, tool]),
);

export interface ToolCall {
  tool: string;
  args?: Record<string, unknown>;
  /** It ships with the product. */
  trusted?: boolean;
}

/** The tool and its checked arguments. One call always gives the same object, so a tool may cache on it. */
export const resolveCall = memo((call: ToolCall): { tool: Tool; args: unknown } => {
  const tool = TOOLS.get(call.tool);
  if (!tool) throw new Error(`There is no tool named ${call.tool}`);
  return { tool, args: v.parse((call.trusted && tool.trustedArgs) || tool.args, call.args ?? {}) };
});
