import type { Change } from '../change/types.ts';
import { rank } from '../core/severity.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import type { Policy } from '../policy/types.ts';
import { Library } from './code.ts';
import { faultJob, severityOf } from './faults.ts';
import type { Desk, Job } from './job.ts';
import type { Plan } from './plan.ts';
import type { AskOptions } from './setting.ts';
import { suspicionJob } from './suspicions.ts';
import { Toolbox } from './tools.ts';

export function deskOf(change: Change, policy: Policy): Desk {
  const reader = { change, policy, library: new Library(change.files) };
  return { ...reader, toolbox: new Toolbox(reader) };
}

export const NO_OUTCOME: RuleOutcome = { findings: [], suspicions: [], suppressed: [], skipped: [], hunksRead: 0 };

/** In the order that the budget is spent: the team's questions, the rules' suspicions, and then the riskiest slices. */
export function jobsOf(desk: Desk, plan: Plan, outcome: RuleOutcome, { failOn = 'critical' }: AskOptions): Job[] {
  const { change, policy } = desk;
  const files = new Map(change.files.map((file) => [file.path, file]));
  const settling = outcome.suspicions
    .toSorted((a, b) => Number(b.asked) - Number(a.asked) || rank(a.finding.severity) - rank(b.finding.severity))
    .map((suspicion) => {
      const file = files.get(suspicion.finding.file);
      if (!file) throw new Error(`${suspicion.finding.file} is not in the change`);
      return suspicionJob(desk, suspicion, file, failOn);
    });

  const known = [...outcome.findings, ...outcome.suppressed.map(({ finding }) => finding)];
  const searching = (policy.model.findFaults === false ? [] : plan.readings).flatMap((reading) => {
    const topics = reading.topics.filter((topic) => rank(severityOf(topic)) <= rank(policy.minSeverity));
    return topics.length > 0 ? [faultJob(desk, { ...reading, topics }, known)] : [];
  });
  return [...settling, ...searching];
}
