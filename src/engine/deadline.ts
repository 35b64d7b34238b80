import { Script, createContext, type Context } from 'node:vm';

export const FILE_SECONDS = 30;

let runner: { script: Script; context: Context } | undefined;

/** Runs synchronous work, and throws if it takes too long. Unlike a timer, this also stops a loop or a regex. */
export function withinDeadline<T>(work: () => T, seconds = FILE_SECONDS): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: seconds * 1000 });
  } catch (error) {
    if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Error(`it took more than ${seconds} s`, { cause: error });
  } finally {
    runner.context.work = undefined;
  }
}
