import * as v from 'valibot';
import type { Shape } from '../llm/engine.ts';

export function object(properties: Record<string, Shape>): Shape {
  return { type: 'object', properties, required: Object.keys(properties), additionalProperties: false };
}

export function choice(key: string, values: string[]): Shape {
  return object({ [key]: { enum: values } });
}

/** A server may ignore the shape, or put the JSON in a code block. */
export function readJson<T>(text = '', schema: v.GenericSchema<unknown, T>): T | undefined {
  try {
    return v.parse(schema, JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)));
  } catch {
    return undefined;
  }
}
