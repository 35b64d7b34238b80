/** Worst first. */
export const SEVERITIES = ['CRITICAL', 'HIGH', 'MEDIUM', 'LOW'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const FAIL_ON = ['critical', 'high', 'medium', 'low', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** Zero for the worst. */
export function rank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export function atMost(severity: Severity, ceiling: Severity): Severity {
  return rank(severity) < rank(ceiling) ? ceiling : severity;
}

export function reaches(severity: Severity, failOn: FailOn): boolean {
  return failOn !== 'never' && rank(severity) <= FAIL_ON.indexOf(failOn);
}
