import * as v from 'valibot';
import { fileFromTexts } from '../../src/change/hunks.ts';
import { runRules } from '../../src/engine/run.ts';
import { loadPolicy } from '../../src/policy/load.ts';
import { flow } from '../../src/checks/security/flow.ts';
import { loadParser } from '../../src/syntax/parse.ts';
import { sourceOf } from '../../src/syntax/source.ts';

/** What the flow tool finds in one file. */
export async function matches(
  path: string,
  code: string,
  args: object = { sinks: ['shell', 'program', 'sql', 'code', 'path', 'html', 'url', 'redirect'] },
) {
  await loadParser(path, code);
  return flow.find(sourceOf(path, code), v.parse(flow.args, args));
}

const policy = loadPolicy(null).then((all) => ({
  ...all,
  rules: all.rules.filter(({ id }) =>
    /^security\/(.*injection|xss|path-traversal|open-redirect|unrestricted-upload|partial-scheme-check)$/.test(id),
  ),
}));

/** What the injection rules find when these files are written over a repository. */
export async function review(repository: Record<string, string>, written: Record<string, string>) {
  const files = Object.entries(written).map(([path, text]) => fileFromTexts(path, repository[path] ?? null, text));
  const tree = { kind: 'texts' as const, texts: { ...repository, ...written } };
  const { findings, skipped } = await runRules({ files, tree }, await policy, { trustAddedSuppressions: true });
  if (skipped.some(({ blocking }) => blocking)) throw new Error(JSON.stringify(skipped));
  return { findings, skipped, places: findings.map(({ file, line, severity }) => `${file}:${line} ${severity}`) };
}
