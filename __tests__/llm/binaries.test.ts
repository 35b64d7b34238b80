import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { create } from 'tar/create';
import { fetchBinaries, findBinaries, tarballOf } from '../../src/llm/local/binaries.ts';
import { buildsFor } from '../../src/llm/local/builds.ts';
import { EngineProcess } from '../../src/llm/local/process.ts';
import { publishEngines } from '../support/model-registry.ts';
import { folderCache, isolateModels } from '../support/model-store.ts';
import { scratchFolder } from '../support/repo.ts';
import { writeTinyModel } from '../support/tiny-model.ts';

isolateModels();

const publish = async () => (await publishEngines('sample'))[0]!;

test("the engine comes from the user's registry, and is checked again after a restore", async () => {
  const [pkg, cache] = [await publish(), folderCache()];
  expect(await findBinaries(pkg, cache)).toBeUndefined();
  await fetchBinaries(pkg, { cache }, {});

  process.env.OCR_MODEL_PATH = scratchFolder();
  expect(await findBinaries(pkg, cache)).toEqual({ tarball: tarballOf(pkg) });

  process.env.OCR_MODEL_PATH = scratchFolder();
  writeFileSync(join(cache.folder, readdirSync(cache.folder)[0]!, 'package.tgz'), 'altered');
  expect(await findBinaries(pkg, cache)).toBeUndefined();
});

test("a package that is not the lockfile's is refused, whatever the registry says of it", async () => {
  const pkg = { ...(await publish()), integrity: 'sha512-another' };
  await expect(fetchBinaries(pkg, {}, {})).rejects.toThrow(/does not match its pinned hash/);
  expect(existsSync(tarballOf(pkg))).toBe(false);
});

test('a registry that refuses is quoted', async () => {
  const pkg = { name: '@node-llama-cpp/sample', version: '1.0.0', integrity: '' };
  await expect(fetchBinaries(pkg, {}, {})).rejects.toThrow(/could not be fetched: .*403/);
});

test('a front end can start npm in its own way', async () => {
  const runCommand = async (program: string, [verb]: string[]) => ({
    exitCode: 1,
    stderr: `${program} ${verb} failed`,
  });
  const pkg = { name: '@node-llama-cpp/sample', version: '1.0.0', integrity: '' };
  await expect(fetchBinaries(pkg, { runCommand }, {})).rejects.toThrow(/could not be fetched: npm pack failed/);
});

test('the engine runs from a tarball', async () => {
  const { gpu, packages } = buildsFor()[0]!;
  const { name } = packages[0]!;
  const tarball = join(scratchFolder(), 'package.tgz');
  create({ file: tarball, cwd: `node_modules/${name}`, prefix: 'package', sync: true }, ['bins']);
  const weights = writeTinyModel(join(scratchFolder(), 'tiny.gguf'), { answer: 'yes' });
  const load = {
    weights,
    gpu,
    offload: false,
    binaries: { [name]: { tarball } },
    threads: 1,
    workers: 1,
    contextTokens: 256,
  };
  const engine = new EngineProcess(load, 60_000);
  const reply = engine.ask({ material: '', question: '?' }, () => {}, new AbortController().signal);
  expect((await reply.finally(() => engine.stop())).text).toBe('Yes');
});

test.each([
  ['linux', 'x64', [], ['linux-x64']],
  ['linux', 'arm64', ['/dev/nvidiactl', '/usr/local/cuda'], ['linux-arm64']],
  ['linux', 'x64', ['/dev/nvidiactl', '/usr/local/cuda'], ['linux-x64-cuda', 'linux-x64-cuda-ext', 'linux-x64']],
  ['linux', 'x64', ['/dev/dri/renderD128', '/usr/share/vulkan/icd.d'], ['linux-x64-vulkan', 'linux-x64']],
  ['darwin', 'arm64', [], ['mac-arm64-metal']],
  ['darwin', 'x64', [], ['mac-x64']],
  ['win32', 'x64', [], ['win-x64']],
  ['win32', 'arm64', [], ['win-arm64']],
])('%s on %s with %j has pinned builds', (platform, arch, files: string[], names) => {
  const packages = buildsFor({ platform, arch, env: {}, has: (path) => files.includes(path) }).flatMap(
    (it) => it.packages,
  );
  expect(packages.map(({ name }) => name.split('/')[1])).toEqual(names);
  for (const { integrity } of packages) expect(integrity).toMatch(/^sha512-/);
});

test('a platform with no build says so', () => {
  expect(() => buildsFor({ platform: 'freebsd', arch: 'x64', env: {}, has: () => false })).toThrow(
    /no build for freebsd/,
  );
});
