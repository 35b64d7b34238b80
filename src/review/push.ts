import { type Repository, git } from '../change/git.ts';
import { describeObjects } from '../change/objects.ts';
import type { Target } from '../change/target.ts';
import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { decide } from './gate.ts';
import { type Subject, openReview, readChange } from './open.ts';
import type { ReviewRequest } from './request.ts';
import { reviewChange } from './review.ts';

/** How many of a push's commits are searched, one by one, for a secret that a later commit takes out again. */
const MOST_SEARCHED = 30;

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
  const there = [`--remotes=${remote}`, ...(known ? [known] : [])];
  const listed = (await git(repository, ['rev-list', '--boundary', '--parents', head, '--not', ...there, '--'])).split(
    '\n',
  );
  const commits = listed.filter((line) => /^\w/.test(line)).map((line) => line.split(' '));
  if (commits.length === 0) return;
  const edges = listed.flatMap((line) => /^-(\w+)/.exec(line)?.[1] ?? []);
  const bases =
    edges.length > 1 ? (await git(repository, ['merge-base', '--independent', ...edges])).split('\n') : edges;

  const [base, ...others] = bases;
  const range = (from: string): Target => ({ kind: 'range', base: from, mergeBase: from, head });
  const policy = { ...request.policy, from: 'work-tree' as const };
  const subject = await openReview({ ...request, policy, target: base ? range(base) : { kind: 'all', head } });
  const reviewOf = async (target: Target, under = subject.policy): Promise<Omit<PushReview, 'title'>> => {
    const other = { ...(await readChange({ ...request, target })), policy: under };
    return { subject: other, report: await reviewChange(other, request) };
  };

  let report = await reviewChange(subject, request);
  for (const other of others) report = common(report, (await reviewOf(range(other))).report);
  const single = commits.length > 1 ? commits.filter(({ length }) => length <= 2) : [];
  if (single.length > MOST_SEARCHED) {
    const message = `Only the newest ${MOST_SEARCHED} commits were searched for secrets that later ones remove.`;
    report.problems.push({ message, remedy: 'Review an older one with ocr review --commit.', blocking: false });
  }
  yield { title: `${ref.name}: ${commits.length} new ${commits.length === 1 ? 'commit' : 'commits'}`, subject, report };

  // A fault that a later commit fixes does no harm, but a secret stays in the history.
  const rules = subject.policy.rules.filter((rule) =>
    rule.triggers.some((each) => 'tool' in each && each.tool === 'secrets'),
  );
  const told = new Set(
    [...report.findings, ...report.suppressed.map(({ finding }) => finding)].map((each) => each.fingerprint),
  );
  for (const [commit = ''] of single.slice(0, MOST_SEARCHED).filter(([id]) => id !== head)) {
    const earlier = await reviewOf({ kind: 'commit', commit }, { ...subject.policy, rules });
    const rest = narrowed(
      earlier.report,
      ({ fingerprint }) => !told.has(fingerprint),
      () => false,
    );
    const title = `${commit.slice(0, 12)} holds a secret. Taking it out later leaves it in the history: rewrite that commit`;
    if (rest.status === 'fail') yield { title, subject: earlier.subject, report: rest };
  }
}

/** After a merge, only what is new beside each of the merged sides is the push's own. */
function common(report: Report, other: Report): Report {
  const keyOf = ({ file, line, rule_id }: Finding): string => `${rule_id} ${line} ${file}`;
  const found = new Set(other.findings.map(keyOf));
  const skipped = new Set(other.coverage.skipped.map((skip) => skip.file));
  return narrowed(
    { ...report, problems: [...report.problems, ...other.problems] },
    (finding) => found.has(keyOf(finding)),
    (skip) => skipped.has(skip.file),
  );
}

function narrowed(report: Report, keeps: (finding: Finding) => boolean, keepsSkip: (skip: Skip) => boolean): Report {
  const coverage = { ...report.coverage, skipped: report.coverage.skipped.filter(keepsSkip) };
  const rest = { ...report, coverage, findings: report.findings.filter(keeps) };
  return { ...rest, status: decide(rest) };
}
