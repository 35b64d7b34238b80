import * as v from 'valibot';
import { ReportSchema } from '../core/report.ts';
import { CommentEntrySchema, LONGEST_COMMENT, VERDICTS, VerdictEntrySchema } from '../record/entry.ts';
import { RuleListSchema } from '../policy/listing.ts';

function text(description: string, longest: number): v.GenericSchema<string> {
  return v.pipe(v.string(), v.maxLength(longest, `at most ${longest} characters`), v.description(description));
}

const Revision = v.pipe(
  text('A commit id, branch or tag, perhaps followed by ~N or ^N.', 300),
  // A colon would name the index or search the messages, and braces the reflog.
  v.regex(/^[^-\s:{}][^\s:{}]*$/, 'a commit id, branch or tag'),
);

const AnalyzeSchema = v.strictObject({ diff: v.pipe(v.string(), v.description('A unified diff.')) });

const ContextQuerySchema = v.strictObject({
  file: text("The path from the repository's root.", 4096),
  line: v.pipe(v.string(), v.regex(/^[1-9]\d{0,8}$/, 'a line number, counted from 1'), v.transform(Number)),
  commit: v.optional(Revision, 'HEAD'),
});

const VerdictSchema = v.strictObject({
  fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/, "a finding's 16 hex digits")),
  verdict: v.picklist(VERDICTS),
  reason: v.optional(text('Why. It is stored in a git note.', 1000)),
  rule_id: v.optional(
    v.pipe(text('Needed only for a finding that the server does not know.', 200), v.regex(/^\S+$/, "a rule's id")),
  ),
});
export type GivenVerdict = v.InferOutput<typeof VerdictSchema>;

const CommentSchema = v.strictObject({
  comment: v.pipe(
    text("A person's own review comment. It is stored in a git note.", LONGEST_COMMENT),
    v.regex(/\S/, 'more than blanks'),
  ),
  file: v.optional(text("The file that it is about, from the repository's root.", 4096)),
  line: v.optional(v.pipe(v.number(), v.integer('a whole number'), v.minValue(1, 'counted from 1'))),
  commit: v.optional(Revision, 'HEAD'),
});

const ReviewSchema = v.strictObject({
  base: Revision,
  head: v.optional(Revision, 'HEAD'),
  format: v.optional(v.picklist(['chat', 'full']), 'chat'),
});

const SiteSchema = v.object({ file: v.string(), line: v.number(), function: v.nullable(v.string()) });
export type Site = v.InferOutput<typeof SiteSchema>;

const ContextSchema = v.object({
  schema_version: v.literal(1),
  commit: v.string(),
  file: v.string(),
  line: v.number(),
  fingerprint: v.pipe(v.string(), v.description('Of the line, blind to layout, as in ocr diff.')),
  language: v.nullable(v.string()),
  ast: v.nullable(
    v.object({
      path: v.string(),
      function: v.nullable(
        v.object({
          name: v.nullable(v.string()),
          parameters: v.array(v.string()),
          start_line: v.number(),
          end_line: v.number(),
        }),
      ),
    }),
  ),
  callers: v.array(
    v.object({
      ...SiteSchema.entries,
      by_name: v.optional(
        v.pipe(v.boolean(), v.description('Only the name matches: the type of its object is not known.')),
      ),
    }),
  ),
  callees: v.array(v.object({ name: v.string(), line: v.number(), definitions: v.array(SiteSchema) })),
  truncated: v.pipe(v.boolean(), v.description('A list was cut short, or some source files were not searched.')),
  last_commit: v.object({ id: v.string(), author: v.string(), date: v.string(), subject: v.string() }),
});
export type LineContext = v.InferOutput<typeof ContextSchema>;

export const ErrorSchema = v.object({ error: v.string(), remedy: v.string() });

export interface Route {
  method: 'get' | 'post';
  summary: string;
  /** The query of a GET, or the JSON body of a POST. */
  input: v.GenericSchema;
  /** Absent for Markdown. */
  output?: v.GenericSchema;
}

/** The server's routing and validation, and its OpenAPI description, all come from this table. */
export const ROUTES = {
  analyze: { method: 'post', summary: 'Review a diff', input: AnalyzeSchema, output: ReportSchema },
  ruleset: { method: 'get', summary: 'List the rules in force', input: v.strictObject({}), output: RuleListSchema },
  context: { method: 'get', summary: 'Describe a line of a commit', input: ContextQuerySchema, output: ContextSchema },
  feedback: {
    method: 'post',
    summary: "Record a verdict on a finding, or a person's own review comment",
    input: v.union([VerdictSchema, CommentSchema]),
    output: v.variant('type', [VerdictEntrySchema, CommentEntrySchema]),
  },
  review: { method: 'post', summary: 'Review a range, as Markdown', input: ReviewSchema },
} satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;
export type Input<Name extends RouteName> = v.InferOutput<(typeof ROUTES)[Name]['input']>;

/** Carries the gate's verdict beside Markdown. */
export const STATUS_HEADER = 'Ocr-Status';
