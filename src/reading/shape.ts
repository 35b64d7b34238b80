import * as v from 'valibot';
import type { Answered } from '../llm/answers.ts';
import type { JsonShape } from '../llm/engine.ts';

export function object(properties: Record<string, JsonShape>): JsonShape {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function string(maxLength: number): JsonShape {
  return { type: 'string', maxLength };
}

/** A grammar lets a number run on for ever, so the model picks one from a list. */
export const CONFIDENCE: JsonShape = { enum: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1] };

export const ConfidenceSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(1));

/** The model answered, but not in a way that can be used. */
export class UnusableAnswer extends Error {}

/** A server may ignore the shape, or put words around the JSON. */
export function readJson<T>(text = '', schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(schema, JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  } catch {
    return undefined;
  }
}

export function readAnswer<T>({ answer, cutOff, calls }: Answered, schema: v.GenericSchema<unknown, T>): T {
  if (calls) throw new UnusableAnswer('it kept calling tools instead of answering');
  const value = readJson(answer.text, schema);
  if (value) return value;
  throw new UnusableAnswer(cutOff ? 'its answer was cut off' : 'its answer was not the JSON that was asked for');
}

/** One line of at most this length. A grammar ends a string at its limit, so one that long ends at a full stop. */
export function sentences(words: string, most: number, cutOff = words.length >= most - 1): string {
  const text = words.slice(0, most).replace(/\s+/g, ' ').trim();
  if (!cutOff && words.length <= most) return text;
  return /^.*([.!?](?= |$)|。)/.exec(text)?.[0] ?? `${text.replace(/ \S*$/, '')}…`;
}
