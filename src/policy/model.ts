import * as v from 'valibot';
import { Text, about } from './fields.ts';

const MODEL_CONTEXTS = ['function', 'structure', 'definitions', 'callers', 'tools'] as const;
export type ModelContext = (typeof MODEL_CONTEXTS)[number];

/** Instructions go into every request, so they must leave room for the code. */
const INSTRUCTION_CHARACTERS = 4000;

const InstructionText = v.pipe(
  Text,
  v.maxLength(INSTRUCTION_CHARACTERS, `It must have at most ${INSTRUCTION_CHARACTERS} characters`),
);
const InstructionSchema = v.strictObject({
  paths: about('Globs of the files that it is about.', v.union([Text, v.array(Text)])),
  text: InstructionText,
});

export const ModelEntrySchema = v.strictObject({
  name: about('A name from the catalogue, or none.', Text),
  budget: about('Seconds for the model.', v.pipe(v.number(), v.minValue(0))),
  max_tokens: about('The most tokens that one review may spend.', v.pipe(v.number(), v.integer(), v.minValue(0))),
  min_confidence: about('The least confidence of a finding.', v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  context: about('What the model is given besides the changed functions.', v.array(v.picklist(MODEL_CONTEXTS))),
  find_faults: about(
    'Whether the model looks for faults. auto: if it passes the exam.',
    v.union([v.boolean(), v.literal('auto')], 'It must be auto, true or false'),
  ),
  summary: about('Whether the model says what the change does.', v.boolean()),
  instructions: about(
    'What the model should know: a text, or a list of texts and { paths, text }.',
    v.union([InstructionText, v.array(v.union([InstructionText, InstructionSchema]))]),
  ),
  language: about('The language that the model writes in, such as German.', v.pipe(Text, v.maxLength(40))),
});

export interface ModelSettings {
  name?: string;
  budget?: number;
  maxTokens?: number;
  minConfidence?: number;
  context?: ModelContext[];
  /** Absent for `auto`. */
  findFaults?: boolean;
  summary?: boolean;
  instructions?: { paths?: string[]; text: string }[];
  language?: string;
}

export function modelSettingsOf(entry: v.InferOutput<typeof ModelEntrySchema> = {}): ModelSettings {
  const { min_confidence: minConfidence, max_tokens: maxTokens, find_faults, instructions = [], ...model } = entry;
  return {
    ...model,
    maxTokens,
    minConfidence,
    findFaults: find_faults === 'auto' ? undefined : find_faults,
    instructions: [instructions]
      .flat()
      .map((each) =>
        typeof each === 'string' ? { text: each } : { ...each, paths: each.paths ? [each.paths].flat() : undefined },
      ),
  };
}
