import type * as v from 'valibot';
import type { ChangedFile } from '../change/types.ts';
import type { Certainty } from '../core/certainty.ts';
import type { Fix, Step } from '../core/finding.ts';
import type { Source } from '../syntax/source.ts';

/** A file on both sides of the change. */
export interface Revision {
  file: ChangedFile;
  before: Source;
  after: Source;
  /** Every file of the change, for telling code that moved from code that went. */
  siblings: readonly ChangedFile[];
  /** Every file counts as new, and `siblings` may lack any of them. */
  isAudit?: boolean;
}

export interface Match {
  /** In the version that was searched; for a before-and-after tool, in the head. */
  line: number;
  /** Fill `$name` or `$1` in the rule's message, suggestion, `wrong_if`, fix and actions. */
  captures: Record<string, string>;
  /** `likely` stops at HIGH. `suspected` is reported only when the model answers yes to `question`. Default: proved. */
  certainty?: Certainty;
  question?: string;
  /** Each distinct untrusted value that reaches this line, such as `req.query.dir`. One more than before makes the match new. */
  sources?: string[];
  /** Matches of one rule that share it, in any file, are fixed together. Those that cannot block are reported as one. */
  cause?: string;
  flow?: Step[];
  removed?: Step[];
  fix?: Fix;
  /** No finding: why the tool stopped short of an answer at this line. The report lists it as not read in full. */
  gap?: string;
}

interface ToolBase<Args> {
  name: string;
  description: string;
  args: v.GenericSchema<unknown, Args>;
  /** Reads a built-in rule's arguments, whose regular expressions need no linear-time engine. Default: `args`. */
  trustedArgs?: v.GenericSchema<unknown, Args>;
  /** Loads what it needs for this source, and for few others. */
  prepare?(source: Source): Promise<void>;
}

/** Finds every match in one version. The engine runs it on both sides and reports what the change introduced. */
export interface SourceTool<Args = unknown> extends ToolBase<Args> {
  /** Without `keepsSuspicions`, what is only `suspected` is thrown away, and so need not be looked for. */
  find(source: Source, args: Args, options?: { keepsSuspicions: boolean }): Match[];
}

/**
 * Compares the two sides, so each match is the change's own. It is given a new file, with an empty `before`, where code
 * may have moved there from another.
 */
export interface RevisionTool<Args = unknown> extends ToolBase<Args> {
  compare(revision: Revision, args: Args): Match[];
  /** It is given every new file, in an audit too. */
  readsNew?: boolean;
  /** The paths of the deleted files that it is given too, with an empty `after`. */
  readsDeleted?: RegExp;
}

export type Tool = SourceTool | RevisionTool;
