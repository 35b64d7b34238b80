import { keepFindings, separately } from '../core/repeats.ts';
import type { Dismissal, Report } from '../core/report.ts';
import { clip } from '../report/escape.ts';
import { blockingSkips } from '../report/summary.ts';
import { decide } from '../review/gate.ts';
import type { GitHubApi } from './api.ts';
import type { DismissCommand } from './commands.ts';
import { isNotFound, withRetries } from './retry.ts';
import { findingFor } from './tracking.ts';

const LONGEST_REASON = 500;

export function dismissibleIn(report: Report): Set<string | undefined> {
  return new Set(
    [...report.findings.flatMap(separately), ...blockingSkips(report)].map(({ fingerprint }) => fingerprint),
  );
}

/**
 * The commands that name something in the report and come from someone with write access, each with the present
 * fingerprint of what it names. They are read afresh in every run, so deleting a comment withdraws it.
 */
export async function grantedDismissals(
  api: GitHubApi,
  commands: DismissCommand[],
  report: Report,
): Promise<DismissCommand[]> {
  const open = dismissibleIn(report);
  const access = new Map<string, boolean>();
  const granted: DismissCommand[] = [];
  for (const command of commands) {
    const { fingerprint } = findingFor(command, report) ?? command;
    if (!open.has(fingerprint)) continue;
    if (!access.has(command.by)) access.set(command.by, await canWrite(api, command.by));
    if (!access.get(command.by)) continue;
    granted.push({ ...command, fingerprint });
    open.delete(fingerprint);
  }
  return granted;
}

/** A comment's author association will not do: a member or a collaborator may be able only to read. */
async function canWrite(api: GitHubApi, login: string): Promise<boolean> {
  try {
    const ask = (): Promise<{ permission: string }> => api.rest('GET /collaborators/{login}/permission', { login });
    return ['admin', 'write'].includes((await withRetries(ask)).permission);
  } catch (error) {
    if (isNotFound(error)) return false;
    throw error;
  }
}

export function applyDismissals(report: Report, commands: DismissCommand[]): Report {
  if (!commands.length) return report;
  const dismissed = commands.flatMap(({ fingerprint, by, reason }): Dismissal[] => {
    const decision = { fingerprint, by, reason: clip(reason, LONGEST_REASON) };
    const isNamed = (other: { fingerprint?: string }): boolean => other.fingerprint === fingerprint;
    return [
      ...report.findings
        .flatMap(separately)
        .filter(isNamed)
        .map((finding) => ({ ...decision, finding })),
      ...report.coverage.skipped.filter(isNamed).map((skip) => ({ ...decision, skip })),
    ];
  });
  const lifted = new Set<string | undefined>(commands.map(({ fingerprint }) => fingerprint));
  const findings = keepFindings(report.findings, ({ fingerprint }) => !lifted.has(fingerprint));
  const skipped = report.coverage.skipped.map((skip) =>
    lifted.has(skip.fingerprint) ? { ...skip, blocking: false } : skip,
  );
  const remaining = { ...report, findings, dismissed, coverage: { ...report.coverage, skipped } };
  return { ...remaining, status: decide(remaining) };
}
