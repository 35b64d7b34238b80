import type { Dismissal, Report } from '../core/report.ts';
import { clip } from '../report/escape.ts';
import { blockingSkips } from '../report/summary.ts';
import { decide } from '../review/gate.ts';
import type { GitHubApi } from './api.ts';
import { type DismissCommand, dismissCommands } from './commands.ts';
import { readConversation } from './conversation.ts';
import { statusOf, withRetries } from './retry.ts';

const LONGEST_REASON = 500;

export function dismissibleIn(report: Report): Set<string | undefined> {
  return new Set([...report.findings, ...blockingSkips(report)].map(({ fingerprint }) => fingerprint));
}

/**
 * The commands on these pull requests that name something in the report and come from someone with write access.
 * They are read afresh in every run. Nothing that we stored can lift a block, so forging it gains nothing.
 */
export async function grantedDismissals(
  api: GitHubApi,
  pulls: number[],
  channel: string,
  report: Report,
): Promise<DismissCommand[]> {
  const open = dismissibleIn(report);
  const access = new Map<string, boolean>();
  const granted: DismissCommand[] = [];
  for (const number of pulls) {
    if (!open.size) break;
    for (const command of dismissCommands(await withRetries(() => readConversation(api, number)), channel)) {
      if (!open.has(command.fingerprint)) continue;
      if (!access.has(command.by)) access.set(command.by, await canWrite(api, command.by));
      if (!access.get(command.by)) continue;
      granted.push(command);
      open.delete(command.fingerprint);
    }
  }
  return granted;
}

/** A comment's author association will not do: a member or a collaborator may be able only to read. */
async function canWrite(api: GitHubApi, login: string): Promise<boolean> {
  try {
    const ask = (): Promise<{ permission: string }> => api.rest('GET /collaborators/{login}/permission', { login });
    return ['admin', 'write'].includes((await withRetries(ask)).permission);
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

export function applyDismissals(report: Report, commands: DismissCommand[]): Report {
  if (!commands.length) return report;
  const dismissed = commands.flatMap((command): Dismissal[] => {
    const decision = { ...command, reason: clip(command.reason, LONGEST_REASON) };
    const isIt = (other: { fingerprint?: string }): boolean => other.fingerprint === command.fingerprint;
    return [
      ...report.findings.filter(isIt).map((finding) => ({ ...decision, finding })),
      ...report.coverage.skipped.filter(isIt).map((skip) => ({ ...decision, skip })),
    ];
  });
  const lifted = new Set<string | undefined>(commands.map(({ fingerprint }) => fingerprint));
  const findings = report.findings.filter(({ fingerprint }) => !lifted.has(fingerprint));
  const skipped = report.coverage.skipped.map((skip) =>
    lifted.has(skip.fingerprint) ? { ...skip, blocking: false } : skip,
  );
  const remaining = { ...report, findings, dismissed, coverage: { ...report.coverage, skipped } };
  return { ...remaining, status: decide(remaining) };
}
