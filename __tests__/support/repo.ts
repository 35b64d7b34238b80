import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 })));

/** By its real path, as git gives it: macOS links /var elsewhere, and Windows shortens long names. */
export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'ocr-test-')));
  folders.push(folder);
  return folder;
}

export const GIT_ENV = {
  // A file that does not exist. Git for Windows refuses `os.devNull`.
  GIT_CONFIG_GLOBAL: join(scratchFolder(), 'gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

/** Saves a process after each commit and fetch. */
const NO_MAINTENANCE = ['-c', 'maintenance.auto=false'];

/** A real git repository in a scratch folder. */
export class Repo {
  dir = scratchFolder();

  constructor() {
    this.git('init', '-q', '-b', 'main');
  }

  git(...args: string[]) {
    const env = { ...process.env, ...GIT_ENV };
    return execFileSync('git', [...NO_MAINTENANCE, ...args], {
      cwd: this.dir,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trimEnd();
  }

  /** Null deletes a file. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [path, content] of Object.entries(files)) {
      const target = join(this.dir, path);
      mkdirSync(dirname(target), { recursive: true });
      if (content === null) rmSync(target);
      else writeFileSync(target, content);
    }
  }

  commit(files: Record<string, string | Buffer | null> = {}, message = 'Change') {
    this.write(files);
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this.git('rev-parse', 'HEAD');
  }
}
