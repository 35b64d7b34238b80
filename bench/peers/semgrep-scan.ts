// Runs Semgrep offline.
// SEMGREP_RULES_DIR is a checkout of semgrep/semgrep-rules; SEMGREP_BIN is the program, if it is not on the PATH.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { extensionOf, NO_RUNS, type Sarif, setting } from './change.ts';

// Rule folders, and the files that they are for. Some folders hold rules for a neighbouring language.
const SCRIPTS = '.js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .ejs .pug .mustache .hbs';
const FOLDERS: Record<string, string> = {
  bash: '.sh .bash',
  c: '.c .h .cc .cpp .cxx .hh .hpp',
  csharp: '.cs',
  go: '.go',
  html: '.html .htm',
  java: '.java .jsp .kt',
  javascript: SCRIPTS,
  kotlin: '.kt .kts',
  php: '.php',
  python: '.py',
  ruby: '.rb .erb',
  rust: '.rs',
  scala: '.scala',
  swift: '.swift',
  typescript: SCRIPTS,
};
const WANTED_CATEGORY = /^\s*category:\s*["']?(security|correctness)\b/m;

// Files named on the command line are exempt from Semgrep's ignore list. The limits on size and time are relaxed so
// that neither a large file nor a busy machine costs it a finding.
const OPTIONS = [
  ...['scan', '--sarif', '--quiet', '--metrics', 'off', '--disable-version-check', '--oss-only'],
  ...['--no-git-ignore', '--max-target-bytes', '0', '--timeout', '120', '--timeout-threshold', '0'],
];

const foldersFor = (extension: string): string[] =>
  Object.keys(FOLDERS).filter((name) => FOLDERS[name]?.split(' ').includes(extension));

function copyRules(from: string, to: string): void {
  for (const name of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    if (/(?<!\.test)\.ya?ml$/.test(name) && WANTED_CATEGORY.test(readFileSync(join(from, name), 'utf8'))) {
      cpSync(join(from, name), join(to, name));
    }
  }
}

export function scanWithSemgrep(changed: string[], jobs: number): Sarif {
  const checkout = setting('SEMGREP_RULES_DIR');
  const files = changed.filter((file) => foldersFor(extensionOf(file)).length > 0);
  if (files.length === 0) return NO_RUNS;

  const scratch = mkdtempSync(join(tmpdir(), 'semgrep-'));
  try {
    const rules = join(scratch, 'chosen-rules');
    for (const folder of new Set(files.map(extensionOf).flatMap(foldersFor))) {
      copyRules(join(checkout, folder), join(rules, folder));
    }
    const args = [...OPTIONS, '--jobs', String(jobs), '--config', rules, '--', ...files];
    const done = spawnSync(process.env.SEMGREP_BIN ?? 'semgrep', args, {
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    if (done.status !== 0) throw done.error ?? new Error(`Semgrep exited ${done.status}: ${done.stderr}`);

    // Semgrep starts each rule's id with its path. The scorer compares ids between runs, so drop the temporary part.
    return JSON.parse(done.stdout, (key, value) =>
      key === 'id' || key === 'ruleId' ? value.replace(/^.*chosen-rules\./, '') : value,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
