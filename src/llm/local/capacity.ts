import { readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { ReviewError } from '../../core/errors.ts';
import { sizeText } from '../download.ts';

export interface Capacity {
  cores: number;
  memory: number;
}

/** Each process holds its own copy of the weights, so a second one is for large machines only. */
const THREADS_PER_WORKER = 16;

export function capacity(): Capacity {
  const asked = Math.floor(Number(process.env.OCR_THREADS));
  return {
    cores: Math.min(availableParallelism(), containerCores(), asked > 0 ? asked : Infinity),
    memory: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}

/** Threads never outnumber cores: llama.cpp's threads spin, and a surplus makes it a hundred times slower. */
export function fitWorkers(
  { cores, memory }: Capacity,
  { modelBytes, jobs, parallel }: { modelBytes: number; jobs: number; parallel?: number },
): { workers: number; threads: number } {
  const each = modelBytes * 1.1 + 500e6;
  if (each > memory) {
    throw new ReviewError(
      `The model needs about ${sizeText(each)} of memory, and this machine has ${sizeText(memory)}.`,
      'Choose a smaller model, or use an endpoint.',
    );
  }
  const wanted = parallel ?? cores / THREADS_PER_WORKER;
  const workers = Math.max(1, Math.floor(Math.min(wanted, jobs, cores, (0.6 * memory) / each)));
  return { workers, threads: Math.floor(cores / workers) };
}

/** Node 20 counts the host's cores inside a container that has a CPU quota. */
function containerCores(): number {
  try {
    const [quota = NaN, period = NaN] = readFileSync('/sys/fs/cgroup/cpu.max', 'utf8').split(' ').map(Number);
    return Math.max(1, Math.floor(quota / period)) || Infinity;
  } catch {
    return Infinity;
  }
}
