import { posix } from 'node:path';
import type { Module } from '../project/index.ts';

const PAGE_SCRIPT = /(^|\/)(static|public|assets|wwwroot|webapp|app\/javascript|resources\/js)\/|\.(vue|svelte|html)$/;

/** A script that is not published for other projects to call: part of a site's pages, or of a private package. */
export function isApplicationScript({ path, project: { tree } }: Module): boolean {
  if (PAGE_SCRIPT.test(path)) return true;
  if (!/\.[cm]?[jt]sx?$/.test(path)) return false;
  for (let folder = posix.dirname(path); ; folder = posix.dirname(folder)) {
    const manifest = posix.join(folder, 'package.json');
    if (tree.has(manifest)) return /"private"\s*:\s*true/.test(tree.read(manifest) ?? '');
    if (folder === posix.dirname(folder)) return false;
  }
}
