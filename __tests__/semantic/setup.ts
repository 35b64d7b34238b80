import { expect } from '@jest/globals';
import { samplePath } from '../../src/languages/names.ts';
import { child } from '../../src/syntax/nodes.ts';
import { programOf } from '../syntax/setup.ts';

/** The argument of each `see(…)` in the code, in order. */
export async function probes(language, code) {
  const program = await programOf(samplePath(language), language === 'php' ? `<?php ${code}` : code);
  expect(program.errors).toEqual([]);
  return program
    .all('call')
    .filter(({ name }) => name === 'see')
    .map((call) => child(call, 'argument'));
}
