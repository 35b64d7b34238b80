import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import * as builds from '../../src/llm/local/builds.ts';
import { publishEngines } from '../support/model-registry.ts';
import { isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

isolateModels();

test('`ocr models download` on a machine with a GPU also stores the engine that a runner without one needs', async () => {
  const [gpu, cpu] = await publishEngines('desktop', 'runner');
  jest.unstable_mockModule('../../src/llm/local/builds.ts', () => ({
    ...builds,
    buildsFor: () => [
      { gpu: 'vulkan', packages: [gpu] },
      { gpu: false, packages: [cpu] },
    ],
  }));
  const { downloadModel } = await import('../../src/cli/models.ts');
  const { tarballOf } = await import('../../src/llm/local/binaries.ts');
  await downloadModel(writeTinyModel(join(scratchFolder(), 'tiny.gguf')));
  expect([gpu!, cpu!].map((pkg) => existsSync(tarballOf(pkg)))).toEqual([true, true]);
});
