import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../../assets.ts';
import { ReviewError } from '../../core/errors.ts';

export interface EnginePackage {
  name: string;
  version: string;
  integrity: string;
}

/** llama.cpp, compiled for one kind of machine. */
export interface Build {
  gpu: false | 'metal' | 'cuda' | 'vulkan';
  packages: EnginePackage[];
}

export interface Machine {
  platform: string;
  arch: string;
  env: NodeJS.ProcessEnv;
  has(path: string): boolean;
}

const THIS_MACHINE: Machine = { platform: process.platform, arch: process.arch, env: process.env, has: existsSync };

/** The bundle copies these from the lockfile. */
export function enginePackages(): EnginePackage[] {
  return JSON.parse(readFileSync(assetPath('engine-packages.json'), 'utf8'));
}

/** The builds to try, best first. A GPU's build is large, so it is listed only where the driver is installed. */
export function buildsFor(machine: Machine = THIS_MACHINE): Build[] {
  const system = { darwin: 'mac', win32: 'win' }[machine.platform] ?? machine.platform;
  const target = `${system}-${machine.arch === 'arm' ? 'armv7l' : machine.arch}`;
  const gpus = target === 'mac-arm64' ? (['metal'] as const) : [...gpusOf(machine), false as const];
  const known = enginePackages();
  const builds = gpus.flatMap((gpu): Build[] => {
    const name = `@node-llama-cpp/${target}${gpu ? `-${gpu}` : ''}`;
    const packages = known.filter((entry) => entry.name === name || entry.name === `${name}-ext`);
    return packages.length > 0 ? [{ gpu, packages }] : [];
  });
  if (builds.length > 0) return builds;
  throw new ReviewError(
    `The built-in engine has no build for ${machine.platform} on ${machine.arch}.`,
    'Use an endpoint, or the model `none`.',
  );
}

export function gpuAllowed(env = process.env): boolean {
  return !/^(off|false|no|0)$/i.test(env.OCR_GPU ?? '');
}

function gpusOf({ platform, env, has }: Machine): Build['gpu'][] {
  if (!gpuAllowed(env)) return [];
  const windows = platform === 'win32';
  const library = (name: string): boolean => has(join(env.SystemRoot ?? 'C:\\Windows', 'System32', name));
  const nvidia = windows ? library('nvcuda.dll') : has('/dev/nvidiactl');
  const cuda = nvidia && has(env.CUDA_PATH ?? '/usr/local/cuda');
  const vulkan = windows
    ? library('vulkan-1.dll')
    : (nvidia || has('/dev/dri/renderD128')) && has('/usr/share/vulkan/icd.d');
  return [...(cuda ? ['cuda' as const] : []), ...(vulkan ? ['vulkan' as const] : [])];
}
