import { type TensorType, encodedBytes } from './quantize.ts';

export interface TensorInfo {
  name: string;
  /** The length of a row first. For a quantized type it is a multiple of 32. */
  shape: number[];
  type: TensorType;
}

export type Value = string | boolean | number | { float: number } | string[] | Int32Array;

const TYPE_IDS: Record<TensorType, number> = { f32: 0, q4_0: 2, q8_0: 8 };
const ALIGNMENT = 32;

/** The start of a file in version 3 of llama.cpp's format. Each tensor's data follows, in this order and aligned. */
export function ggufHeader(metadata: Record<string, Value>, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(entries.length)];
  parts.push(...entries.flatMap(([key, value]) => [text(key), typed(value)]));
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    parts.push(text(name), u32(shape.length), ...shape.map(u64), u32(TYPE_IDS[type]), u64(offset));
    offset += aligned(encodedBytes(valueCount(shape), type));
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header], aligned(header.length));
}

export const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
export const valueCount = (shape: number[]): number => shape.reduce((a, b) => a * b, 1);

function typed(value: Value): Buffer {
  if (typeof value === 'number') return Buffer.concat([u32(4), u32(value)]);
  if (typeof value === 'boolean') return Buffer.concat([u32(7), Buffer.of(Number(value))]);
  if (typeof value === 'string') return Buffer.concat([u32(8), text(value)]);
  if (value instanceof Int32Array) return Buffer.concat([u32(9), u32(5), u64(value.length), bytesOf(value)]);
  if (Array.isArray(value)) return Buffer.concat([u32(9), u32(8), u64(value.length), texts(value)]);
  return Buffer.concat([u32(6), bytesOf(Float32Array.of(value.float))]);
}

const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const u32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const u64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => texts([value]);

/** In one buffer, since a vocabulary has hundreds of thousands. */
function texts(values: string[]): Buffer {
  const data = Buffer.alloc(values.reduce((sum, value) => sum + 8 + Buffer.byteLength(value), 0));
  let at = 0;
  for (const value of values) {
    const length = data.write(value, at + 8);
    data.writeUInt32LE(length, at);
    at += 8 + length;
  }
  return data;
}
