import { posix } from 'node:path';
import type { Module } from '../project/index.ts';

const PAGE_SCRIPT = /(^|\/)(static|public|assets|wwwroot|webapp|app\/javascript|resources\/js)\/|\.(vue|svelte|html)$/;

/** Code that is not published for other projects to call: a site's pages, a private package, or a Composer project. */
export function isApplicationCode({ path, project: { tree } }: Module): boolean {
  if (path.endsWith('.php')) return /"type"\s*:\s*"project"/.test(tree.read('composer.json') ?? '');
  if (PAGE_SCRIPT.test(path)) return true;
  if (!/\.[cm]?[jt]sx?$/.test(path)) return false;
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const manifest = posix.join(folder, 'package.json');
    if (tree.has(manifest)) return /"private"\s*:\s*true/.test(tree.read(manifest) ?? '');
    if (folder === posix.dirname(folder)) return false;
  }
}
