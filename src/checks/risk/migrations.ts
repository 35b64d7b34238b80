import { extname } from 'node:path';
import { type MigrationStep, isMigration, migrationSteps, newSteps } from '../../artifacts/migrations/index.ts';
import type { ChangedFile } from '../../change/types.ts';
import { memo } from '../../core/memo.ts';
import { moduleOf } from '../../project/index.ts';
import { wordPattern } from '../../project/search.ts';
import { sourceOf } from '../../syntax/source.ts';
import { NO_ARGUMENTS } from '../match.ts';
import type { Match, Revision, RevisionTool } from '../tool.ts';

/** Each is compared with those before it. */
const MOST_STEPS = 1000;
const MYSQL_SETTING = /'default' *=>.*'(mysql|mariadb)'|adapter: *(mysql|trilogy)/;
/** A view or a copy, which holds nothing of its own. */
const DERIVED = /^_?(te?mp|backup)_|_(mv|view|te?mp|old|bak|backup)(_new)?$/i;
const TEMPORARY = /\bCREATE TEMP(?:ORARY)? TABLE (?:IF NOT EXISTS )?\W?(\w+)/gi;

/** Letters alone, since a model's `DueDate` is the column `due_date`. */
function plain(name: string): string {
  return name.replace(/[\W_]/g, '').toLowerCase();
}

function keyOf({ table, column = '' }: Pick<MigrationStep, 'table' | 'column'>): string {
  return `${plain(table)}.${plain(column)}`;
}

const stepsOfFile = memo(({ path, after }: ChangedFile) => migrationSteps(sourceOf(path, after ?? '')));

/** The steps that the change brings, but for those on a table or column that it also creates: these hold no data. */
const liveSteps = memo(({ file, before, after, siblings, isAudit }: Revision): MigrationStep[] => {
  // In an audit, every migration has run long ago.
  const steps = isMigration(file.path) && !isAudit ? newSteps(before, after).slice(0, MOST_STEPS) : [];
  if (!steps.some(({ action, needsValue }) => needsValue || /^(drop|empty|require)$/.test(action))) return [];
  const earlierFiles = siblings.filter(
    ({ path, status }) =>
      status === 'added' && path < file.path && extname(path) === extname(file.path) && isMigration(path),
  );
  const created = new Set<string>();
  const note = (step: MigrationStep): void => {
    if (step.action === 'create' || (step.action === 'add' && !step.needsValue)) created.add(keyOf(step));
  };
  earlierFiles.flatMap(stepsOfFile).forEach(note);
  return steps.filter((step) => {
    const isNew = created.has(keyOf({ table: step.table })) || (step.action === 'drop' && created.has(keyOf(step)));
    note(step);
    return !isNew;
  });
});

/** Whether an earlier step may have filled, copied or removed the rows. */
function isPrepared(step: MigrationStep, { after }: Revision): boolean {
  const steps = migrationSteps(after);
  return steps.slice(0, steps.indexOf(step)).some(({ action, table, sources = [] }) => {
    const isSameTable = plain(table) === plain(step.table);
    if (action === 'empty' || step.action === 'add') return isSameTable && action === 'empty';
    return action === 'run' || (action === 'write' && (isSameTable || sources.map(plain).includes(plain(step.table))));
  });
}

