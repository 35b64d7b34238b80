import type { Repository } from '../change/git.ts';
import type { Target } from '../change/target.ts';
import type { Finding } from '../core/finding.ts';
import type { Progress } from '../core/progress.ts';
import type { Report } from '../core/report.ts';
import type { FailOn } from '../core/severity.ts';
import type { ModelRequest } from '../reading/request.ts';

/** Share `index` of `count`, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}

export interface PolicySource {
  /** From the repository's root. A named file must exist; by default `.review-rules.yaml` is used if it is there. */
  path?: string;
  /** By default a range's `base`, and otherwise the work tree. */
  from?: 'work-tree' | { commit: string };
}

/** How to review a change that is already in memory. */
export interface ReviewSettings {
  failOn: FailOn;
  model: ModelRequest;
  /** Whether a suppression comment that the change itself adds may lift a block. Never for a fork. */
  trustAddedSuppressions: boolean;
  parallel?: number;
  shard?: Shard;
  /** Only these files and folders, from the repository's root. */
  paths?: string[];
  /** Other tools' SARIF files, whose findings join ours. */
  imports?: string[];
  /** An earlier report, whose findings an audit leaves out. */
  baseline?: Report;
  /** Describe the change too. Off where no output would show it. */
  walkthrough?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Called once, before the model starts, with secrets masked. */
  onRuleFindings?(findings: Finding[]): void;
  /** Questions left unanswered do not block, because a later review will ask them. For git hooks. */
  deferQuestions?: boolean;
}

export interface ReviewRequest extends ReviewSettings {
  /** Anywhere in the repository. */
  folder: string;
  /** The folder's repository, for a caller that has found it already. */
  repository?: Repository;
  target: Target;
  /** The commits to search for secrets that later ones remove, oldest first. By default those of a range. */
  commits?: string[];
  policy?: PolicySource;
  /** Added to git's environment, such as the credentials for a fetch. */
  gitEnv?: Record<string, string>;
}
