import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readFile, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assetPath } from '../../assets.ts';
import { ReviewError, messageOf } from '../../core/errors.ts';
import { shortHash } from '../../core/hash.ts';
import { digestOf } from '../download.ts';
import type { Watcher } from '../watcher.ts';
import { anySignal } from '../http.ts';
import type { ModelOptions, RunCommand } from '../options.ts';
import { type CacheEntry, type CacheHooks, cacheEntry } from '../store.ts';
import type { EnginePackage } from './builds.ts';

/** A package as npm installed it, or its checked tarball. Each engine process unpacks the tarball afresh. */
export type Binaries = { folder: string } | { tarball: string };

const FETCH_MS = 10 * 60_000;

export function tarballOf(pkg: EnginePackage): string {
  return join(entryOf(pkg).folder, 'package.tgz');
}

/** What is to be had without a download. */
export async function findBinaries(pkg: EnginePackage, cache?: CacheHooks): Promise<Binaries | undefined> {
  // Only this package's own node_modules: a search upwards could end in the repository under review.
  const folder = assetPath(`../node_modules/${pkg.name}`);
  const manifest = await readFile(join(folder, 'package.json'), 'utf8').catch(() => '{}');
  if (JSON.parse(manifest).version === pkg.version) return { folder };

  const tarball = tarballOf(pkg);
  if (!existsSync(tarball)) await cache?.restore(entryOf(pkg));
  return existsSync(tarball) && (await isIntact(tarball, pkg)) ? { tarball } : undefined;
}

/** Through the user's own npm, so that their mirror and proxy apply, and in an empty folder, so that no project's do. */
export async function fetchBinaries(
  pkg: EnginePackage,
  { cache, runCommand = runChild }: ModelOptions,
  watcher: Watcher,
): Promise<Binaries> {
  const spec = `${pkg.name}@${pkg.version}`;
  const tarball = tarballOf(pkg);
  const draft = `${tarball}.${randomUUID()}`;
  const scratch = await mkdtemp(join(tmpdir(), 'ocr-npm-'));
  watcher.progress?.(`Fetching the engine, ${spec}`);
  try {
    // It stops npm's search for a project, and for that project's settings.
    await writeFile(join(scratch, 'package.json'), '{}');
    await npmPack(runCommand, spec, scratch, watcher.signal);
    const [packed = ''] = (await readdir(scratch)).filter((name) => name.endsWith('.tgz'));
    await mkdir(entryOf(pkg).folder, { recursive: true });
    await copyFile(join(scratch, packed), draft);
    if (!(await isIntact(draft, pkg))) {
      throw new ReviewError(
        `The engine ${spec} that npm fetched does not match its pinned hash, so it was not used.`,
        'Check the registry that `npm config get registry` names.',
      );
    }
    await rename(draft, tarball);
  } finally {
    await Promise.all([scratch, draft].map((path) => rm(path, { recursive: true, force: true })));
  }
  await cache?.save(entryOf(pkg));
  return { tarball };
}

export async function warmBinaries(pkg: EnginePackage, options: ModelOptions, watcher: Watcher): Promise<void> {
  const { cache } = options;
  if (await cache?.has?.(entryOf(pkg))) return;
  const found = await findBinaries(pkg, cache);
  if (!found) await fetchBinaries(pkg, options, watcher);
  else if ('tarball' in found) await cache?.save(entryOf(pkg));
}

async function npmPack(run: RunCommand, spec: string, cwd: string, signal?: AbortSignal): Promise<void> {
  const args = ['pack', spec, '--ignore-scripts', '--loglevel=error', '--no-update-notifier'];
  const { exitCode, stderr } = await run('npm', args, {
    cwd,
    signal: anySignal(AbortSignal.timeout(FETCH_MS), signal),
  }).catch((error) => ({
    exitCode: 1,
    stderr: error?.code === 'ENOENT' ? 'npm is not on the PATH' : messageOf(error),
  }));
  signal?.throwIfAborted();
  if (exitCode === 0) return;
  const reason = stderr.trim().split('\n').slice(0, 2).join(' ') || `npm ended with exit code ${exitCode}`;
  throw new ReviewError(
    `The engine ${spec} could not be fetched: ${reason}.`,
    `Make \`npm pack ${spec}\` work here, or use an endpoint.`,
  );
}

const runChild: RunCommand = (program, args, options) => {
  // On Windows npm is a batch file, which only the command interpreter can start.
  const [file, ...first] = process.platform === 'win32' ? ['cmd.exe', '/d', '/c', program] : [program];
  return new Promise((resolve, reject) => {
    execFile(file, [...first, ...args], { ...options, env: process.env }, (error, _stdout, stderr) => {
      if (error && typeof error.code !== 'number') reject(error);
      else resolve({ exitCode: Number(error?.code ?? 0), stderr });
    });
  });
};

function entryOf(pkg: EnginePackage): CacheEntry {
  return cacheEntry('engine', `${pkg.name.split('/').at(-1)}-${shortHash(pkg.integrity)}`);
}

async function isIntact(tarball: string, pkg: EnginePackage): Promise<boolean> {
  return `sha512-${(await digestOf(tarball, 'sha512')).toString('base64')}` === pkg.integrity;
}
