import { availableParallelism, totalmem } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { ChangedFile } from '../change/types.ts';
import { hasProgramModel, languageOf } from '../languages/names.ts';
import { roleOf } from '../change/role.ts';
import type { Projects } from '../project/index.ts';
import { startParsing } from '../syntax/parse.ts';
import { tuneForLongRun } from '../syntax/v8.ts';
import { FileReview, type FileResult } from './file.ts';
import type { Settings } from './file-policy.ts';

export interface Schedule {
  parallel?: number;
  signal?: AbortSignal;
  onProgress?: (filesDone: number, files: number) => void;
}

/** A thread has to load and warm up its own parsers, which less code than this does not repay. */
const CHARACTERS_PER_THREAD = 1_000_000;
const MEMORY_PER_THREAD = 2 ** 30;

function threadsFor(files: ChangedFile[], isAudit: boolean, parallel: number | undefined): number {
  const parsed = files.filter(({ path }) => hasProgramModel(languageOf(path)) && roleOf(path) === 'source');
  const size = parsed.reduce((sum, { after }) => sum + (after?.length ?? 0), 0);
  if (size < 2 * CHARACTERS_PER_THREAD) return 1;
  // Each thread reads the files around an edit for itself, which two cores do not repay.
  const cores = isAudit ? availableParallelism() : availableParallelism() - 1;
  const allowed = parallel ?? Math.min(cores, totalmem() / MEMORY_PER_THREAD, 8);
  return Math.floor(Math.min(allowed, parsed.length, size / CHARACTERS_PER_THREAD));
}

/** Gives each file's result, in the files' order. */
export async function reviewFiles(
  files: ChangedFile[],
  projects: Projects,
  settings: Settings,
  { parallel, signal, onProgress }: Schedule,
): Promise<FileResult[]> {
  const results: FileResult[] = [];
  const taken = new Set<number>();
  let done = 0;
  /** Each thread starts at a place of its own, because files that stand together use the same other files. */
  async function drain(review: (file: ChangedFile) => Promise<FileResult>, first = 0): Promise<void> {
    for (let step = 0; step < files.length; step++) {
      const index = (first + step) % files.length;
      if (taken.has(index)) continue;
      taken.add(index);
      // Lets a signal or a server's next request in.
      await setImmediate();
      signal?.throwIfAborted();
      results[index] = await review(files[index] as ChangedFile);
      onProgress?.(++done, files.length);
    }
  }

  const threads = threadsFor(files, projects.setup.allNew, parallel);
  if (files.length > 100 || threads > 1) tuneForLongRun();
  if (threads < 2) await drain((file) => new FileReview(file, projects, settings).run());
  else {
    const [{ RuleWorker }] = await Promise.all([import('./pool.ts'), startParsing()]);
    const workers = Array.from({ length: threads }, () => new RuleWorker(projects.setup, settings));
    await Promise.all(
      workers.map((worker, at) =>
        drain((file) => worker.review(file, signal), Math.floor((at * files.length) / threads)).finally(() =>
          worker.close(),
        ),
      ),
    );
  }
  return results;
}
