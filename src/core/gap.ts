import * as v from 'valibot';
import { ReviewError, messageOf } from './errors.ts';

/** A file, or a hunk at `line`, that was not read in full. */
export const SkipSchema = v.object({
  file: v.string(),
  line: v.optional(v.number()),
  reason: v.string(),
  /** A blocking rule could not look, so the gate is `incomplete`. */
  blocking: v.optional(v.boolean()),
  /** Added source code that the rules could not read as a program. The headline names it. */
  unread: v.optional(v.boolean()),
  /** The file's role, such as `test`, where that is why most rules passed over it. */
  role: v.optional(v.string()),
  /** Present where a rule tried to look and could not. A maintainer dismisses a blocking skip by it. */
  fingerprint: v.optional(v.string()),
});
export type Skip = v.InferOutput<typeof SkipSchema>;

/** Something that went wrong with the review as a whole. */
export const ProblemSchema = v.object({ message: v.string(), remedy: v.string(), blocking: v.boolean() });
export type Problem = v.InferOutput<typeof ProblemSchema>;

export function problemOf(error: unknown, blocking: boolean): Problem {
  const remedy = error instanceof ReviewError ? error.remedy : 'Run it again, and report it if it happens again.';
  return { message: messageOf(error), remedy, blocking };
}
