import { fileURLToPath } from 'node:url';

/** The path of a file that ships in dist/. The bundle is flat, so `../dist` holds from the source and the bundle. */
export function assetPath(name: string): string {
  return fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
}