/** MySQL gives the existing rows a zero or an empty string. */
function isMySql({ after }: Revision): boolean {
  if (/mysql|mariadb/i.test(after.path) || /\bENGINE *=|\bAFTER +[`\w]+ *[;,]/i.test(after.text)) return true;
  // That zero or empty string would break a foreign key or a unique index.
  if (/[.>](constrained|foreign|unique)\(/.test(after.text)) return false;
  const tree = moduleOf(after)?.project.tree;
  const settings = [...(tree?.named('database.php') ?? []), ...(tree?.named('database.yml') ?? [])].slice(0, 3);
  return settings.some((path) => MYSQL_SETTING.test(tree?.read(path) ?? ''));
}

function migrationTool(
  name: string,
  description: string,
  faultOf: (step: MigrationStep, revision: Revision) => Match['captures'] | undefined,
): RevisionTool {
  return {
    name,
    description,
    args: NO_ARGUMENTS,
    readsNew: true,
    compare: (revision) =>
      liveSteps(revision).flatMap((step): Match[] => {
        const captures = faultOf(step, revision);
        if (!captures || isPrepared(step, revision)) return [];
        // One look at the data answers for all the columns that a migration comes to require.
        const cause = step.action === 'require' ? revision.file.path : undefined;
        return [{ line: step.line, captures, certainty: 'likely', cause }];
      }),
  };
}

export const failingMigration = migrationTool(
  'failing-migration',
  'A migration that requires a value in a column, and gives the existing rows none.',
  ({ action, table, column = '', needsValue }, revision) => {
    // The migration looks for such rows itself.
    if (new RegExp(`${wordPattern(column).source}\\W{1,4}(nil|isnull|is null)\\b`, 'i').test(revision.after.text))
      return undefined;
    if (action === 'require' && column !== 'id')
      return { table, column, change: 'becomes NOT NULL', rows: 'a row where it is null' };
    if (!needsValue || isMySql(revision)) return undefined;
    return { table, column, change: 'is added as NOT NULL with no default', rows: 'any row' };
  },
);

/** The words that the change takes out of the application's own code. */
const removedWords = memo((files: readonly ChangedFile[]): Set<string> => {
  const code = files.filter(
    ({ path }) => !isMigration(path) && !/(^|\/)(schema\.rb|structure\.sql)$|snapshot/i.test(path),
  );
  const lines = code.flatMap(({ hunks }) =>
    hunks.flatMap((hunk) => hunk.lines.filter(({ kind }) => kind === 'removed')),
  );
  return new Set(lines.flatMap(({ text }) => text.match(/\w+/g) ?? []).map(plain));
});

/** Whether the author shows that the loss is meant: in a comment, in the file's name, or by removing the code too. */
function isMeant({ table, column, line }: MigrationStep, { after, siblings }: Revision): boolean {
  const comment = /^\s*(?:--|\/\/|#)(.*)/.exec(after.lines[line - 2] ?? '')?.[1] ?? '';
  const isExplained = /^( +[^ ]+){4}/.test(comment) && !/generated/i.test(comment);
  if (isExplained || /drop|remove|delete|clean/i.test(after.path.split('/').slice(-2).join())) return true;
  const name = plain(column ?? table);
  return [name, name.replace(/s$|id$/, '')].some((word) => removedWords(siblings).has(word));
}

function lossOf(step: MigrationStep, revision: Revision): string | undefined {
  const { action, table, column } = step;
  if ((action !== 'drop' && action !== 'empty') || DERIVED.test(column ?? table)) return undefined;
  if ([...revision.after.text.matchAll(TEMPORARY)].some(([, name]) => name === table)) return undefined;
  const onTable = liveSteps(revision).filter((other) => other.table === table);
  const added = onTable.filter((other) => other.action === 'add');
  const isLoneSwap = added.length === 1 && onTable.filter((other) => other.action === 'drop').length === 1;
  // This is what a generator writes for a field that is renamed or given another type.
  const successor = column && (added.find((other) => other.column === column) ?? (isLoneSwap && added[0]));
  if (successor) {
    const loss = `Dropping \`${table}.${column}\` deletes its values, and nothing copies them to the new \`${successor.column}\``;
    // Its rows may have been read into memory first.
    const isRefilled = /\.update\w*\(/.test(revision.after.lines.slice(successor.line).join('\n'));
    // The rows of a relation that goes through another model are in that model's table.
    const isRelation = /\bthrough=/.test(revision.after.lines.slice(successor.line, successor.line + 4).join());
    return successor.isComputed || isRefilled || isRelation ? undefined : loss;
  }
  if (isMeant(step, revision)) return undefined;
  if (column) return `Dropping \`${table}.${column}\` deletes its value in every row`;
  return `${action === 'drop' ? 'Dropping' : 'Emptying'} \`${table}\` deletes every row`;
}

export const destructiveMigration = migrationTool(
  'destructive-migration',
  'A migration that drops or empties a table, or drops a column, with no copy of its data and no sign that this is meant.',
  (step, revision) => {
    const loss = lossOf(step, revision);
    return loss ? { loss } : undefined;
  },
);
