import * as v from 'valibot';
import type { Answer, ModelToolCall } from '../core/answer.ts';
import type { Question } from '../llm/answers.ts';
import { ToolsUnsupported } from '../llm/engine.ts';
import { fill } from '../llm/prompts.ts';
import type { Location } from './check.ts';
import type { ReviewContext } from './job.ts';
import { relatedCode } from './related.ts';
import type { Ask } from './session.ts';
import { CONFIDENCE, ConfidenceSchema, object, readAnswer, sentences, string } from './shape.ts';
import type { Sizes } from './sizes.ts';
import { offeredTools, runTool } from './tools.ts';

const VerdictSchema = v.object({ confidence: ConfidenceSchema, suggestion: v.fallback(v.string(), '') });

export interface Verdict extends v.InferOutput<typeof VerdictSchema> {
  answer: Answer;
}

export interface ClaimToCheck {
  location: Location;
  /** The first reading's instructions, and the code around the finding. */
  prompt: Pick<Question, 'system' | 'material' | 'version'>;
  /** What was claimed, for the template. */
  claim: Record<string, string>;
  isShown(path: string, line: number): boolean;
}

/** Has the model try to refute one finding. Where it cannot call tools, code chooses what else it sees. */
export async function secondLook(
  context: ReviewContext,
  ask: Ask,
  checked: ClaimToCheck,
  sizes: Sizes,
): Promise<Verdict> {
  const { passage, row } = checked.location;
  const { file } = passage;
  const chosen = context.policy.model.context;
  const length = sizes.slow ? 160 : 400;
  const shape = object({ reason: string(length), confidence: CONFIDENCE, suggestion: string(length) });

  async function converse(withTools: boolean): Promise<Verdict> {
    const kinds = withTools ? [] : chosen && !chosen.includes('tools') ? chosen : (['definitions', 'callers'] as const);
    const focus = { file, lines: [row.newLine] };
    const related = await relatedCode(context, [focus], [...kinds], sizes.related, checked.isShown);
    const text = fill('read', 'second_look', { ...checked.claim, tools: withTools ? fill('read', 'tools') : '' });
    const question = { ...checked.prompt, question: related + text, gist: text.trim().split('\n')[0] ?? '' };
    const write = { maxTokens: Math.min(2 * length, sizes.answerTokens), shape, thinkTokens: sizes.thinkTokens };

    for (const toolCalls: ModelToolCall[] = []; ;) {
      const tools = withTools && context.calls.allows(file.path, text, toolCalls.length) ? offeredTools() : undefined;
      const asked = { ...question, toolCalls: [...toolCalls], write: { ...write, tools } };
      const step = await ask(asked, (response) =>
        tools && response.calls ? response.calls : { ...readAnswer(response, VerdictSchema), answer: response.answer },
      );
      if (!Array.isArray(step)) return { ...step, suggestion: sentences(step.suggestion, length) };
      for (const call of step) {
        if (!context.calls.take(file.path, text, toolCalls.length)) break;
        toolCalls.push(await runTool(context, call, file, sizes.related));
      }
    }
  }

  // On a CPU, describing the tools costs more time than code's own choice.
  if (!(chosen?.includes('tools') ?? !sizes.slow)) return converse(false);
  return converse(true).catch((error) => {
    if (error instanceof ToolsUnsupported) return converse(false);
    throw error;
  });
}
