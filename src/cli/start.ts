#!/usr/bin/env node
// Node's own modules come compiled, but only until a V8 flag is set, so those that every run needs are loaded first.
import 'node:child_process';
import 'node:fs/promises';
import 'node:timers/promises';
import 'node:worker_threads';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { cachedDataVersionTag } from 'node:v8';
import { Script } from 'node:vm';
import { assetPath } from '../assets.ts';
import { tuneForLongRun, tuneForShortRun } from '../syntax/v8.ts';

// Runs the bundled command with the bytecode that an earlier review kept, which saves a fifth of a small review.

const DIGEST_BYTES = 32;
/** A run this long has compiled more of the code, and does not notice the time that it takes to keep it. */
const LONG_RUN_MS = 2000;

const command = process.argv[2] ?? '';
const bundle = assetPath('command.cjs');

function cachePath(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'open-code-review', 'bytecode');
}

/** Ties the bytecode to this copy of the bundle, by what the author of a file in a reviewed tree cannot know. */
function digestOf(bytecode: Buffer): Buffer {
  const { ino, size, ctimeNs } = statSync(bundle, { bigint: true });
  return createHash('sha256').update(`${ino} ${size} ${ctimeNs}`).update(bytecode).digest();
}

function readBytecode(): Buffer | undefined {
  try {
    const stored = readFileSync(cachePath());
    const bytecode = stored.subarray(DIGEST_BYTES);
    return digestOf(bytecode).equals(stored.subarray(0, DIGEST_BYTES)) ? bytecode : undefined;
  } catch {
    return undefined;
  }
}

function keepBytecode(script: Script): void {
  try {
    const path = cachePath();
    mkdirSync(dirname(path), { recursive: true });
    const bytecode = script.createCachedData();
    writeFileSync(`${path}.${process.pid}`, Buffer.concat([digestOf(bytecode), bytecode]));
    renameSync(`${path}.${process.pid}`, path);
  } catch {
    // The next run compiles the bundle again.
  }
}

// Reading these loads the modules behind them.
void [process.stdout, process.stderr];
tuneForShortRun();
const flags = cachedDataVersionTag();
const cachedData = readBytecode();
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
process.on('exit', () => {
  const isStale = !cachedData || script.cachedDataRejected || performance.now() > LONG_RUN_MS;
  // A CI job's machine is thrown away.
  const isWorthKeeping = ['review', 'hook'].includes(command) && !process.env.CI;
  // V8 takes bytecode only under the flags that it was kept with.
  if (isStale && isWorthKeeping && flags === cachedDataVersionTag()) keepBytecode(script);
});
if (['lsp', 'serve'].includes(command)) tuneForLongRun();
script.runInThisContext()(createRequire(bundle), bundle, dirname(bundle), import.meta.url);
