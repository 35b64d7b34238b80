import type { Finding } from '../core/finding.ts';
import { groupBy } from '../core/groups.ts';
import { asOneFinding } from '../core/repeats.ts';
import { rank } from '../core/severity.ts';
import type { Detection } from './file.ts';

const stepsInOtherFiles = ({ evidence }: Finding): number => evidence.flow?.filter(({ file }) => file).length ?? 0;

/** One finding for each rule and cause: of the gravest, the one nearest to that cause. */
export function oncePerCause(detections: Detection[]): Finding[] {
  const groups = groupBy(detections, ({ finding, cause }) => (cause ? `${finding.rule_id} ${cause}` : finding));
  return [...groups.values()].flatMap((group) => {
    const findings = group.map(({ finding }) => finding);
    return (
      asOneFinding(
        findings.sort((a, b) => rank(a.severity) - rank(b.severity) || stepsInOtherFiles(a) - stepsInOtherFiles(b)),
      ) ?? []
    );
  });
}
