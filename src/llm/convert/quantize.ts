// The result is pinned by its hash, so this uses only arithmetic that IEEE 754 defines exactly: no Math.pow or Math.log.

export type TensorType = 'f32' | 'q4_0' | 'q8_0';

/** So many values share one scale. */
export const BLOCK = 32;

const BLOCK_BYTES: Record<TensorType, number> = { f32: 128, q4_0: 18, q8_0: 34 };

const { fround } = Math;

export function encodedBytes(values: number, type: TensorType): number {
  return (values * BLOCK_BYTES[type]) / BLOCK;
}

/** The bytes of these values in one of llama.cpp's formats. */
export function encode(values: Float32Array, type: TensorType): Uint8Array {
  if (type === 'f32') return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const data = new Uint8Array(encodedBytes(values.length, type));
  (type === 'q4_0' ? encodeQ4 : encodeQ8)(values, data);
  return data;
}

/** Each block is a scale, then 32 levels from -8 to 7, stored plus 8: the first 16 in the low halves of the bytes. */
function encodeQ4(values: Float32Array, data: Uint8Array): void {
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    const scale = fround(peakOf(values, start) / -8);
    const inverse = scale === 0 ? 0 : fround(1 / scale);
    at = writeHalf(data, at, scale);
    for (let i = start; i < start + BLOCK / 2; i++) {
      const low = fround(fround((values[i] as number) * inverse) + 8.5) | 0;
      const high = fround(fround((values[i + BLOCK / 2] as number) * inverse) + 8.5) | 0;
      // 16 becomes 15, without a branch.
      data[at++] = (low - (low >> 4)) | ((high - (high >> 4)) << 4);
    }
  }
}

/** Each block is a scale, then 32 signed bytes. */
function encodeQ8(values: Float32Array, data: Uint8Array): void {
  for (let start = 0, at = 0; start < values.length; start += BLOCK) {
    const scale = fround(Math.abs(peakOf(values, start)) / 127);
    const inverse = scale === 0 ? 0 : fround(1 / scale);
    at = writeHalf(data, at, scale);
    for (let i = start; i < start + BLOCK; i++) {
      const level = fround((values[i] as number) * inverse);
      // Rounds halves away from zero. A branch on the sign would be mispredicted half the time.
      data[at++] = ((level * 2) | 0) - (level | 0);
    }
  }
}

/** The block's value of the greatest magnitude, with its sign. */
function peakOf(values: Float32Array, start: number): number {
  let peak = 0;
  let magnitude = 0;
  for (let i = start; i < start + BLOCK; i++) {
    const value = values[i] as number;
    if (Math.abs(value) > magnitude) {
      magnitude = Math.abs(value);
      peak = value;
    }
  }
  return peak;
}

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** Writes the nearest 16-bit float, a tie going to the even one, and gives the next position. */
function writeHalf(data: Uint8Array, at: number, value: number): number {
  float[0] = value;
  const bits = floatBits[0] as number;
  const exponent = ((bits >>> 23) & 0xff) - 112;
  // Below the normal range, more of the mantissa is lost.
  const dropped = Math.min(25, exponent > 0 ? 13 : 14 - exponent);
  const mantissa = (bits & 0x7fffff) | 0x800000;
  const rounded = (mantissa + (1 << (dropped - 1)) - 1 + ((mantissa >>> dropped) & 1)) >>> dropped;
  const half = Math.min(0x7c00, (Math.max(0, exponent - 1) << 10) + rounded) | ((bits >>> 16) & 0x8000);
  data[at] = half;
  data[at + 1] = half >>> 8;
  return at + 2;
}
