// How well each design of question tells a regression from harmless changes.
import { parseArgs } from 'node:util';
import type { Question } from '../../src/llm/answers.ts';
import { deskOf } from '../../src/reading/jobs.ts';
import { type Reading, planChange } from '../../src/reading/plan.ts';
import { readChange } from '../../src/review/open.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { type Case, sampleOf, withChange } from './cases.ts';
import { DESIGNS } from './designs.ts';
import { auc, logOdds } from './scoring.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { model: text, endpoint: text, cases: text, repos: text, sample: text, designs: text },
});
const { model: name, endpoint, cases, repos, sample = '20', designs = 'shipped' } = values;
if (!cases || !repos) {
  console.error(`Usage: --model M --cases FOLDER --repos CLONES [--sample N] [--designs ${Object.keys(DESIGNS)}]`);
  process.exit(2);
}

const HARMLESS = ['fix', 'tidying', 'ordinary'];
const policy = await loadPolicy(null, '');
const chosen = designs.split(',');

interface Row {
  suite: string;
  topic: string;
  questions: Question[];
  /** By design, higher for a fault. */
  scores: Record<string, number>;
}

/** The labelled slice of a regression or its fix, and otherwise the slice that a review would read first. */
async function rowOf(suite: string, change: Case, side?: 'newLine' | 'oldLine'): Promise<Row[]> {
  const labelled = ({ slice }: Reading): boolean =>
    !side ||
    (change.locations ?? []).some(
      ({ file, start, end }) =>
        file === slice.file.path && slice.lines.some((line) => line[side] >= start - 1 && line[side] <= end + 1),
    );
  return withChange(repos as string, change, async (folder) => {
    const { change: read } = await readChange({ folder, target: { kind: 'commit', commit: 'HEAD' } });
    const reading = planChange(read, policy).readings.find(labelled);
    if (!reading) return [];
    const questions: Question[] = [];
    for (const design of chosen) questions.push(await (DESIGNS[design] ?? fail(design))(deskOf(read, policy), reading));
    return [{ suite, topic: reading.topics[0]?.name ?? '', questions, scores: { 'no model': reading.risk } }];
  });
}

function fail(design: string): never {
  throw new Error(`There is no design named ${design}`);
}

const rows: Row[] = [];
for (const it of sampleOf(cases, 'regressions', Number(sample))) {
  rows.push(...(await rowOf('regression', { ...it, base: it.fixed, head: it.faulty }, 'newLine')));
  rows.push(...(await rowOf('fix', { ...it, base: it.faulty, head: it.fixed }, 'oldLine')));
}
for (const suite of ['tidying', 'ordinary']) {
  for (const it of sampleOf(cases, suite, Number(sample))) rows.push(...(await rowOf(suite, it)));
}

const all = await logOdds(
  { name, endpoint },
  rows.flatMap(({ questions }) => questions),
);
for (const { scores } of rows) for (const design of chosen) scores[design] = all.shift() ?? NaN;

// A model's taste for one question, or for Yes, cancels in a difference.
for (const { scores } of chosen.includes('shipped') && chosen.includes('same-behaviour') ? rows : []) {
  scores['shipped less same'] = (scores.shipped ?? 0) - (scores['same-behaviour'] ?? 0);
}

const of = (...suites: string[]): Row[] => rows.filter(({ suite }) => suites.includes(suite));

/** Among slices that get the same question, only the model's reading of the code can beat chance. */
function against(design: string, harmless: Row[], sameQuestion = false): string {
  const pairs = of('regression').flatMap((bad) =>
    harmless
      .filter((good) => !sameQuestion || good.topic === bad.topic)
      .map((good): [number, number] => [bad.scores[design] ?? 0, good.scores[design] ?? 0]),
  );
  return auc(pairs);
}

/** At the lowest floor that comments on at most 15% of the tidying commits and 20% of the ordinary ones. */
function operatingPoint(design: string): { floor: string; found: string } {
  const top = (suite: string, share: number): number => {
    const scores = of(suite).map((row) => row.scores[design] ?? 0);
    return scores.sort((a, b) => b - a)[Math.floor(share * scores.length)] ?? Infinity;
  };
  const floor = Math.max(top('tidying', 0.15), top('ordinary', 0.2));
  const above = of('regression').filter((row) => (row.scores[design] ?? 0) > floor);
  return { floor: (1 / (1 + Math.exp(-floor))).toFixed(3), found: `${above.length} of ${of('regression').length}` };
}

console.log(...HARMLESS.map((suite) => `${suite}: ${of(suite).length}`));
const table = Object.keys(rows[0]?.scores ?? {}).map((design) => ({
  design,
  ...Object.fromEntries(HARMLESS.map((suite) => [`AUC ${suite}`, against(design, of(suite))])),
  'AUC, same question': against(design, of(...HARMLESS), true),
  ...operatingPoint(design),
}));
console.table(table);
