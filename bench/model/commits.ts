// Reviews real commits with the bundle, and prints what the model said of each, its tokens and its time.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { assetPath } from '../../src/assets.ts';
import type { Report } from '../../src/core/report.ts';
import { STORE_FOLDERS, storePath } from '../../src/llm/store.ts';
import { type Case, isAtLabel, median, sampleOf, withChange } from './cases.ts';
import { measure, run } from './measure.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: {
    model: text,
    endpoint: text,
    cases: text,
    repos: text,
    suite: text,
    sample: text,
    ids: text,
    out: text,
    'find-faults': text,
  },
});
const { model, endpoint, cases, repos, suite = 'ordinary', sample = '30', ids, out } = values;
if (!(model ?? endpoint) || !cases || !repos) {
  console.error(
    'Usage: --model NAME [--endpoint URL] --cases FOLDER --repos CLONES [--suite ordinary|introduced]\n' +
      '  [--sample N | --ids A,B] [--find-faults false|true|auto] [--out REPORTS.jsonl]',
  );
  process.exit(2);
}

// The weights and the engine come from the usual store, and no answer does.
const store = mkdtempSync(join(tmpdir(), 'ocr-bench-'));
for (const name of STORE_FOLDERS.filter((each) => each !== 'answers')) {
  mkdirSync(storePath(name), { recursive: true });
  symlinkSync(storePath(name), join(store, name), 'junction');
}
const findFaults = values['find-faults'] ?? 'false';
const policy = join(store, 'policy.yaml');
writeFileSync(policy, `version: 1\nmodel: { find_faults: ${findFaults}, summary: ${findFaults !== 'true'} }\n`);

async function review(folder: string): Promise<{ report: Report; seconds: number }> {
  const named = [...(model ? ['--model', model] : []), ...(endpoint ? ['--endpoint', endpoint] : [])];
  const args = [assetPath('cli.js'), 'review', '--commit', 'HEAD', '--format', 'json', '--policy', policy, ...named];
  const { result, seconds } = await measure(() => run(process.execPath, args, folder, { OCR_MODEL_PATH: store }));
  return { report: JSON.parse(result), seconds };
}

const tokensOf = ({ usage }: Report): number => usage.prompt_tokens + usage.output_tokens;

function show(it: Case, { walkthrough, findings, problems, usage }: Report, seconds: number): void {
  console.log(`${it.id}: ${seconds.toFixed(1)} s, ${usage.prompt_tokens}+${usage.output_tokens} tokens`);
  if (it.fault) console.log(`  label:   ${it.fault}`);
  if (walkthrough?.summary) console.log(`  summary: ${walkthrough.summary}`);
  for (const finding of findings.filter(({ source }) => source === 'model')) {
    const where = isAtLabel(it, finding) ? 'at the label' : 'elsewhere';
    console.log(`  finding: ${finding.file}:${finding.line}, ${where}, ${finding.confidence}: ${finding.message}`);
  }
  for (const { message } of problems) console.log(`  problem: ${message}`);
}

const chosen = sampleOf(cases, suite, ids ? Infinity : Number(sample)).filter(
  ({ id }) => ids?.split(',').includes(id) ?? true,
);
const rows: { it: Case; report: Report; seconds: number; again: number }[] = [];
for (const it of chosen) {
  await withChange(repos, it, async (folder) => {
    const { report, seconds } = await review(folder);
    show(it, report, seconds);
    const again = report.model.state === 'complete' ? tokensOf((await review(folder)).report) : 0;
    rows.push({ it, report, seconds, again });
    if (out) appendFileSync(out, `${JSON.stringify({ id: it.id, seconds, report })}\n`);
  });
}
rmSync(store, { recursive: true, force: true });

const found = ({ report }: (typeof rows)[number]): Report['findings'] =>
  report.findings.filter(({ source }) => source === 'model');
console.table([
  {
    commits: rows.length,
    'median s': Number(median(rows.map(({ seconds }) => seconds)).toFixed(1)),
    'median prompt tokens': median(rows.map(({ report }) => report.usage.prompt_tokens)),
    summaries: rows.filter(({ report }) => report.walkthrough?.summary).length,
    'with findings': rows.filter((row) => found(row).length > 0).length,
    'at the label': rows.filter((row) => found(row).some((finding) => isAtLabel(row.it, finding))).length,
    'tokens when run again': rows.reduce((sum, { again }) => sum + again, 0),
  },
]);
