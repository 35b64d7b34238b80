import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { context } from '@actions/github';
import type { Place } from '../change/git.ts';

export function workspaceFolder(): string {
  return process.env.GITHUB_WORKSPACE || process.cwd();
}

/** Where the job's checkout is, and what git needs to read it and to fetch into it. */
export function workspace(token: string): Place {
  const root = workspaceFolder();
  return { root, env: { ...namedRepository(root), ...credentials(token) } };
}

/**
 * In a `container:` job another user owns the checkout, and git refuses such a repository unless it is named outright.
 * `safe.directory` would not do: before 2.38, git reads that only from the user's own files.
 */
function namedRepository(root: string): Record<string, string> {
  const gitDir = join(root, '.git');
  return existsSync(gitDir) ? { GIT_DIR: gitDir, GIT_WORK_TREE: root } : {};
}

/** Git asks a helper only after a refusal, so this serves `persist-credentials: false` and is otherwise unused. */
function credentials(token: string): Record<string, string> {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const key = `credential.${context.serverUrl}.helper`;
  return {
    OCR_GIT_TOKEN: token,
    GIT_CONFIG_COUNT: String(first + 2),
    // An empty helper drops the runner's own, which might store the token.
    [`GIT_CONFIG_KEY_${first}`]: key,
    [`GIT_CONFIG_VALUE_${first}`]: '',
    [`GIT_CONFIG_KEY_${first + 1}`]: key,
    [`GIT_CONFIG_VALUE_${first + 1}`]: '!f() { echo username=x-access-token; echo "password=$OCR_GIT_TOKEN"; }; f',
  };
}
