// The engine's process. Its working folder is an empty one of its own, since llama.cpp loads libraries from there.
import { mkdtempSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { extract } from 'tar/extract';
import { ReviewError, messageOf } from '../../core/errors.ts';
import { ContextOverflow, type Reply } from '../engine.ts';
import { installed } from './installed.ts';
import type { FromWorker, ToWorker } from './messages.ts';
import { LoadedModel } from './loaded-model.ts';

let model: LoadedModel | undefined;

const send = (message: FromWorker): void => void process.send?.(message, () => {});

function unpack(file: string): string {
  const cwd = resolve(mkdtempSync('package-'));
  extract({ file, cwd, strip: 1, strict: true, sync: true, preserveOwner: false });
  return cwd;
}

async function handle(message: ToWorker): Promise<Reply | null> {
  if ('query' in message) return (await model?.answer(message.query)) ?? null;
  for (const [name, binaries] of Object.entries(message.load.binaries)) {
    installed.set(name, 'folder' in binaries ? binaries.folder : unpack(binaries.tarball));
  }
  model = await LoadedModel.load(message.load, (...tokens) => send({ tokens }));
  return null;
}

process.on('message', (message: ToWorker) => {
  handle(message).then(
    (done) => send({ done }),
    (error) =>
      send({
        failed: messageOf(error),
        remedy: error instanceof ReviewError ? error.remedy : undefined,
        contextTokens: error instanceof ContextOverflow ? error.contextTokens : undefined,
      }),
  );
});

// Ctrl-C reaches the whole process group, and the parent decides what it means.
process.on('SIGINT', () => {});

// The parent was killed. A plain exit would wait for the batch in progress.
process.on('disconnect', () => {
  try {
    rmSync(process.argv[2] ?? '', { recursive: true, force: true });
  } finally {
    process.kill(process.pid, 'SIGKILL');
  }
});
