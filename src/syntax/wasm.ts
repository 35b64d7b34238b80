import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { assetPath } from '../assets.ts';
import { keepWasmUnoptimised } from './v8.ts';

declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: Record<string, () => void> };
};

/**
 * Starts a module in dist/grammars. With `optimise`, V8 recompiles its hot functions. Flags hold for the whole process,
 * so only the main thread sets that one, and a worker gets the same compiled module.
 */
export function instantiate(
  name: string,
  imports: object,
  { optimise = false } = {},
): { module: object; instance: InstanceType<typeof WebAssembly.Instance> } {
  const bytes = readFileSync(assetPath(`grammars/${name}.wasm`));
  keepWasmUnoptimised();
  if (optimise && isMainThread) setFlagsFromString('--wasm-dynamic-tiering');
  const module = new WebAssembly.Module(bytes);
  keepWasmUnoptimised();
  return { module, instance: new WebAssembly.Instance(module, imports) };
}
