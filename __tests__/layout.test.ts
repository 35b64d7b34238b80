import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import ts from 'typescript';

test('the source has no import cycle, not even of types', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const cleared = new Set<string>();
  const cycles: string[] = [];
  function visit(file: string, trail: string[]) {
    if (trail.includes(file)) return void cycles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (cleared.has(file)) return;
    for (const { fileName } of ts.preProcessFile(readFileSync(join('src', file), 'utf8')).importedFiles) {
      if (/^\..*\.ts$/.test(fileName)) visit(join(dirname(file), fileName), [...trail, file]);
    }
    cleared.add(file);
  }
  for (const file of files) visit(file, []);
  expect(cleared.size).toBeGreaterThan(100);
  expect(cycles).toEqual([]);
});
