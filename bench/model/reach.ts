// Measures what a review sends to an endpoint: whether the labelled line is in it, and how many requests and tokens.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { estimateTokens } from '../../src/llm/estimate.ts';
import { review } from '../../src/review/review.ts';
import { loadParser, parse } from '../../src/syntax/parse.ts';
import { placeOf } from '../../src/syntax/place.ts';
import { type Case, median, sampleOf, withChange } from './cases.ts';
import { startStandIn } from './stand-in.ts';

const text = { type: 'string' } as const;
const { cases, repos, sample } = parseArgs({ options: { cases: text, repos: text, sample: text } }).values;
if (!cases || !repos) {
  console.error('Usage: --cases FOLDER --repos CLONES [--sample N]');
  process.exit(2);
}
const store = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
process.env.OCR_MODEL_PATH = store;
const policy = join(store, 'policy.yaml');
writeFileSync(policy, 'version: 1\nmodel: { find_faults: true }\n');

const standIn = await startStandIn();

/** How much of a labelled line's function one prompt shows, under its path and beside the line. */
async function reachOf({ locations = [] }: Case, prompts: string[], textOf: (path: string) => string): Promise<string> {
  const reaches: string[] = [];
  for (const { file, start, end } of locations) {
    const source = textOf(file);
    const lines = source.split('\n');
    await loadParser(file, source);
    const program = parse(file, source);
    const { line: first = start, endLine: last = end } = (program && placeOf(program, start).function) ?? {};
    for (const part of prompts.flatMap((prompt) => prompt.split(/^File: /m)).filter((it) => it.startsWith(file))) {
      const shown = new Set([...part.matchAll(/^(\d+) [+ ] /gm)].map(([, line]) => Number(line)));
      const shows = (from: number, to: number): boolean =>
        lines.slice(from - 1, to).every((code, at) => code.trim() === '' || shown.has(from + at));
      if (shows(start, start)) reaches.push(shows(first, last) ? 'whole function' : 'part of the function');
    }
  }
  return reaches.sort().at(-1) ?? 'not shown';
}

const rows: { reach: string; requests: number; tokens: number }[] = [];
for (const it of sampleOf(cases, 'introduced', Number(sample ?? Infinity))) {
  await withChange(repos, it, async (folder, git) => {
    rmSync(join(store, 'answers'), { recursive: true, force: true });
    const { problems } = await review({
      folder,
      target: { kind: 'commit', commit: 'HEAD' },
      policy: { path: policy, from: 'work-tree' },
      failOn: 'critical',
      trustAddedSuppressions: true,
      model: { endpoint: standIn.url },
    });
    const prompts = standIn.takePrompts();
    const reach = await reachOf(it, prompts, (path) => git('show', `HEAD:${path}`));
    const row = { reach, requests: prompts.length, tokens: estimateTokens(prompts.join('')) };
    rows.push(row);
    console.error(
      it.id,
      `${reach}, ${row.requests} requests, ${row.tokens} tokens`,
      ...problems.map(({ message }) => message),
    );
  });
}
standIn.close();
rmSync(store, { recursive: true, force: true });

const count = (reach: string): number => rows.filter((row) => row.reach === reach).length;
console.table([
  {
    commits: rows.length,
    ...Object.fromEntries(
      ['whole function', 'part of the function', 'not shown'].map((reach) => [reach, count(reach)]),
    ),
    'median requests': median(rows.map(({ requests }) => requests)),
    'median prompt tokens': median(rows.map(({ tokens }) => tokens)),
  },
]);
