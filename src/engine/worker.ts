import { parentPort, workerData } from 'node:worker_threads';
import type { ChangedFile } from '../change/types.ts';
import { Projects } from '../project/index.ts';
import { FileReview } from './file.ts';
import type { Job, WorkerSetup } from './pool.ts';

const { projects: setup, settings } = workerData as WorkerSetup;
const projects = new Projects(setup);

parentPort?.on('message', async (job: Job) => {
  const file = typeof job === 'number' ? (projects.files[job] as ChangedFile) : job;
  parentPort?.postMessage(await new FileReview(file, projects, settings).run());
});
