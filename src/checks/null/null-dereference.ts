import { foldersAround, folderOf } from '../../change/tree.ts';
import { inFolder } from '../../languages/modules/system.ts';
import type { Kind, Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { changedCode } from '../changed-code.ts';
import { moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { usedDespiteError } from './go-errors.ts';
import { nullEntry, nullResult, nullSafeResult } from './results.ts';
import { contradictedTest, untestedField } from './tested.ts';
import { nullArgument, nullParameter, nullVariable } from './variables.ts';

/** A compiler refuses a use of a value whose type allows null. TypeScript's does so only when it is strict. */
export function compilerChecksNull({ program, path, project: { tree } }: Module): boolean {
  const { nullableTypes, dynamic, family } = traitsOf(program.root);
  if (program.language !== 'typescript') return family === 'rust' || (nullableTypes && !dynamic);
  const config = foldersAround(folderOf(path))
    .map((folder) => tree.read(inFolder(folder, 'tsconfig.json')))
    .find(Boolean);
  if (!config || /^\s*"strictNullChecks":\s*false/m.test(config)) return false;
  return /"strict(NullChecks)?":\s*true|"(extends|references)":/.test(config);
}

function search(module: Module): Match[] {
  const code = changedCode(module.source);
  const isChecked = compilerChecksNull(module);
  const each = (kinds: Kind[], look: (module: Module, node: Node) => Match | undefined): Match[] =>
    kinds.flatMap((kind) => code.all(kind)).flatMap((node) => look(module, node) ?? []);
  const tested = each(['name', 'member', 'call'], (_, node) => contradictedTest(module, node, isChecked));
  if (isChecked) return tested;
  return [
    ...each(['assign'], nullVariable),
    ...each(['parameter'], nullParameter),
    ...each(['call'], usedDespiteError),
    ...each(['call'], nullResult),
    ...each(['member', 'index'], nullEntry),
    ...each(['member'], nullSafeResult),
    ...each(['null'], nullArgument),
    ...tested,
    ...each(['name', 'member'], untestedField),
  ];
}

export const nullDereference = moduleTool('null-dereference', 'A value is used where it is, or may be, null.', search);
