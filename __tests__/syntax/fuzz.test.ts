import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { walk } from '../../src/syntax/nodes.ts';
import { regionsOf, sourceOf } from '../../src/syntax/source.ts';
import { added, run } from '../support/rules.ts';

const SCRIPT = ['<script>', '<script lang="ts">', '</script>', '<!--', '-->', '<p>', 'eval(location.hash)'];
const COMMON = [...SCRIPT, 'a.b', 'f(x)', ...'(){}[]"\'`;=|\n é😀'];
const PERCENT = ['<%', '<%=', '<%==', '<%-', '<%#', '%>', '-%>'];

const PIECES = {
  'a.vue': [' v-html="', " :innerHTML='", '{{', '}}'],
  'a.svelte': ['{@html ', '{@html'],
  'a.erb': [...PERCENT, 'raw ', '.html_safe', 'end'],
  'a.ejs': [...PERCENT, 'include a'],
  'a.jsp': [...PERCENT, '<%@', '<%--', '--%>', ' import="a.B"', '${', '<c:out value="', '/>'],
  'a.cshtml': ['@', '@{', '@code {', '@code{', '@(', '@Html.Raw(', '(MarkupString)', '@*', '*@', '@if '],
  'a.blade.php': ['{!!', '!!}', '{{', '}}', '{{--', '--}}', '@php', '@endphp', '<?php ', '?>', '$a', '@json('],
  'a.html': [
    '{{',
    '}}',
    '{{{',
    '}}}',
    '|safe',
    '{% autoescape off %}',
    '{%',
    '%}',
    ' .A',
    'safeHTML',
    ' if a else ',
    '~',
  ],
};

async function expectSound(path: string, text: string) {
  const { skipped } = await run([added(path, text)]);
  expect(skipped.filter(({ reason }) => reason.includes('could not read'))).toEqual([]);
  for (const { program, text: own } of regionsOf(sourceOf(path, text))) {
    const strays: string[] = [];
    if (program)
      walk(
        program.root,
        ({ kind, start, end }) => (start >= 0 && start <= end && end <= text.length) || strays.push(kind),
      );
    expect([own.length, program?.code.length ?? text.length, strays]).toEqual([text.length, text.length, []]);
  }
}

test.each(Object.entries(PIECES))('any jumble of the pieces of %s is read, at its own offsets', async (path, own) => {
  const piece = fc.oneof(fc.constantFrom(...own), fc.constantFrom(...COMMON));
  const text = fc.array(piece, { maxLength: 16, size: 'max' }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(text, (each) => expectSound(path, each)),
    { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 40) },
  );
});
