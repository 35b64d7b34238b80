import type { History } from '../change/types.ts';
import type { Skip } from '../core/gap.ts';
import { projectsOf } from '../project/index.ts';
import { type Detection, FileReview } from './file.ts';
import type { Settings } from './file-policy.ts';

/** A later commit can mend a fault, but a secret stays in the history. */
export async function reviewHistory(
  { files, unsearched }: History = { files: [], renames: [] },
  select: (file: { path: string }) => boolean,
  settings: Settings,
): Promise<{ detections: Detection[]; skipped: Skip[] }> {
  const rules = settings.policy.rules.filter(({ triggers }) =>
    triggers.some((trigger) => 'tool' in trigger && trigger.tool === 'secrets'),
  );
  const secretsOnly = { ...settings, policy: { ...settings.policy, rules } };
  const detections: Detection[] = [];
  const skipped: Skip[] = unsearched && select({ path: unsearched.file }) ? [{ ...unsearched, blocking: true }] : [];
  for (const { commit, file, secrets } of files.filter((each) => select(each.file))) {
    const result = await new FileReview(file, await projectsOf({ files: [file] }), secretsOnly).run();
    if (!result.read) skipped.push(...result.skipped);
    for (const detection of result.detections) {
      if (detection.question || !secrets.includes(detection.secret ?? '')) continue;
      const message = `Commit ${commit.slice(0, 12)} holds a secret that a later one removes. ${detection.finding.message}`;
      const suggestion = 'It is published with the branch. Revoke it and dismiss this finding, or rewrite the branch.';
      detections.push({ ...detection, finding: { ...detection.finding, commit, message, suggestion, fix: undefined } });
    }
  }
  return { detections, skipped };
}
