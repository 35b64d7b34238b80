// The prompt tokens of a review beside those of PR-Agent's `review` and `improve`, on the same commits and endpoint.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { assetPath } from '../../src/assets.ts';
import { estimateTokens } from '../../src/llm/estimate.ts';
import { runPrAgent } from '../peers/pr-agent.ts';
import { median, sampleOf, withChange } from './cases.ts';
import { run } from './measure.ts';
import { startStandIn } from './stand-in.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { cases: text, repos: text, sample: text, 'pr-agent': text } });
const { cases, repos, sample = '20', 'pr-agent': home } = values;
if (!cases || !repos || !home) {
  console.error('Usage: --cases FOLDER --repos CLONES --pr-agent VIRTUALENV [--sample N]');
  process.exit(2);
}
/** What we assume of an endpoint that does not say. */
const CONTEXT_TOKENS = 32_768;

const store = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
const policy = join(store, 'policy.yaml');
writeFileSync(policy, 'version: 1\nmodel: { find_faults: true }\n');
const standIn = await startStandIn();
const tokens = { ocr: [] as number[], review: [] as number[], improve: [] as number[] };
const count = (name: keyof typeof tokens): number => tokens[name].push(estimateTokens(standIn.takePrompts().join('')));

for (const it of sampleOf(cases, 'ordinary', Number(sample))) {
  await withChange(repos, it, async (folder, git) => {
    const args = ['review', '--commit', 'HEAD', '--endpoint', standIn.url, '--policy', policy];
    await run(process.execPath, [assetPath('cli.js'), ...args], folder, { OCR_MODEL_PATH: store });
    count('ocr');
    for (const command of ['review', 'improve'] as const) {
      await runPrAgent(
        { home, endpoint: standIn.url, contextTokens: CONTEXT_TOKENS },
        command,
        git('diff', 'HEAD^', 'HEAD'),
      );
      count(command);
    }
    console.error(it.id, ...Object.values(tokens).map((list) => list.at(-1)));
  });
}
standIn.close();
rmSync(store, { recursive: true, force: true });

console.table(
  Object.entries(tokens).map(([reviewer, list]) => ({
    reviewer,
    'prompt tokens': list.reduce((sum, each) => sum + each, 0),
    median: median(list),
  })),
);
