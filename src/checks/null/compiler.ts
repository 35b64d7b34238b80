import { folderOf, foldersAround } from '../../change/tree.ts';
import { checksNull } from '../../languages/javascript/modules/tsconfig.ts';
import { inFolder } from '../../languages/modules/system.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';

/** A compiler refuses a use of a value whose type allows null. TypeScript's does so only when it is strict. */
export function compilerChecksNull({ program, path, project: { tree } }: Module): boolean {
  const { nullableTypes, dynamic, family } = traitsOf(program.root);
  if (program.language !== 'typescript') return family === 'rust' || (nullableTypes && !dynamic);
  const config = foldersAround(folderOf(path))
    .map((folder) => inFolder(folder, 'tsconfig.json'))
    .find((each) => tree.has(each));
  return !!config && checksNull(config, tree);
}
