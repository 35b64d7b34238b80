import { groupBy } from '../../core/groups.ts';

import { type Module, type Site, callersOf } from '../../project/index.ts';
import { routineOf } from '../../semantic/uses.ts';
import { contains, functionName } from '../../syntax/nodes.ts';
import { changedCode } from '../changed-code.ts';
import { codeOf, judged, matchAt, quote, wordsOf } from '../match.ts';
import { isWritten, moduleTool, modulesTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { checksIn, endpointsIn } from './endpoints.ts';
import { commonest, departureAt, habitAmong, nearest } from './habit.ts';
import { MAY_QUERY, type Query, isUsedIn, namesOwner, queriesIn } from './queries.ts';

const LEAST = 3;

/** A row that is found by a secret, or by the key of another owner, needs no owner. */
function isScopedOtherwise({ columns }: Query): boolean {
  return [...columns.keys()].some((name) => namesOwner(name) || /\b(token|key|hash|secret|code|email)\b/.test(name));
}

function isById({ columns }: Query): boolean {
  return columns.has('id') || columns.has('pk');
}

/** It is made by a handler that neither checks access nor mentions the owner. */
function isUncheckedCall({ module, node }: Site, column: string): boolean {
  const handler = endpointsIn(module).find(({ handler }) => handler && contains(handler, node))?.handler;
  return !!handler && checksIn(handler).length === 0 && !isUsedIn(handler, column);
}

/** Other callers, such as jobs and services, mostly pass an id from a row that they already hold. */
function takesAnyId(routine: Site, column: string): boolean {
  if (routine.node.kind !== 'function' || !functionName(routine.node)) return true;
  const { items, unresolved } = callersOf(routine);
  const calls = [...items, ...unresolved];
  return calls.length === 0 || calls.some((call) => isUncheckedCall(call, column));
}

function unscoped(module: Module, query: Query, ofTable: Query[]): Match[] {
  if (query.isPartial || !isById(query) || isScopedOtherwise(query)) return [];
  const routine = routineOf(query.node);
  const others = nearest(ofTable, query).filter(({ node, isPartial }) => !isPartial && routineOf(node) !== routine);
  const column = commonest(others.flatMap(({ columns }) => [...columns.keys()].filter(namesOwner)));
  const habit = column && habitAmong(others, ({ columns }) => columns.has(column), LEAST);
  // Only where a row's id is not trusted alone does the column decide who may have the row.
  if (!habit || !habit.followers.some(isById) || isUsedIn(routine, column, query.node)) return [];
  const followers = habit.followers.map(({ node }) => node);
  const name = habit.followers[0]?.columns.get(column) ?? column;
  const question = `Can a user choose the id of a row of \`${query.table}\` that is not theirs here?`;
  const certainty = judged(takesAnyId({ module, node: routine }, column), question);
  return departureAt(module, query.node, { ...habit, followers }, { table: query.table, column: name }).map(
    (match) => ({ ...match, ...certainty }),
  );
}

export const missingTenantFilter = moduleTool(
  'missing-tenant-filter',
  'A query finds a row by its id alone, while the other queries of that table also filter by its owner.',
  (module) => {
    if (!changedCode(module.source).mentions(MAY_QUERY)) return [];
    return [...groupBy(queriesIn(module.program), ({ table }) => table).values()].flatMap((queries) =>
      queries.flatMap((query) => (isWritten({ module, node: query.node }) ? unscoped(module, query, queries) : [])),
    );
  },
);

/** A function's name, or else the line that a callback starts on, such as its route's. */
function placeOf({ node, table }: Query): string {
  const routine = routineOf(node);
  const { text } = node.program;
  return `${table} ${functionName(routine) ?? text.slice(text.lastIndexOf('\n', routine.start) + 1, routine.start).trim()}`;
}

/** How often the code around a query mentions an owner. */
function mentionsBeside({ node }: Query, column: string): number {
  return wordsOf(codeOf(routineOf(node)).replace(codeOf(node), '')).split(column.replace(/ id$/, '')).length;
}

function widened(old: Query, query: Query): Match[] {
  if (query.isPartial || isScopedOtherwise(query) || [...query.columns.keys()].some((name) => !old.columns.has(name)))
    return [];
  const [column, name] = [...old.columns].find(([words]) => namesOwner(words)) ?? [];
  // The owner may be checked in new code instead.
  if (!column || !name || mentionsBeside(query, column) > mentionsBeside(old, column)) return [];
  const removed = [{ line: old.line, code: quote(old.node, 100), note: `filtered by \`${name}\`` }];
  return [matchAt(query.node, { table: query.table, column: name }, { removed })];
}

export const droppedTenantFilter = modulesTool(
  'dropped-tenant-filter',
  'A query no longer filters by the owner of its rows.',
  (before, after) => {
    const code = changedCode(after.source);
    if (!code.mentions(MAY_QUERY) || !queriesIn(after.program).some(({ node }) => code.has(node))) return [];
    const older = groupBy(queriesIn(before.program), placeOf);
    return [...groupBy(queriesIn(after.program), placeOf)].flatMap(([place, queries]) => {
      const olds = older.get(place) ?? [];
      return olds.length === queries.length ? olds.flatMap((old, at) => widened(old, queries[at] ?? old)) : [];
    });
  },
);
