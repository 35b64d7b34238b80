// Whether the model tells a rule's suspicion at a known vulnerability from one elsewhere in the same files.
import { parseArgs } from 'node:util';
import { fileFromTexts } from '../../src/change/hunks.ts';
import type { Question } from '../../src/llm/answers.ts';
import { deskOf } from '../../src/reading/jobs.ts';
import { suspicionJob } from '../../src/reading/suspicions.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { runRules } from '../../src/engine/run.ts';
import { sampleOf, withChange } from './cases.ts';
import { auc, logOdds } from './scoring.ts';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { model: text, endpoint: text, cases: text, repos: text, sample: text } });
const { model: name, endpoint, cases, repos, sample = '20' } = values;
if (!cases || !repos) {
  console.error('Usage: --model M --cases FOLDER --repos CLONES [--sample N]');
  process.exit(2);
}

const policy = await loadPolicy(null, '');
const snapshot = { read: async () => null, search: async () => [] };
const groups = { labelled: [] as Question[], elsewhere: [] as Question[] };

for (const { repo, faulty, locations = [] } of sampleOf(cases, 'vulnerabilities', Infinity)) {
  const paths = [...new Set(locations.map(({ file }) => file))];
  const files = await withChange(repos, { repo, base: faulty, head: faulty }, async (_, git) =>
    paths.map((path) => fileFromTexts(path, null, git('show', `HEAD:${path}`))),
  );
  const change = { base: null, head: null, files, snapshot };
  const { suspicions } = await runRules(change, policy, { trustAddedSuppressions: true });
  for (const [group, questions] of Object.entries(groups)) {
    const suspicion = suspicions.find(({ finding }) => {
      const near = locations.some(
        ({ file, start, end }) => file === finding.file && finding.line >= start - 3 && finding.line <= end + 3,
      );
      return near === (group === 'labelled');
    });
    const file = files.find(({ path }) => path === suspicion?.finding.file);
    if (!suspicion || !file || questions.length >= Number(sample)) continue;
    const job = suspicionJob(deskOf(change, policy), suspicion, file, 'critical');
    await job.run((question) => Promise.reject(questions.push(question))).catch(() => {});
  }
}

const scores = await logOdds({ name, endpoint }, [...groups.labelled, ...groups.elsewhere]);
const labelled = scores.splice(0, groups.labelled.length);
const pairs = labelled.flatMap((bad) => scores.map((good): [number, number] => [bad, good]));
console.log(`AUC ${auc(pairs)}, from ${labelled.length} suspicions at a label and ${scores.length} elsewhere`);
