import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { encode } from '../../src/llm/convert/quantize.ts';

function halfAt(data: Uint8Array) {
  const bits = data[0]! | (data[1]! << 8);
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  return (bits >> 15 ? -1 : 1) * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

const LEVELS = {
  q4_0: (data: Uint8Array, i: number) => ((data[2 + (i % 16)]! >> (i < 16 ? 0 : 4)) & 15) - 8,
  q8_0: (data: Uint8Array, i: number) => (data[2 + i]! << 24) >> 24,
};

// Q4_0 has no level +8, so a value opposite to the peak is off by a whole step.
test.each([
  ['q4_0', 1 / 8],
  ['q8_0', 0.5 / 127],
] as const)('%s gives each value back to within its step', (type, step) => {
  const block = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 32, maxLength: 32 });
  const holds = fc.property(block, fc.integer({ min: -30, max: 4 }), (integers, exponent) => {
    const values = Float32Array.from(integers, (integer) => integer * 2 ** exponent);
    const data = encode(values, type);
    const tolerance = Math.max(...values.map(Math.abs)) * (step + 2 ** -10) + 2 ** -18;
    return values.every((value, i) => Math.abs(halfAt(data) * LEVELS[type](data, i) - value) <= tolerance);
  });
  fc.assert(holds, { seed: 1, numRuns: 500 });
});

test.each([
  [0, 0],
  [1 + 2 ** -11, 1],
  [1 + 3 * 2 ** -11, 1 + 2 ** -9],
  [2 - 2 ** -12, 2],
  [2 ** -14 - 2 ** -26, 2 ** -14],
  [3 * 2 ** -25, 2 ** -23],
  [2 ** -25, 0],
  [2 ** -40, 0],
])('a scale of %d is stored as %d', (scale, stored) => {
  expect(Math.abs(halfAt(encode(new Float32Array(32).fill(-8 * scale), 'q4_0')))).toBe(stored);
});
