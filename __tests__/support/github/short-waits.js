import { appendFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import process from 'node:process';
import timers from 'node:timers/promises';

const { setTimeout: sleep } = timers;

/** The Action's pauses take a twentieth of the time, and are listed in a file. Returns a function that undoes this. */
export function shortenWaits() {
  const use = (replacement) => {
    timers.setTimeout = replacement;
    syncBuiltinESMExports();
  };
  use((ms, ...rest) => {
    appendFileSync(join(process.env.RUNNER_TEMP, 'waits'), `${ms}\n`);
    return sleep(ms / 20, ...rest);
  });
  return () => use(sleep);
}
