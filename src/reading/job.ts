import type { Change, ChangedFile, Hunk } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import { fill } from '../llm/prompts.ts';
import { matchesGlobs } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { CallAllowance } from './call-allowance.ts';
import { MaskedFiles } from './code.ts';
import type { Ask } from './session.ts';

export interface Place {
  file: ChangedFile;
  hunk?: Hunk;
  line: number;
}

/** A job fills this in as it goes, so that what it has found stands when the budget stops it. */
export interface JobResult {
  findings: Finding[];
  /** What the report should list although the job came to its end. */
  skipped: Skip[];
  /** Hunks that the model did not see in full. */
  unread: Hunk[];
  summary?: string;
}

export function emptyResult(): JobResult {
  return { findings: [], skipped: [], unread: [] };
}

/** Work for the model. It asks the same questions whenever it is run, so it can be tried on the cache first. */
export interface Job {
  /** Empty for the summary. */
  places: Place[];
  /** What it asks, for a dry run. */
  question: string;
  /** The team's rule whose `ask:` this is. */
  askedBy?: string;
  /** The finding that would block, if the answer were yes. */
  blocking?: Finding;
  run(ask: Ask, result: JobResult): Promise<void>;
}

/** What the jobs of one review share. */
export interface ReviewContext {
  change: Change;
  policy: Policy;
  files: MaskedFiles;
  calls: CallAllowance;
}

export function contextOf(change: Change, policy: Policy): ReviewContext {
  return { change, policy, files: new MaskedFiles(change), calls: new CallAllowance() };
}

/** The part of a prompt with the policy's instructions for these files. */
export function instructionsFor({ policy, files }: ReviewContext, paths: string[]): string {
  const texts = (policy.model.instructions ?? [])
    .filter(({ paths: globs }) => !globs || paths.some((path) => matchesGlobs(globs, path)))
    .map(({ paths: globs, text }) => (globs ? `For ${globs.join(', ')}: ` : '') + text.trim());
  return texts.length > 0 ? fill('read', 'instructions', { text: files.mask(texts.join('\n')) }) : '';
}

/** A change to a repository that holds only this file. */
export function changeOf(file: ChangedFile): Change {
  return { base: null, head: null, files: [file] };
}
