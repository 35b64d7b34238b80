import { type Repository, git } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';
import type { Target } from '../change/target.ts';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import { decide } from './gate.ts';
import { type Subject, openReview, readChange } from './open.ts';
import type { ReviewRequest } from './request.ts';
import { reviewChange } from './review.ts';

/** How many of a push's commits are searched for a secret that a later commit takes out again. */
const MOST_SEARCHED = 1000;

export interface PushedRef {
  name: string;
  local: string;
  /** Where the remote has it now. */
  remote: string;
}

export interface PushReview {
  title: string;
  subject: Subject;
  report: Report;
}

type PushRequest = Omit<ReviewRequest, 'target'>;

/** Reviews what a push brings to a remote, and nothing that is there already. */
export async function* reviewPush(
  repository: Repository,
  remote: string,
  ref: PushedRef,
  request: PushRequest,
): AsyncGenerator<PushReview> {
  const [head, known] = await describeObjects(
    repository,
    [`${ref.local}^{commit}`, `${ref.remote}^{commit}`],
    'objectname',
  );
  if (!head) return;
  const onRemote = [`--remotes=${remote}`, ...(known ? [known] : [])];
  const listed = (
    await git(repository, ['rev-list', '--boundary', '--topo-order', head, '--not', ...onRemote, '--'])
  ).split('\n');
  const commits = listed.filter((line) => /^\w/.test(line));
  if (commits.length === 0) return;
  const edges = listed.flatMap((line) => /^-(\w+)/.exec(line)?.[1] ?? []);
  const bases =
    edges.length > 1 ? (await git(repository, ['merge-base', '--independent', ...edges])).split('\n') : edges;

  const [base, ...others] = bases;
  const range = (from: string): Target => ({ kind: 'range', base: from, mergeBase: from, head });
  const policy = { ...request.policy, from: 'work-tree' as const };
  const target: Target = base ? range(base) : { kind: 'all', head };
  const subject = await openReview({ ...request, policy, target, commits: commits.slice(0, MOST_SEARCHED).reverse() });

  let report = await reviewChange(subject, request);
  for (const other of others) {
    const read = await readChange({ ...request, target: range(other), commits: [] });
    report = common(report, await reviewChange({ ...read, policy: subject.policy }, request));
  }
  if (commits.length > MOST_SEARCHED) {
    const message = `Only the newest ${MOST_SEARCHED} commits were searched for secrets that later ones remove.`;
    report.problems.push({ message, remedy: 'Review an older one with ocr review --commit.', blocking: false });
  }
  yield { title: `${ref.name}: ${commits.length} new ${commits.length === 1 ? 'commit' : 'commits'}`, subject, report };
}

/** After a merge, only what is new beside each of the merged sides is the push's own. */
function common(report: Report, other: Report): Report {
  const keyOf = ({ file, line, rule_id }: Finding): string => `${rule_id} ${line} ${file}`;
  const found = new Set(other.findings.map(keyOf));
  const skipped = new Set(other.coverage.skipped.map((skip) => skip.file));
  const rest = {
    ...report,
    problems: [...report.problems, ...other.problems],
    findings: report.findings.filter((finding) => finding.commit ?? found.has(keyOf(finding))),
    coverage: { ...report.coverage, skipped: report.coverage.skipped.filter(({ file }) => skipped.has(file)) },
  };
  return { ...rest, status: decide(rest) };
}
