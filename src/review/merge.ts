import type { ModelStatus } from '../core/answer.ts';
import type { Report } from '../core/report.ts';
import { reportOf } from './report.ts';

const RUN_AGAIN = 'Run every shard again, on the same commits and with the same inputs, and collect all their reports.';

/** The one report that the shards would have given together. Any shard that is missing or foreign makes it incomplete. */
export function mergeReports(reports: Report[]): Report {
  // A shard that failed early has a problem to report, but no plan.
  const first = reports.find((report) => report.shard?.plan) ?? reports[0];
  const count = first?.shard?.count ?? 0;
  const problems = reports.flatMap((report) => report.problems);
  const addProblem = (message: string): number => problems.push({ message, remedy: RUN_AGAIN, blocking: true });
  if (!first) addProblem('There are no shard reports to merge.');

  const byIndex = new Map<number, Report>();
  for (const report of reports) {
    const { index, plan } = report.shard ?? {};
    const name = `Shard ${index}/${report.shard?.count}`;
    if (!index) addProblem('A report to merge is not that of a shard.');
    else if (!plan) addProblem(`${name} did not finish.`);
    else if (plan !== first?.shard?.plan) addProblem(`${name} had other commits, rules or settings than the rest.`);
    else if (byIndex.has(index)) addProblem(`${name} is there twice.`);
    else byIndex.set(index, report);
  }
  const indexes = Array.from({ length: Math.min(count, 1000) }, (_, at) => at + 1);
  const missing = indexes.filter((index) => !reports.some((report) => report.shard?.index === index));
  if (missing.length > 0) addProblem(`No report came from shard ${missing.map((at) => `${at}/${count}`).join(', ')}.`);

  const shards = indexes.flatMap((index) => byIndex.get(index) ?? []);
  const sum = (of: (report: Report) => number): number => shards.reduce((total, shard) => total + of(shard), 0);
  return reportOf({
    fail_on: first?.fail_on ?? 'critical',
    range: first?.range,
    policy: first?.policy,
    paths: first?.paths,
    imported_tools: first?.imported_tools?.filter((tool) =>
      shards.every((shard) => shard.imported_tools?.includes(tool)),
    ),
    baselined: first?.baselined === undefined ? undefined : sum((shard) => shard.baselined ?? 0),
    findings: shards.flatMap((shard) => shard.findings),
    suppressed: shards.flatMap((shard) => shard.suppressed),
    problems: distinct(problems, (problem) => `${problem.blocking} ${problem.message}`),
    coverage: {
      hunks: sum((shard) => shard.coverage.hunks),
      rules: sum((shard) => shard.coverage.rules),
      model: sum((shard) => shard.coverage.model),
      skipped: shards.flatMap((shard) => shard.coverage.skipped),
    },
    rules: distinct(
      shards.flatMap((shard) => shard.rules),
      (rule) => rule.id,
    ),
    placement: first?.placement && {
      ...first.placement,
      hunks: shards.flatMap((shard) => shard.placement?.hunks ?? []),
    },
    walkthrough: shards.find((shard) => shard.walkthrough)?.walkthrough,
    model: mergeModels(shards.map((shard) => shard.model)),
    usage: {
      prompt_tokens: sum((shard) => shard.usage.prompt_tokens),
      output_tokens: sum((shard) => shard.usage.output_tokens),
    },
  });
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

function mergeModels(models: ModelStatus[]): ModelStatus {
  const needed = models.filter((model) => model.state !== 'not-needed');
  const first = needed.find((model) => model.sha256) ?? needed[0] ?? models[0] ?? { state: 'unavailable' };
  const details = Object.assign({}, ...needed.toReversed(), first) as ModelStatus;
  return needed.every((model) => model.state === first.state) ? details : { ...details, state: 'partial' };
}
