import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar/create';
import { listen } from './model-servers.ts';
import { scratchFolder } from './repo.ts';

/** Points npm at a loopback registry that has an empty engine package of each name. */
export async function publishEngines(...names: string[]) {
  const packages = names.map((name) => {
    const folder = scratchFolder();
    const manifest = { name: `@node-llama-cpp/${name}`, version: '1.0.0' };
    mkdirSync(join(folder, 'package'));
    writeFileSync(join(folder, 'package/package.json'), JSON.stringify(manifest));
    create({ file: join(folder, 'packed.tgz'), cwd: folder, gzip: true, sync: true }, ['package']);
    const bytes = readFileSync(join(folder, 'packed.tgz'));
    return { name, manifest, bytes, integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}` };
  });
  const registry: string = await listen(({ url }, response) => {
    const { name, manifest, bytes, integrity } = packages.find(({ name }) => url!.includes(name))!;
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${registry}/${name}.tgz`, integrity } } };
    response.end(url!.endsWith('.tgz') ? bytes : JSON.stringify({ name: manifest.name, versions }));
  });
  Object.assign(process.env, { npm_config_registry: registry, npm_config_cache: scratchFolder() });
  return packages.map(({ manifest, integrity }) => ({ ...manifest, integrity }));
}
