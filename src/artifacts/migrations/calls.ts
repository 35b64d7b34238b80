import type { Node } from '../../languages/program.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { child, enclosing, find, receiverOf } from '../../syntax/nodes.ts';
import type { Action, MigrationStep } from './step.ts';

type Part = 'table' | 'column' | 'newName';

/**
 * The calls of Django, Alembic, Rails, Laravel, Knex, Sequelize and Entity Framework, by their name in lower case
 * without underscores. Each has its action, and what its first arguments are.
 */
const CALLS: [name: RegExp, action: Action['action'], ...parts: Part[]][] = [
  [/^create(table|model|tableifnotexists)$/, 'create', 'table'],
  [/^(drop(table)?(ifexists)?|deletemodel)$/, 'drop', 'table'],
  [/^rename(table|model)$/, 'rename', 'table', 'newName'],
  [/^add(column|field|reference|belongsto)$/, 'add', 'table', 'column'],
  [/^(drop|remove)(columns?|field|reference)$/, 'drop', 'table', 'column'],
  [/^rename(column|field)$/, 'rename', 'table', 'column', 'newName'],
  [/^(alter|change)(column(null|default)?|field)$/, 'alter', 'table', 'column'],
  [/^(add|create)index$/, 'index', 'table'],
];

/** The named arguments that stand for each part, the likelier first. */
const KEYWORDS: Record<Part, string[]> = {
  table: ['table', 'table_name', 'model_name', 'old_name', 'name'],
  column: ['column_name', 'old_name', 'name'],
  newName: ['new_name', 'newName', 'new_table_name'],
};

/** Calls whose block changes one table, through a builder. */
const TABLE_BLOCK = /^(table|alterTable|change_table|batch_alter_table)$/;
/** A builder's methods that add a column of some type. */
const COLUMN_TYPE =
  /^(unsigned)?(big|small|tiny|medium|long)?(string|char|text|integer|int|float|double|decimal|boolean|date|datetime|time|timestamp|jsonb?|binary|uuid|ulid|enum?|column|references|foreign(id|uuid))(tz)?$/i;
const RUNS_CODE =
  /^(RunPython|update_all|update_columns?|update!?|find_each|save!?|insert\w*|upsert|bulk_insert|UpdateData|WithConnection)$/;

function optionIn(node: Node | undefined, name: RegExp): Node | undefined {
  return child(
    find(node, (inner) => inner.kind === 'pair' && name.test(inner.name ?? '')),
    'value',
  );
}

function isSet(node: Node | undefined, value: 'true' | 'false'): boolean {
  return node?.kind === 'boolean' && node.value?.toLowerCase() === value;
}

/** A name, also that of `sa.Column('name', …)`. */
function nameIn(node: Node | undefined): string | undefined {
  const literal = node?.kind === 'call' && node.name === 'Column' ? argumentsOf(node)[0] : node;
  return literal?.kind === 'string' && literal.children.length === 0 ? literal.value : undefined;
}

/** The methods that are called in turn on a call's result. */
function chainAfter(call: Node): Node[] {
  const next = call.role === 'object' && call.parent?.role === 'callee' ? call.parent.parent : undefined;
  return next ? [next, ...chainAfter(next)] : [];
}

function hasDefault(call: Node): boolean {
  // Alembic's `default` is applied by the application, and not to the rows that exist.
  const names =
    call.name === 'add_column' && call.program.language === 'python'
      ? /^server_default$/
      : /^(db_)?default(Value(Sql)?)?$/;
  const value = optionIn(call, names);
  const isComputed = find(call, ({ name = '' }) =>
    /^(computedColumnSql|auto_?[iI]ncrement|auto_now\w*|rowVersion|Identity|Computed)$/.test(name),
  );
  return (
    Boolean((value && value.kind !== 'null') || isComputed) ||
    chainAfter(call).some(({ name }) => name === 'Annotation')
  );
}

function isRequired(call: Node): boolean {
  if (call.name !== 'AddField') return isSet(optionIn(call, /^(null|nullable|allowNull)$/), 'false');
  // Django's fields are required unless they say otherwise. One that may be blank starts as the empty string.
  const field = optionIn(call, /^field$/) ?? argumentsOf(call)[2];
  const isPlain =
    /^(Char|Text|Slug|Email|URL|\w*Integer|Float|Decimal|Boolean|Date\w*|Time|UUID|JSON|OneToOne)Field$|^ForeignKey$/;
  const startsEmpty =
    isSet(optionIn(field, /^blank$/), 'true') && /^(Char|Text|Slug|Email|URL)/.test(field?.name ?? '');
  return isPlain.test(field?.name ?? '') && !startsEmpty && !isSet(optionIn(field, /^null$/), 'true');
}

/** The table of the block that a builder's call stands in. */
function tableAround(call: Node): string | undefined {
  const builder = receiverOf(call);
  const block = builder?.kind === 'name' ? enclosing(call, 'function', 'with') : undefined;
  const opener = block?.kind === 'with' ? find(child(block, 'init'), ({ kind }) => kind === 'call') : block?.parent;
  const declaration = block && child(block, block.kind === 'with' ? 'init' : 'parameter');
  const isItsBuilder = find(declaration, ({ name }) => name === builder?.name);
  return isItsBuilder && TABLE_BLOCK.test(opener?.name ?? '') ? nameIn(argumentsOf(opener)[0]) : undefined;
}

