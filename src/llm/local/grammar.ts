import type { GbnfJsonSchema } from 'node-llama-cpp';
import * as v from 'valibot';
import type { JsonShape, ToolCall, Writing } from '../engine.ts';

const CallSchema = v.strictObject({ tool: v.string(), arguments: v.unknown() });

/** What the model may write: its answer, or a call of one tool. Undefined for free text. */
export function grammarSchema({ shape, tools = [] }: Writing): GbnfJsonSchema | undefined {
  if (!shape || tools.length === 0) return shape && translate(shape);
  const calls = tools.map(({ name, parameters }): GbnfJsonSchema => ({
    type: 'object',
    properties: { tool: { const: name }, arguments: translate(parameters) },
  }));
  return { oneOf: [translate(shape), ...calls] };
}

/** Undefined while the text is not whole. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function callOf(text: string, id: string): ToolCall | undefined {
  const json = jsonOf(text);
  return v.is(CallSchema, json) ? { id, name: json.tool, arguments: JSON.stringify(json.arguments) } : undefined;
}

function translate(shape: JsonShape): GbnfJsonSchema {
  if ('anyOf' in shape) return { oneOf: shape.anyOf.map(translate) };
  if ('items' in shape) return { ...shape, items: translate(shape.items) };
  if (!('properties' in shape)) return shape;
  const properties = Object.entries(shape.properties).map(([name, inner]) => [name, translate(inner)]);
  return { type: 'object', properties: Object.fromEntries(properties) };
}
