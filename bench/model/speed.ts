// A review's cost beside PR-Agent's and one plain chat call a hunk, on the same weights and the same engine.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { assetPath } from '../../src/assets.ts';
import type { Hunk } from '../../src/change/types.ts';
import type { Report } from '../../src/core/report.ts';
import { readChange } from '../../src/review/open.ts';
import { runPrAgent } from '../peers/pr-agent.ts';
import { median, sampleOf, withChange } from './cases.ts';
import { measure, run } from './measure.ts';
import { type Served, engineFigures, withServer } from './served.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { model: text, cases: text, repos: text, sample: text, 'pr-agent': text, only: text },
});
const { cases, repos, sample = '10', 'pr-agent': prAgent, only = 'ocr,pr-agent,plain' } = values;
if (!values.model || !cases || !repos) {
  console.error(
    'Usage: --model GGUF --cases FOLDER --repos CLONES [--pr-agent VIRTUALENV] [--sample N] [--only ocr,plain]',
  );
  process.exit(2);
}
const weights = resolve(values.model);
const store = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
process.env.OCR_MODEL_PATH = store;
const policy = join(store, 'searching.yaml');
writeFileSync(policy, 'version: 1\nmodel: { find_faults: true }\n');

/** A small model rarely stops by itself. These limits are below what a full answer takes, which favours the peers. */
const PR_AGENT_TOKENS = 300;
const PLAIN_TOKENS = 100;

interface Work {
  folder: string;
  diff: string;
  hunks: Hunk[];
}
interface Cost {
  prompt_tokens: number;
  output_tokens: number;
  hunksRead: number;
  seconds: number;
  megabytes: number;
}

const diffOf = ({ lines }: Hunk): string =>
  lines.map(({ kind, text }) => ({ added: '+', removed: '-', context: ' ' })[kind] + text).join('\n');

/** The peers' model is loaded before their clock starts. Ours is not. */
function peer(
  maxTokens: number,
  review: (work: Work, served: Served) => Promise<unknown>,
): (work: Work) => Promise<Cost> {
  return (work) =>
    withServer(weights, maxTokens, async (served) => {
      const cost = await measure(() => review(work, served));
      const read = served.prompts.join('\n');
      const seen = ({ lines }: Hunk): boolean =>
        lines.every(({ kind, text }) => kind === 'context' || read.includes(text.trim()));
      return { ...cost, ...served.usage, hunksRead: work.hunks.filter(seen).length };
    });
}

const REVIEWERS: Record<string, (work: Work) => Promise<Cost>> = {
  async ocr({ folder }) {
    rmSync(join(store, 'answers'), { recursive: true, force: true });
    // The peers look for faults whatever the model, so ours does too.
    const args = ['review', '--commit', 'HEAD', '--model', weights, '--format', 'json', '--policy', policy];
    const { result, ...cost } = await measure(() => run(process.execPath, [assetPath('cli.js'), ...args], folder));
    const { usage, coverage, problems }: Report = JSON.parse(result);
    for (const { message } of problems) console.error(message);
    return { ...cost, ...usage, hunksRead: coverage.model };
  },

  'pr-agent': peer(PR_AGENT_TOKENS, async ({ diff }, { url, usage }) => {
    await runPrAgent({ home: prAgent ?? '', endpoint: url, contextTokens: 7000 }, 'review', diff);
    if (usage.prompt_tokens === 0) console.error('PR-Agent asked nothing that the engine could read.');
  }),

  plain: peer(PLAIN_TOKENS, async ({ hunks }, { chat }) => {
    for (const hunk of hunks) await chat('Review this code change. List any bugs.\n', diffOf(hunk)).catch(() => {});
  }),
};

/** The whole command on a one-line change, as far as its summary. */
async function firstAnswerSeconds(): Promise<number> {
  writeFileSync(join(store, 'policy.yaml'), 'version: 1\nmodel: { find_faults: false }\n');
  writeFileSync(join(store, 'one.diff'), '--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-show(at + 1);\n+show(at);\n');
  const args = ['review', '--diff', 'one.diff', '--policy', 'policy.yaml', '--model', weights];
  const { seconds } = await measure(() => run(process.execPath, [assetPath('cli.js'), ...args], store));
  return Number(seconds.toFixed(2));
}

console.table([{ ...(await engineFigures(weights)), 'first answer s': await firstAnswerSeconds() }]);
const names = only.split(',').filter((name) => name !== 'pr-agent' || prAgent);
const costs = new Map(names.map((name) => [name, [] as Cost[]]));
let allHunks = 0;
for (const it of sampleOf(cases, 'ordinary', Number(sample))) {
  await withChange(repos, it, async (folder, git) => {
    const { change } = await readChange({ folder, target: { kind: 'commit', commit: 'HEAD' } });
    const work = { folder, diff: git('diff', 'HEAD^', 'HEAD'), hunks: change.files.flatMap(({ hunks }) => hunks) };
    allHunks += work.hunks.length;
    for (const [name, list] of costs) {
      const cost = await (REVIEWERS[name] as (work: Work) => Promise<Cost>)(work);
      list.push(cost);
      const { prompt_tokens, output_tokens, seconds, hunksRead } = cost;
      console.error(
        it.id,
        name,
        `${prompt_tokens}+${output_tokens} tokens, ${seconds.toFixed(1)} s, ${hunksRead}/${work.hunks.length} hunks`,
      );
    }
  });
}
rmSync(store, { recursive: true, force: true });

const total = (list: Cost[] = [], key: keyof Cost): number => list.reduce((sum, cost) => sum + cost[key], 0);
console.table(
  [...costs].map(([reviewer, list]) => ({
    reviewer,
    'prompt tokens': total(list, 'prompt_tokens'),
    median: median(list.map((cost) => cost.prompt_tokens)),
    'output tokens': total(list, 'output_tokens'),
    seconds: Math.round(total(list, 'seconds')),
    'times ours': Number((total(list, 'seconds') / total(costs.get('ocr'), 'seconds')).toFixed(1)),
    'hunks read %': Math.round((100 * total(list, 'hunksRead')) / allHunks),
    'peak MB': Math.max(...list.map(({ megabytes }) => megabytes)),
  })),
);