/** `t.string :name`, `$table->dropColumn('a')` and the like. */
function builderActions(call: Node, table: string): Action[] {
  const name = call.name ?? '';
  const names = argumentsOf(call).flatMap((node) =>
    (node.kind === 'list' ? node.children : [node]).flatMap((each) => nameIn(each) ?? []),
  );
  const [column, newName] = names;
  if (/^(dropColumns?|remove)$/.test(name)) return names.map((each) => ({ action: 'drop', table, column: each }));
  if (/^(index|unique)$/.test(name)) return [{ action: 'index', table }];
  if (column && /^rename(Column)?$/.test(name)) return [{ action: 'rename', table, column, newName }];
  if (!column || !COLUMN_TYPE.test(name)) return [];
  const chain = chainAfter(call);
  const has = (method: RegExp): boolean =>
    chain.some(
      (each) => method.test(each.name ?? '') && (each.name !== 'nullable' || !isSet(argumentsOf(each)[0], 'false')),
    );
  if (has(/^(change|alter)$/)) return [{ action: 'alter', table, column }];
  // Laravel's columns are required unless they say otherwise.
  const required = call.program.language === 'php' ? !has(/^nullable$/) : has(/^notNull(able)?$/) || isRequired(call);
  const getsValue = has(/^(default(To)?|useCurrent|autoIncrement|(stored|virtual|generated)As)$/) || hasDefault(call);
  return [{ action: 'add', table, column, needsValue: required && !getsValue }];
}

/** `add_column :users, :age`, `migrations.AddField(model_name=…)` and the like. A block may have named the table. */
function plainAction(call: Node, table: string | undefined): Action | undefined {
  const isSchemaCall = /Schema$/.test(receiverOf(call)?.name ?? '') && /^(create|rename)$/.test(call.name ?? '');
  const name = `${call.name?.replaceAll('_', '').toLowerCase()}${isSchemaCall ? 'table' : ''}`;
  const [, action, ...parts] = CALLS.find(([pattern]) => pattern.test(name)) ?? [];
  if (!action) return undefined;
  const given = argumentsOf(call);
  const positional = given.filter(({ kind }) => kind !== 'pair');
  // Alembic names an index before its table.
  if (call.name === 'create_index') positional.shift();
  const step: Partial<Action> = { action, table };
  for (const part of table ? parts.slice(1) : parts) {
    const named = KEYWORDS[part].flatMap(
      (keyword) => given.find((node) => node.kind === 'pair' && node.name === keyword) ?? [],
    );
    step[part] = nameIn(positional.shift() ?? child(named[0], 'value'));
    if (step[part] === undefined) return undefined;
  }
  if (action === 'add') step.needsValue = isRequired(call) && !hasDefault(call);
  const newName = action === 'alter' && nameIn(optionIn(call, /^new_column_name$/));
  if (newName) return { ...(step as Action), action: 'rename', newName };
  const forbidsNull =
    call.name === 'change_column_null'
      ? isSet(positional[0], 'false') && !positional[1]
      : call.name === 'alter_column' && isSet(optionIn(call, /^nullable$/), 'false');
  return { ...(step as Action), ...(forbidsNull && { action: 'require' }) };
}

/** FluentMigrator's `Alter.Table("t").AddColumn("c").AsInt32()` and `Delete.Column("c").FromTable("t")`. */
function fluentActions(call: Node): Action[] {
  const verb = receiverOf(call)?.name;
  const chain = [call, ...chainAfter(call)];
  const argumentOf = (method: RegExp): string | undefined =>
    nameIn(argumentsOf(chain.find(({ name = '' }) => method.test(name)))[0]);
  const [table, newName] = [argumentOf(/Table/), argumentOf(/^To$/)];
  if (!table) return [];
  if (call.name === 'Index') return verb === 'Create' ? [{ action: 'index', table }] : [];
  if (verb !== 'Alter' && call.name?.startsWith('Table')) {
    return [{ action: verb === 'Create' ? 'create' : verb === 'Delete' ? 'drop' : 'rename', table, newName }];
  }
  const isColumn = ({ name = '' }: Node): boolean => /^(Add|Alter)?Column$/.test(name);
  return chain.flatMap((link, at): Action[] => {
    const column = isColumn(link) && nameIn(argumentsOf(link)[0]);
    if (!column) return [];
    if (verb === 'Delete' || verb === 'Rename')
      return [{ action: newName ? 'rename' : 'drop', table, column, newName }];
    if (verb === 'Alter' && link.name !== 'AddColumn') return [{ action: 'alter', table, column }];
    const next = chain.findIndex((other, index) => index > at && isColumn(other));
    const options = chain.slice(at, next < 0 ? undefined : next).map(({ name }) => name);
    return [
      {
        action: 'add',
        table,
        column,
        needsValue: !/\b(Nullable|WithDefault|SetExisting|Identity)/.test(options.join()),
      },
    ];
  });
}

function actionsOf(call: Node): Action[] {
  const [receiver, name = ''] = [receiverOf(call), call.name];
  if (receiver?.kind === 'name' && /^(Alter|Create|Delete|Rename)$/.test(receiver.name ?? ''))
    return fluentActions(call);
  // `DB::table('a')->truncate()`, `knex('a').del()`.
  const emptied =
    /^(truncate|delete|del)$/.test(name) &&
    /^(table|knex)$/.test(receiver?.name ?? '') &&
    nameIn(argumentsOf(receiver)[0]);
  if (emptied) return [{ action: 'empty', table: emptied }];
  if (RUNS_CODE.test(name)) return [{ action: 'run', table: '' }];
  const table = tableAround(call);
  // Alembic's builder has the plain calls, without their table.
  if (table && !name.includes('_')) return builderActions(call, table);
  return [plainAction(call, table) ?? []].flat();
}

/** What one call in a migration does. */
export function callSteps(call: Node): MigrationStep[] {
  // In a chain, every call starts where the first one does.
  const line = child(call, 'callee')?.endLine ?? call.line;
  return actionsOf(call).map((action) => ({ ...action, line }));
}
