import { describe, expect, test } from '@jest/globals';
import { frameworkFiles } from '../../scripts/frameworks.ts';
import { SINK_KINDS } from '../../src/frameworks/kinds.ts';
import { samplePath } from '../../src/languages/names.ts';
import { matches } from '../taint/support.ts';

const sources = ['request', 'page', 'archive', 'stored'];

const files = [...frameworkFiles()];

test('every file with sources or sinks has examples', () => {
  expect(files.filter(([, file]) => (file.sources || file.sinks) && !file.examples)).toEqual([]);
});

describe.each(files.filter(([, { examples }]) => examples))('%s', (_, { languages: [first], examples }) => {
  test.each(examples.bad)('finds $sink in $code', async ({ code, sink, proved, language = first }) => {
    const found = await matches(samplePath(language), code, { sources, sinks: [sink] });
    expect(found.map(({ certainty }) => certainty)).toEqual([proved ? 'proved' : 'likely']);
  });

  const good = examples.good.map((example) => (typeof example === 'string' ? { code: example } : example));
  test.each(good)('accepts $code', async ({ code, language = first }) => {
    const found = await matches(samplePath(language), code, {
      sources,
      sinks: SINK_KINDS.filter((kind) => kind !== 'custom'),
    });
    expect(found.filter(({ certainty }) => certainty !== 'suspected')).toEqual([]);
  });
});
