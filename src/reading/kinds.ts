import type { Finding } from '../core/finding.ts';
import type { Severity } from '../core/severity.ts';

interface ModelRule {
  id: string;
  description: string;
  severity: Severity;
  cwe: string[];
}

function rule(name: string, severity: Severity, fault: string, ...cwe: string[]): ModelRule {
  return { id: `model/${name}`, description: `The model found ${fault}`, severity, cwe };
}

const CHANGED_LOGIC = rule('changed-logic', 'MEDIUM', 'a wrong result in changed code');
const NEW_LOGIC = rule('new-logic', 'MEDIUM', 'a wrong result in new code');

/** The model names the kind of fault, and the kind decides the severity. */
const BY_KIND = new Map([
  ['condition', rule('condition', 'MEDIUM', 'a wrong or missing condition', 'CWE-754')],
  ['boundary', rule('boundary', 'MEDIUM', 'a wrong bound', 'CWE-193')],
  ['null-check', rule('null-check', 'HIGH', 'a use of a missing value', 'CWE-476')],
  ['error-handling', rule('error-handling', 'HIGH', 'an error that is not handled', 'CWE-755')],
  ['cleanup', rule('cleanup', 'HIGH', 'a resource that is not released', 'CWE-404')],
  ['concurrency', rule('concurrency', 'HIGH', 'a race or a deadlock', 'CWE-362')],
  ['injection', rule('injection', 'HIGH', 'an injection', 'CWE-74')],
  ['slow-loop', rule('slow-loop', 'MEDIUM', 'slow work in a loop', 'CWE-1050')],
]);

export const KINDS = ['logic', ...BY_KIND.keys()];

/** The rules that the model's own findings name. */
export const MODEL_RULES = [...BY_KIND.values(), CHANGED_LOGIC, NEW_LOGIC];

export function ruleOf(kind: string, isNewCode: boolean): ModelRule {
  return BY_KIND.get(kind) ?? (isNewCode ? NEW_LOGIC : CHANGED_LOGIC);
}

/** Whether the model found it unprompted by any rule. */
export function isOwn({ rule_id }: Finding): boolean {
  return MODEL_RULES.some(({ id }) => id === rule_id);
}
