import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { child } from '../../syntax/nodes.ts';

import { hasWrittenLine, moduleTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { departureAt, habitAmong, nearest } from './habit.ts';

const LEAST_ENTRIES = 6;

/** An item of a list, or the value of a key in a table. */
function entryIn(item: Node): Node | undefined {
  const entry = item.kind === 'pair' ? child(item, 'value') : item;
  return entry?.kind === 'map' && entry.children.every(({ kind, name }) => kind === 'pair' && name) ? entry : undefined;
}

function hasKey(entry: Node, key: string | undefined): boolean {
  return entry.children.some(({ name }) => name === key);
}

function lackingKeys(module: Module, table: Node): Match[] {
  const entries = table.children.length > LEAST_ENTRIES ? table.children.flatMap((item) => entryIn(item) ?? []) : [];
  return entries.flatMap((entry) => {
    const others = hasWrittenLine(module, entry.line) ? nearest(entries, entry) : [];
    const lacked = others[0]?.children.filter(
      ({ name }) => !hasKey(entry, name) && others.every((it) => hasKey(it, name)),
    );
    // An entry that lacks several keys, or has one of its own, is of another kind.
    const isAlike =
      entry.children.length > 1 && entry.children.every(({ name }) => others.some((it) => hasKey(it, name)));
    const key = lacked?.length === 1 && isAlike ? lacked[0]?.name : undefined;
    return key
      ? departureAt(
          module,
          entry,
          habitAmong(others, () => true, LEAST_ENTRIES),
          { key },
        )
      : [];
  });
}

export const missingKey = moduleTool(
  'missing-key',
  'An entry of a table lacks a key that all the others have.',
  (module) =>
    [...module.program.all('list'), ...module.program.all('map')].flatMap((table) =>
      hasWrittenLine(module, table.line, table.endLine) ? lackingKeys(module, table) : [],
    ),
);
