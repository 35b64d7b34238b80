import { once } from 'node:events';
import { getExecOutput } from '@actions/exec';
import type { RunCommand } from '../llm/options.ts';

/** The output is kept out of the log, where the runner would obey any workflow command in it. */
export const runCommand: RunCommand = async (program, args, { cwd, signal }) => {
  signal?.throwIfAborted();
  const ended = getExecOutput(program, args, { cwd, silent: true, ignoreReturnCode: true });
  // @actions/exec cannot stop a process. The review goes on, and npm ends by its own time-out.
  const aborted = signal && once(signal, 'abort').then(() => Promise.reject<never>(signal.reason));
  return Promise.race(aborted ? [ended, aborted] : [ended]);
};
