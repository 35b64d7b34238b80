import { parentPort, workerData } from 'node:worker_threads';
import type { ChangedFile } from '../change/types.ts';
import { FileReview } from './file.ts';
import type { Job, WorkerSetup } from './pool.ts';

const { siblings, settings } = workerData as WorkerSetup;

parentPort?.on('message', async (job: Job) => {
  const file = typeof job === 'number' ? (siblings[job] as ChangedFile) : job;
  parentPort?.postMessage(await new FileReview(file, siblings, settings).run());
});
