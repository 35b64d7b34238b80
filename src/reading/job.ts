import type { Change, ChangedFile, Hunk } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import type { Ask } from '../llm/answers.ts';
import type { Policy } from '../policy/types.ts';
import type { Library } from './code.ts';
import type { Toolbox } from './tools.ts';

/** The questions about one place. It asks the same ones whenever it is run, so it can be tried on the cache first. */
export interface Job {
  file: ChangedFile;
  hunk?: Hunk;
  line: number;
  /** What it asks, for a plan. */
  questions: string[];
  /** The team's rule whose `ask:` this is. */
  askedBy?: string;
  /** The finding that would block, if the answer were yes. */
  blocking?: Finding;
  run(ask: Ask): Promise<Finding | undefined>;
}

/** What the jobs of one review share. */
export interface Desk {
  change: Change;
  policy: Policy;
  library: Library;
  toolbox: Toolbox;
}
