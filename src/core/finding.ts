import * as v from 'valibot';
import { AnswerSchema } from './answer.ts';
import { SEVERITIES } from './severity.ts';

const Line = v.pipe(v.number(), v.integer(), v.minValue(1));

const StepSchema = v.object({
  /** Absent in the finding's own file. */
  file: v.optional(v.string()),
  line: Line,
  code: v.string(),
  note: v.string(),
});
/** One place on the way from a cause to a fault. */
export type Step = v.InferOutput<typeof StepSchema>;

const FixSchema = v.object({ start_line: Line, end_line: Line, text: v.string() });
/** Replaces whole lines of the head file. Empty text deletes them. */
export type Fix = v.InferOutput<typeof FixSchema>;

const EvidenceSchema = v.object({
  /** The finding's line, with secrets masked. */
  code: v.optional(v.string()),
  function: v.optional(v.string()),
  ast_path: v.optional(v.string()),
  flow: v.optional(v.array(StepSchema)),
  /** Code that the change took away, with its lines in the base. */
  removed: v.optional(v.array(StepSchema)),
  /** The rule tools that took part. */
  tools: v.optional(v.array(v.string())),
  answers: v.optional(v.array(AnswerSchema)),
});

const SingleFindingSchema = v.object({
  file: v.string(),
  line: Line,
  severity: v.picklist(SEVERITIES),
  rule_id: v.string(),
  cwe: v.array(v.string()),
  message: v.string(),
  suggestion: v.string(),
  wrong_if: v.string(),
  /** Free of line numbers, layout and model wording, and unique in a report. */
  fingerprint: v.string(),
  /** What the fingerprint holds besides the file, so that a finding can be followed to another path. */
  content_hash: v.optional(v.string()),
  /** Its fingerprints under the paths that its file had earlier in the range. */
  former_fingerprints: v.optional(v.array(v.string())),
  /** As version 0.1.0 computed it, without the file. Several findings can share it. */
  legacy_fingerprint: v.optional(v.string()),
  /** For a secret that the head no longer holds: the commit that added it. `file` and `line` are that commit's. */
  commit: v.optional(v.string()),
  source: v.picklist(['rule', 'model', 'import']),
  confidence: v.number(),
  /** Present only once it is known to parse and to silence the rule. */
  fix: v.optional(FixSchema),
  /** Only in reports that version 0.1.0 stored: a model's guess, which is not counted. */
  unmeasured: v.optional(v.boolean()),
  evidence: EvidenceSchema,
});

export const FindingSchema = v.object({
  ...SingleFindingSchema.entries,
  /** The rule's other findings with the same cause. The message names their places. */
  repeats: v.optional(v.array(SingleFindingSchema)),
});
export type Finding = v.InferOutput<typeof FindingSchema>;

/** A finding that an `ocr-ignore` comment addresses. */
export const SuppressionSchema = v.object({
  finding: FindingSchema,
  reason: v.string(),
  /** The change itself brought the comment. */
  added: v.boolean(),
  /** False when the finding stands all the same. */
  honoured: v.boolean(),
});
export type Suppression = v.InferOutput<typeof SuppressionSchema>;
