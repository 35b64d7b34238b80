import * as v from 'valibot';
import { ModelStatusSchema, UsageSchema } from './answer.ts';
import { FindingSchema, SuppressionSchema } from './finding.ts';
import { ProblemSchema, SkipSchema } from './gap.ts';
import { FAIL_ON } from './severity.ts';

const Decision = { fingerprint: v.string(), by: v.string(), reason: v.string() };
const DismissalSchema = v.union([
  v.object({ ...Decision, finding: FindingSchema }),
  v.object({ ...Decision, skip: SkipSchema }),
]);
/** A finding or a blocking skip that a maintainer has waved through. */
export type Dismissal = v.InferOutput<typeof DismissalSchema>;

const PlacementSchema = v.object({
  /** The policy's limit on line comments. */
  max_comments: v.number(),
  /** The head lines of the hunks, context included, in the files that have findings. */
  hunks: v.array(v.object({ file: v.string(), start_line: v.number(), end_line: v.number() })),
});
/** Where line comments may go. A merge of shards has no diff to look at, so the report carries it. */
export type Placement = v.InferOutput<typeof PlacementSchema>;

const WalkthroughItemSchema = v.object({
  kind: v.picklist([
    'start',
    'route',
    'signature',
    'migration',
    'dependency',
    'environment',
    'permission',
    'test',
    'untested',
    'skim',
  ]),
  file: v.string(),
  /** In the head. For something removed, where it stood. */
  line: v.number(),
  /** One statement, with names in backticks. */
  text: v.string(),
  /** The change deletes the file, so `line` is the base's. */
  deleted: v.optional(v.boolean()),
});
export type WalkthroughItem = v.InferOutput<typeof WalkthroughItemSchema>;

const WalkthroughSchema = v.object({
  /** What the change does, in the model's words. */
  summary: v.optional(v.string()),
  /** What code can tell about it, by kind, and within a kind the most important first. */
  changes: v.optional(v.array(WalkthroughItemSchema)),
  /** How many files were past the limits on its size, or only partly in a patch. */
  files_left_out: v.optional(v.number()),
});
export type Walkthrough = v.InferOutput<typeof WalkthroughSchema>;

export const ReportSchema = v.object({
  schema_version: v.literal(1),
  tool_version: v.string(),
  status: v.picklist(['pass', 'fail', 'incomplete']),
  fail_on: v.picklist(FAIL_ON),
  /** Commits, where the change has them. */
  range: v.object({ base: v.nullable(v.string()), head: v.nullable(v.string()) }),
  /** The policy file in force, or null for the built-in rules alone. */
  policy: v.optional(v.object({ path: v.nullable(v.string()), hash: v.string() })),
  /** One share of a review. Shards belong together when their plans are equal. */
  shard: v.optional(v.object({ index: v.number(), count: v.number(), plan: v.string() })),
  /** The only files and folders that were reviewed, where the user named some. */
  paths: v.optional(v.array(v.string())),
  /** The tools whose SARIF was read, by the first part of their rules' ids. */
  imported_tools: v.optional(v.array(v.string())),
  /** How many findings were left out because an earlier report holds them. */
  baselined: v.optional(v.number()),
  findings: v.array(FindingSchema),
  suppressed: v.array(SuppressionSchema),
  /** These findings are no longer in `findings`, and these skips no longer block. */
  dismissed: v.optional(v.array(DismissalSchema)),
  problems: v.array(ProblemSchema),
  coverage: v.object({ hunks: v.number(), rules: v.number(), model: v.number(), skipped: v.array(SkipSchema) }),
  /** The rules that the findings name. */
  rules: v.array(v.object({ id: v.string(), description: v.string(), cwe: v.array(v.string()) })),
  walkthrough: v.optional(WalkthroughSchema),
  placement: v.optional(PlacementSchema),
  model: ModelStatusSchema,
  usage: UsageSchema,
});
export type Report = v.InferOutput<typeof ReportSchema>;
