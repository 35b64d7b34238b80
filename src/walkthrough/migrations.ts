import { type MigrationStep, isMigration, newSteps } from '../artifacts/migrations/index.ts';
import { groupBy } from '../core/groups.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { type OpenFile, firstChange, headPlace } from './file.ts';
import { isSameCode } from './same-code.ts';
import { capitalised, names } from './wording.ts';

/** What can lose data comes first. */
const VERBS: Record<MigrationStep['action'], string> = {
  drop: 'drops',
  empty: 'deletes every row of',
  rename: 'renames',
  create: 'creates',
  add: 'adds',
  require: 'forbids null in',
  alter: 'alters',
  write: 'changes rows of',
  index: 'indexes',
  run: 'runs code on the data',
};

function subjectOf({ table, column, newName }: MigrationStep): string {
  return `${table}${column ? `.${column}` : ''}${newName ? ` → ${newName}` : ''}`;
}

function summaryOf(steps: MigrationStep[]): string {
  const created = new Set(steps.filter(({ action }) => action === 'create').map(({ table }) => table));
  // SQLite alters a table by copying it to a new one, which then takes its name.
  const rebuilt = steps.filter(({ action, table, column }) => action === 'rename' && !column && created.has(table));
  const copying = new Set(rebuilt.flatMap(({ table, newName }) => [table, newName]));
  // What else happens to a new table is part of creating it, but dropping a table first loses its rows.
  const rest = steps.filter(({ action, table, column }) => {
    const isOnTable = action === 'create' || (action === 'drop' && !column);
    return !copying.has(table) && (isOnTable || !created.has(table));
  });
  const byAction = groupBy(rest, ({ action }) => action as string);
  const clauses = Object.entries(VERBS).flatMap(([action, verb]) => {
    const group = byAction.get(action);
    return !group ? [] : action === 'run' ? verb : `${verb} ${names(group.map(subjectOf))}`;
  });
  if (rebuilt.length > 0) clauses.unshift(`rebuilds ${names(rebuilt.map(({ newName = '' }) => newName))}`);
  return clauses.join('; ');
}

function itemsOf(open: OpenFile): WalkthroughItem[] {
  const { file, before, after } = open;
  const item = (text: string, line?: number): WalkthroughItem[] => [
    { kind: 'migration', ...(line ? headPlace(open, line) : firstChange(open)), text: capitalised(text) },
  ];
  // A folder of migrations also holds the code that runs them.
  const isVersioned = /(^|\/)\D{0,2}\d[^/]*(\/migration\.sql)?$|\/versions\//.test(file.path);
  if (file.status === 'deleted') return isVersioned ? item('deletes a migration') : [];
  if (file.hunks.length === 0 || !(open.parsed || after.language === 'sql')) return [];
  const steps = newSteps(before, after);
  const summary = summaryOf(steps);
  if (file.status === 'added') return summary || isVersioned ? item(summary || 'a new migration', steps[0]?.line) : [];
  if (!isVersioned) return summary ? item(summary, steps[0]?.line) : [];
  if (before.program && after.program && isSameCode(before.program.root, after.program.root)) return [];
  return item(`edits an existing migration${summary && `, which now ${summary}`}`, steps[0]?.line);
}

export function migrationItems(files: OpenFile[]): WalkthroughItem[] {
  return files
    .filter(({ file, role }) => (role === 'source' || role === 'generated') && isMigration(file.path))
    .flatMap(itemsOf);
}
