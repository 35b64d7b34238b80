// What the peer wrappers share: reading the change, and reporting only on the lines that it added.
import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';

interface Result {
  ruleId: string;
  properties?: { tags: string[] };
  suppressions?: unknown[];
  locations: [
    { physicalLocation: { artifactLocation: { uri: string }; region: { startLine: number; endLine?: number } } },
  ];
}

export interface Sarif {
  version: string;
  runs: { results: Result[] }[];
}

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}.`);
  return value;
}

/** The [first, last] line ranges that `file` has gained since `base`. */
function addedRanges(base: string, file: string): [number, number][] {
  const options = ['--unified=0', '--inter-hunk-context=0', '--no-color', '--no-ext-diff', '--text'];
  const diff = execFileSync('git', ['--literal-pathspecs', 'diff', ...options, base, '--', file], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return [...diff.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)]
    .map(([, start, count = 1]): [number, number] => [Number(start), Number(start) + Number(count) - 1])
    .filter(([first, last]) => first <= last);
}

/**
 * Calls `scan(files)` for SARIF with relative paths, and prints it without the results that touch no added line.
 * Exits 1 if a result remains, 0 if none does, and 2 if the scan failed.
 */
export async function review(scan: (files: string[]) => Sarif | Promise<Sarif>): Promise<void> {
  try {
    const [base, ...files] = process.argv.slice(2);
    if (!base) throw new Error('Arguments: BASE [FILE...]');
    const added = new Map(files.map((file) => [file, addedRanges(base, file)]));
    const sarif = await scan(files.filter((file) => added.get(file)?.length && lstatSync(file).isFile()));
    for (const run of sarif.runs) {
      run.results = run.results.filter((result) => {
        if (result.suppressions?.length) return false;
        const { artifactLocation, region } = result.locations[0].physicalLocation;
        const { startLine, endLine = startLine } = region;
        const ranges = added.get(artifactLocation.uri) ?? added.get(decodeURIComponent(artifactLocation.uri));
        if (!ranges) throw new Error(`A result names an unknown file: ${artifactLocation.uri}`);
        return ranges.some(([first, last]) => startLine <= last && endLine >= first);
      });
    }
    console.log(JSON.stringify(sarif));
    process.exitCode = sarif.runs.some((run) => run.results.length > 0) ? 1 : 0;
  } catch (error) {
    console.error(String(error));
    process.exitCode = 2;
  }
}

export const NO_RUNS: Sarif = { version: '2.1.0', runs: [] };

const INTERPRETERS: Record<string, string> = {
  node: '.js',
  python: '.py',
  ruby: '.rb',
  php: '.php',
  bash: '.sh',
  sh: '.sh',
};

/** A file's extension or, for a script without one, the extension that its `#!` line implies. */
export function extensionOf(file: string): string {
  if (extname(file)) return extname(file).toLowerCase();
  return INTERPRETERS[/^#!.*\b(node|python|ruby|php|bash|sh)/.exec(readFileSync(file, 'utf8'))?.[1] ?? ''] ?? '';
}
