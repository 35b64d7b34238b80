import { type SpawnOptionsWithoutStdio, spawn, spawnSync } from 'node:child_process';
import { parse, resolve } from 'node:path';
import { ReviewError } from '../core/errors.ts';

/** Where and how git runs. */
export interface Place {
  root: string;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** The git folder that all work trees share, once it is known. */
  commonDir?: string;
}

export interface Repository extends Place {
  /** This work tree's own git folder. */
  gitDir: string;
  commonDir: string;
}

export class GitError extends ReviewError {
  constructor(
    command: string,
    readonly status: number | null,
    readonly stderr: string,
  ) {
    super(
      `git ${command} failed: ${stderr.trim() || `status ${status}`}`,
      'Fix what git reports, and run the review again.',
    );
  }
}

/** A whole SHA-1 or SHA-256 name. */
export const OBJECT_ID = /^([0-9a-f]{40}|[0-9a-f]{64})$/i;

const SETTINGS = ['core.fsmonitor=false', 'diff.suppressBlankEmpty=false', 'gc.auto=0', 'maintenance.auto=false'];

const ENVIRONMENT = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_DIFF_OPTS: undefined,
  GIT_EXTERNAL_DIFF: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
  GIT_ICASE_PATHSPECS: undefined,
};

/**
 * Git starts outside the repository and moves there itself. Windows looks for a program in the folder where it starts,
 * and so does a relative entry in PATH, so either could run a `git` that the change brings.
 */
function invocation(place: Place, args: string[]): [string, string[], SpawnOptionsWithoutStdio] {
  const settings = SETTINGS.flatMap((setting) => ['-c', setting]);
  const env = { ...process.env, ...ENVIRONMENT, ...place.env };
  const options = { cwd: parse(process.execPath).root, env, signal: place.signal, windowsHide: true };
  return ['git', ['-C', resolve(place.root), ...settings, ...args], options];
}

/** For synchronous callers: git's output, or its start once there are more than `limit` bytes. Undefined if git fails. */
export function gitSync(place: Place, args: string[], input: string, limit: number): Buffer | undefined {
  const [program, allArgs, options] = invocation(place, args);
  const { status, stdout, error } = spawnSync(program, allArgs, { ...options, input, maxBuffer: limit });
  return status === 0 || (error as NodeJS.ErrnoException | undefined)?.code === 'ENOBUFS' ? stdout : undefined;
}

/** Git's output as it comes. Leaving the loop early ends the process. */
export async function* gitStream(place: Place, args: string[], input = ''): AsyncGenerator<Buffer> {
  const child = spawn(...invocation(place, args));
  const ended = new Promise<Error | number | null>((done) => child.on('error', done).on('close', done));
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-2000)));
  // Git may end before it has read its input; its status then says why.
  child.stdin.on('error', () => {}).end(input);
  try {
    yield* child.stdout;
    const end = await ended;
    place.signal?.throwIfAborted();
    if (end instanceof Error) {
      throw new ReviewError(`git could not be run: ${end.message}`, 'Install git 2.29 or later.');
    }
    if (end !== 0) throw new GitError(args[0] ?? '', end, stderr);
  } finally {
    child.kill();
  }
}

/** Git's whole output, or its start once there are more than `limit` bytes. */
export async function gitBytes(place: Place, args: string[], limit: number, input?: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of gitStream(place, args, input)) {
    chunks.push(chunk);
    if ((size += chunk.length) > limit) break;
  }
  return Buffer.concat(chunks);
}

/** Git's output, without its last line ending. */
export async function git(place: Place, args: string[], input?: string): Promise<string> {
  return (await gitBytes(place, args, Infinity, input)).toString().replace(/\n$/, '');
}

/** For the commands whose status 1 means "there is none". */
export async function gitIfAny(place: Place, args: string[]): Promise<string | undefined> {
  try {
    return await git(place, args);
  } catch (error) {
    if (error instanceof GitError && error.status === 1) return undefined;
    throw error;
  }
}

/** The repository that holds this folder, if there is one. */
export async function findRepository(place: Place): Promise<Repository | undefined> {
  try {
    const answer = await git(place, ['rev-parse', '--git-dir', '--git-common-dir', '--show-cdup']);
    const [gitDir = '', commonDir = '', root = ''] = answer.split('\n');
    const absolute = (path: string): string => resolve(place.root, path);
    return { ...place, root: absolute(root), gitDir: absolute(gitDir), commonDir: absolute(commonDir) };
  } catch (error) {
    if (error instanceof GitError && error.stderr.includes('not a git repository')) return undefined;
    throw error;
  }
}

export function notARepository(folder: string): ReviewError {
  return new ReviewError(
    `${folder} is not in a git repository.`,
    'Run it in a clone (in a workflow, after actions/checkout), or review a patch with --diff.',
  );
}

export async function openRepository(place: Place): Promise<Repository> {
  const repository = await findRepository(place);
  if (!repository) throw notARepository(place.root);
  return repository;
}
