import { openRepository } from '../change/git.ts';
import { plural } from '../core/phrases.ts';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import { describeCommits } from '../record/log.ts';
import { oneLine, printable } from '../report/escape.ts';
import { placeName } from '../report/summary.ts';
import { hasBlockingGap } from '../review/gate.ts';
import { readChange } from '../review/open.ts';
import { type PolicyInForce, policyOf, readCommitPolicy, readWorkTreePolicy } from '../review/policy.ts';
import { reviewChange } from '../review/review.ts';
import { builtInPolicy } from '../policy/load.ts';
import { print, style } from './io.ts';
import { policySourceOf } from './options.ts';
import { progressDisplay } from './progress.ts';

/**
 * Reviews each past commit under the work tree's policy and under the one that it was made under, and prints where
 * they differ. Gives the exit status: 2 if some commit could not be reviewed in full.
 */
export async function replayHistory(range: string, policyPath?: string): Promise<number> {
  const repository = await openRepository({ root: process.cwd() });
  const { path } = await policySourceOf(policyPath);
  const proposed = await policyOf(await readWorkTreePolicy(repository.root, path));
  const commits = await describeCommits(repository, range, ['--no-merges', '--reverse']);
  const showProgress = progressDisplay();
  const totals = { added: 0, dropped: 0, blocked: 0, incomplete: 0 };

  for (const [done, { id, subject }] of commits.entries()) {
    showProgress({ stage: 'rules', message: 'Replaying commits', done, total: commits.length });
    const read = await readChange({ folder: repository.root, repository, target: { kind: 'commit', commit: id } });
    const under = (policy: PolicyInForce): Promise<Report> =>
      reviewChange(
        { ...read, ...policy },
        { failOn: 'critical', model: { name: 'none' }, trustAddedSuppressions: true, deferQuestions: true },
      );
    // Without a policy that loads, the built-in rules were all there was.
    const former = await readCommitPolicy(repository, read.change.base ?? id, path)
      .then(policyOf)
      .catch(() => ({ policy: builtInPolicy() }));
    const now = await under(proposed);
    const then = former.policy.hash === proposed.policy.hash ? now : await under(former);

    const [added, dropped] = [onlyIn(now, then), onlyIn(then, now)];
    const incomplete = hasBlockingGap(now);
    totals.added += added.length;
    totals.dropped += dropped.length;
    totals.blocked += Number(now.status === 'fail' && then.status !== 'fail');
    totals.incomplete += Number(incomplete);
    const rows = [
      ...added.map((finding) => style.red(`  + ${rowOf(finding)}`)),
      ...dropped.map((finding) => style.green(`  - ${rowOf(finding)}`)),
      ...(incomplete ? [style.yellow('  not reviewed in full')] : []),
    ];
    if (rows.length > 0) print([style.bold(`${id.slice(0, 12)} ${oneLine(subject)}`), ...rows].join('\n'));
  }

  const changes = `adds ${plural(totals.added, 'finding')}, drops ${totals.dropped} and newly blocks ${plural(totals.blocked, 'commit')}`;
  print(`Over ${plural(commits.length, 'commit')}, with rules alone, this policy ${changes}.`);
  return totals.incomplete > 0 ? 2 : 0;
}

function onlyIn(report: Report, other: Report): Finding[] {
  const known = new Set(other.findings.map(({ fingerprint, severity }) => fingerprint + severity));
  return report.findings.filter(({ fingerprint, severity }) => !known.has(fingerprint + severity));
}

function rowOf(finding: Finding): string {
  return `${finding.severity} ${printable(`${placeName(finding)} ${finding.rule_id}`)}: ${oneLine(finding.message)}`;
}
