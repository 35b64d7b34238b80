import type { Kind, Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { changedCode } from '../changed-code.ts';
import { moduleTool } from '../project/change.ts';
import { withoutRemovedChecks } from '../shared/removals.ts';
import type { Match } from '../tool.ts';
import { compilerChecksNull } from './compiler.ts';
import { untestedField } from './fields.ts';
import { nullFromHook } from './hooks.ts';
import { usedDespiteError } from './go-errors.ts';
import { laterNullResult, nullEntry, nullResult, nullSafeResult } from './results.ts';
import { contradictedTest } from './tested.ts';
import { nullArgument, nullParameter, nullVariable, resultDespiteError } from './variables.ts';
import { untestedInTemplate } from './vue.ts';

function search(module: Module): Match[] {
  const code = changedCode(module.source);
  const isChecked = compilerChecksNull(module);
  const each = (kinds: Kind[], look: (module: Module, node: Node) => Match | undefined): Match[] =>
    kinds.flatMap((kind) => code.all(kind)).flatMap((node) => look(module, node) ?? []);
  const tested = [
    ...each(['name', 'member', 'call'], (_, node) => contradictedTest(module, node, isChecked)),
    ...untestedInTemplate(module),
  ];
  if (isChecked) return tested;
  return [
    ...each(['assign'], nullVariable),
    ...each(['parameter'], nullParameter),
    ...each(['parameter'], resultDespiteError),
    ...each(['call'], usedDespiteError),
    ...each(['call'], nullResult),
    ...each(['call'], laterNullResult),
    ...each(['member', 'index'], nullEntry),
    ...each(['member'], nullSafeResult),
    ...each(['call'], nullFromHook),
    ...each(['null'], nullArgument),
    ...tested,
    ...each(['member'], untestedField),
  ];
}

export const nullDereference = moduleTool(
  'null-dereference',
  'A value is used where it is, or may be, null.',
  (module) => withoutRemovedChecks(module, 'removed-null-check', search(module), 'value'),
);
