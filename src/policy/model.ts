import * as v from 'valibot';
import { Text, about } from './fields.ts';

export const ModelEntrySchema = v.strictObject({
  name: about('A name from the catalogue, or none.', Text),
  budget: about('Seconds for the model.', v.pipe(v.number(), v.minValue(0))),
  min_confidence: about('The least probability of a yes.', v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  context: about(
    'What the model is given besides the changed lines.',
    v.array(v.picklist(['function', 'structure', 'definitions', 'callers', 'tools'])),
  ),
  find_faults: about('false leaves the model only the questions that rules raise.', v.boolean()),
});

export type ModelContext = 'function' | 'structure' | 'definitions' | 'callers' | 'tools';

export interface ModelSettings {
  name?: string;
  budget?: number;
  minConfidence?: number;
  context?: ModelContext[];
  findFaults?: boolean;
}

export function modelSettingsOf(entry: v.InferOutput<typeof ModelEntrySchema> = {}): ModelSettings {
  const { min_confidence: minConfidence, find_faults: findFaults, ...model } = entry;
  return { ...model, minConfidence, findFaults };
}
