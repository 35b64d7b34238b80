import { LRUCache } from 'lru-cache';
import { GitError, type Repository } from '../change/git.ts';
import type { Target } from '../change/target.ts';
import { ReviewError } from '../core/errors.ts';
import { shortHash } from '../core/hash.ts';
import type { Report } from '../core/report.ts';
import { separately } from '../core/repeats.ts';
import { hasBlockingGap } from '../review/gate.ts';
import { readChange } from '../review/open.ts';
import { type PolicyFile, readWorkTreePolicy } from '../review/policy.ts';
import type { ReviewRequest } from '../review/request.ts';
import { review } from '../review/review.ts';
import type { Commits } from './commits.ts';
import { Queue } from './queue.ts';
import { HttpRefusal } from './refusal.ts';

export type Settings = Pick<ReviewRequest, 'policy' | 'failOn' | 'model' | 'parallel'>;

const REMEMBERED_FINDINGS = 2000;

/** A review that fell short may do better when it is asked for again. */
function isComplete(report: Report): boolean {
  return !hasBlockingGap(report) && !['partial', 'unavailable'].includes(report.model.state);
}

export class Reviews {
  private readonly queue: Queue<Report>;
  /** The rule of each finding that was served lately, by its fingerprint. */
  readonly served = new LRUCache<string, string>({ max: REMEMBERED_FINDINGS });

  constructor(
    private readonly repository: Repository,
    private readonly commits: Commits,
    private readonly settings: Settings,
    private readonly signal: AbortSignal,
  ) {
    this.queue = new Queue(signal, isComplete);
  }

  policyFile(): Promise<PolicyFile> {
    return readWorkTreePolicy(this.repository.root, this.settings.policy?.path);
  }

  async ofDiff(text: string): Promise<Report> {
    // HEAD supplies the rest of each patched file.
    const head = await this.commits.find('HEAD');
    return this.run({ kind: 'patch', patches: [{ name: 'diff', text }] }, head);
  }

  async ofRange(baseName: string, headName: string): Promise<Report> {
    const [base, head] = await Promise.all([this.commits.require(baseName), this.commits.require(headName)]);
    return this.run({ kind: 'range', base, head });
  }

  private async run(target: Target, head?: string): Promise<Report> {
    const { repository, signal } = this;
    const source = { folder: repository.root, repository, signal, target };
    // A policy that cannot be read is for the review to report.
    const policy = await this.policyFile().catch(() => undefined);
    const report = await this.queue.run(shortHash(JSON.stringify([target, head, policy])), async () => {
      const result = await review({ ...this.settings, ...source, trustAddedSuppressions: true, walkthrough: true });
      // The review never started. If the change itself cannot be read, that is the caller's doing.
      if (!result.policy) await readChange(source).catch(refuseBadInput);
      return result;
    });
    for (const { fingerprint, rule_id } of report.findings.flatMap(separately)) this.served.set(fingerprint, rule_id);
    return report;
  }
}

function refuseBadInput(error: unknown): void {
  if (error instanceof ReviewError && !(error instanceof GitError))
    throw new HttpRefusal(400, error.message, error.remedy);
}
