import { closeSync, openSync, writeFileSync } from 'node:fs';

const TYPES = {
  f32: { id: 0, bytesPerBlock: 128 },
  q4_0: { id: 2, bytesPerBlock: 18 },
  q8_0: { id: 8, bytesPerBlock: 34 },
};
export type TensorType = keyof typeof TYPES;

export interface Tensor {
  name: string;
  /** The length of a row first. For a quantized type it is a multiple of 32. */
  shape: number[];
  type: TensorType;
  values(): Float32Array;
}

export type Value = string | boolean | number | { float: number } | string[] | Int32Array;

const BLOCK = 32;
const ALIGNMENT = 32;

/** Writes version 3 of llama.cpp's file format, one tensor in memory at a time. */
export function writeGguf(path: string, metadata: Record<string, Value>, tensors: Tensor[]): void {
  const entries = Object.entries(metadata);
  const header = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(entries.length)];
  header.push(...entries.flatMap(([key, value]) => [text(key), typed(value)]));
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    header.push(text(name), u32(shape.length), ...shape.map(u64), u32(TYPES[type].id), u64(offset));
    offset += aligned((shape.reduce((a, b) => a * b) / BLOCK) * TYPES[type].bytesPerBlock);
  }

  const file = openSync(path, 'w');
  const append = (data: Buffer): void => writeFileSync(file, Buffer.concat([data], aligned(data.length)));
  append(Buffer.concat(header));
  for (const tensor of tensors) append(encode(tensor.values(), tensor.type));
  closeSync(file);
}

function encode(values: Float32Array, type: TensorType): Buffer {
  if (type === 'f32') return bytesOf(values);
  const data = Buffer.alloc((values.length / BLOCK) * TYPES[type].bytesPerBlock);
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    let peak = 0;
    for (let i = start; i < start + BLOCK; i++) if (Math.abs(values[i] ?? 0) > Math.abs(peak)) peak = values[i] ?? 0;
    const scale = type === 'q4_0' ? peak / -8 : Math.abs(peak) / 127;
    const level = (i: number): number => (scale ? Math.round((values[start + i] ?? 0) / scale) : 0);
    at = data.writeUInt16LE(half(scale), at);
    if (type === 'q8_0') for (let i = 0; i < BLOCK; i++) data[at++] = level(i);
    else for (let i = 0; i < 16; i++) data[at++] = Math.min(15, level(i) + 8) | (Math.min(15, level(i + 16) + 8) << 4);
  }
  return data;
}

/** The bits of a 16-bit float. */
function half(value: number): number {
  const size = Math.abs(value);
  const exponent = Math.max(-14, Math.floor(Math.log2(size)));
  return (value < 0 ? 0x8000 : 0) | (((exponent + 14) << 10) + Math.round(size * 2 ** (10 - exponent)));
}

function typed(value: Value): Buffer {
  if (typeof value === 'number') return Buffer.concat([u32(4), u32(value)]);
  if (typeof value === 'boolean') return Buffer.concat([u32(7), Buffer.of(Number(value))]);
  if (typeof value === 'string') return Buffer.concat([u32(8), text(value)]);
  if (value instanceof Int32Array) return Buffer.concat([u32(9), u32(5), u64(value.length), bytesOf(value)]);
  if (Array.isArray(value)) return Buffer.concat([u32(9), u32(8), u64(value.length), ...value.map(text)]);
  return Buffer.concat([u32(6), bytesOf(Float32Array.of(value.float))]);
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
const u32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const u64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
