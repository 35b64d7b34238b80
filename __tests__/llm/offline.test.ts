import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { tarballOf } from '../../src/llm/local/binaries.ts';
import { LocalModel } from '../../src/llm/local/model.ts';
import { weightsSourceOf } from '../../src/llm/source.ts';
import { publishEngines } from '../support/model-registry.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

isolateModels();

test('a download on a machine with a GPU also stores the engine that a runner without one needs', async () => {
  const [gpu, cpu] = await publishEngines('desktop', 'runner');
  const source = weightsSourceOf(writeTinyModel(join(scratchFolder(), 'tiny.gguf')));
  await new LocalModel(source, {}, {}).fetchForOffline([
    { gpu: 'vulkan', packages: [gpu] },
    { gpu: false, packages: [cpu] },
  ]);
  expect([gpu!, cpu!].map((pkg) => existsSync(tarballOf(pkg)))).toEqual([true, true]);
});
