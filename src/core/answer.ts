import * as v from 'valibot';

const ToolCallSchema = v.object({ tool: v.string(), argument: v.string(), result: v.string() });
export type ModelToolCall = v.InferOutput<typeof ToolCallSchema>;

/** The record of one question put to a model. */
export const AnswerSchema = v.object({
  question: v.string(),
  /** The fixed instructions that came before the prompt. */
  system: v.optional(v.string()),
  prompt: v.string(),
  prompt_version: v.string(),
  prompt_hash: v.string(),
  model: v.string(),
  model_hash: v.string(),
  settings: v.optional(v.record(v.string(), v.union([v.string(), v.number(), v.boolean()]))),
  /** The look-ups whose results the model had seen. */
  tool_calls: v.optional(v.array(ToolCallSchema)),
  /** Present when the model wrote text, under this JSON Schema if any, instead of answering Yes or No. */
  format: v.optional(
    v.object({
      max_tokens: v.number(),
      schema: v.optional(v.string()),
      /** The tools that it could call, as JSON. */
      tools: v.optional(v.string()),
      think_tokens: v.optional(v.number()),
    }),
  ),
  text: v.optional(v.string()),
  /** Of Yes. For written text it is 1. */
  probability: v.number(),
  /** The probability that a yes needed. */
  threshold: v.optional(v.number()),
  prompt_tokens: v.number(),
  output_tokens: v.number(),
  seconds: v.number(),
});
export type Answer = v.InferOutput<typeof AnswerSchema>;

/** How a model did in the exam: it got `right` of the first `pairs` pairs right. */
export const ExamResultSchema = v.object({
  state: v.picklist(['passed', 'failed', 'unfinished']),
  right: v.number(),
  pairs: v.number(),
});
export type ExamResult = v.InferOutput<typeof ExamResultSchema>;

/** What the model did in one review. */
export const ModelStatusSchema = v.object({
  state: v.picklist(['off', 'not-needed', 'complete', 'partial', 'unavailable']),
  name: v.optional(v.string()),
  sha256: v.optional(v.string()),
  /** Present when the exam decided whether the model looks for faults. */
  exam: v.optional(ExamResultSchema),
  /** What the user should know about the choice of model. */
  note: v.optional(v.string()),
});
export type ModelStatus = v.InferOutput<typeof ModelStatusSchema>;

/** Tokens really evaluated in this run. */
export const UsageSchema = v.object({ prompt_tokens: v.number(), output_tokens: v.number() });
export type Usage = v.InferOutput<typeof UsageSchema>;
