import { cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@jest/globals';
import { INJECTION } from '../support/change.ts';
import { run } from '../support/cli.ts';
import { Repo, scratchFolder } from '../support/repo.ts';

// On Windows npm and the installed commands are batch files, which only a shell starts.
const onPosix = process.platform === 'win32' ? test.skip : test;

async function npm(...args: string[]) {
  const result = await run('.', ['npm', ...args, '--offline', '--no-audit', '--cache', scratchFolder()]);
  expect(result.status === 0 || result.stderr).toBe(true);
  return result;
}

/** Installs the package away from this checkout, and gives a way to run commands with it on the PATH. */
async function installed(source: string) {
  const prefix = scratchFolder();
  await npm('install', '--global', '--prefix', prefix, source);
  const env = { PATH: join(prefix, 'bin') + delimiter + process.env.PATH, XDG_CACHE_HOME: prefix };
  return (repo: Repo, command: string) => run(repo.dir, command.split(' '), { env });
}

onPosix('installed from a git URL, both commands review', async () => {
  const source = new Repo();
  for (const path of ['package.json', 'package-lock.json', '.npmrc', '.gitattributes', 'dist', 'schemas']) {
    cpSync(path, join(source.dir, path), { recursive: true });
  }
  source.git('config', 'core.compression', '0');
  source.commit();
  const user = await installed(`git+${pathToFileURL(source.dir)}`);
  const repo = new Repo();
  repo.commit({ 'a.js': INJECTION });
  for (const name of ['ocr', 'open-code-review']) {
    expect(await user(repo, `${name} review --all`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('a.js:3'),
    });
  }
});

onPosix('a new user, with the packed package, writes a rule, is stopped by it, fixes the code and pushes', async () => {
  const folder = scratchFolder();
  const [{ filename }] = (await npm('pack', '--json', '--pack-destination', folder)).json();
  const user = await installed(join(folder, filename));
  const succeeds = async (command: string) => {
    const { status, output } = await user(repo, command);
    expect(status === 0 || `${command}: ${output}`).toBe(true);
    return output;
  };
  const repo = new Repo();
  const remote = scratchFolder();
  repo.git('init', '-q', '--bare', remote);
  repo.git('remote', 'add', 'origin', remote);
  repo.commit({ 'README.md': 'A shop.\n' });

  await succeeds('ocr rules init');
  const rule = `rules:
  - id: shop/money-double
    description: Money is a BigDecimal, never a double
    languages: [java]
    severity: critical
    triggers:
      - pattern: '\\b[dD]ouble\\s+(amount\\w*)'
    suggestion: Declare $1 as BigDecimal.
    examples:
      bad: ['double amount = 1.5;']
      good: ['BigDecimal amount = BigDecimal.ONE;']`;
  const starter = readFileSync(join(repo.dir, '.review-rules.yaml'), 'utf8');
  repo.write({ '.review-rules.yaml': starter.replace(/^rules:.*/m, () => rule) });
  expect(await succeeds('ocr rules test')).toMatch(/ok +shop\/money-double \(2 examples/);
  await succeeds('ocr hook install pre-commit');
  await succeeds('ocr hook install pre-push');

  const invoice = (type: string) => ({ 'src/Invoice.java': `class Invoice {\n  ${type} amountDue;\n}\n` });
  repo.write(invoice('double'));
  await succeeds('git add -A');
  const stopped = await user(repo, 'git commit -m Invoice');
  expect([stopped.status, stopped.output]).toEqual([
    1,
    expect.stringContaining('src/Invoice.java:2 shop/money-double'),
  ]);
  const explanation = await succeeds(/ocr explain \w+/.exec(stopped.output)![0]);
  expect(explanation).toMatch(/Money is a BigDecimal[^]*class Invoice[^]*Declare amountDue as BigDecimal/);

  repo.write(invoice('BigDecimal'));
  await succeeds('git commit -am Invoice');
  expect(await succeeds('git push origin main')).toContain('Passed');
  expect(repo.git('ls-remote', 'origin', 'main')).toContain(repo.git('rev-parse', 'HEAD'));
});
