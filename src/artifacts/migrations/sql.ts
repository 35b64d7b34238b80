import type { Action, MigrationStep } from './step.ts';

const WORD = String.raw`(?:"[^"]+"|\x60[^\x60]+\x60|\[[^\]]+\]|\w+)`;
/** Captures a name without its schema. */
const NAME = String.raw`(?:${WORD}\.){0,2}(${WORD})(?=[\s(),]|$)`;
const IF_EXISTS = String.raw`(?:if (?:not )?exists )?(?:only )?`;
const CONSTRAINT = String.raw`(?!(?:constraint|primary|foreign|unique|check|index|key|fulltext|partition|projection|table)\b)`;
const COLUMN = `(?:column |(?!column\\b)${CONSTRAINT})${IF_EXISTS}${NAME}`;

function pattern(source: string): RegExp {
  return new RegExp(`^${source.replaceAll(' ', String.raw`\s+`)}`, 'i');
}

const ALTER_TABLE = pattern(`alter table ${IF_EXISTS}${NAME}`);
const STATEMENTS: [RegExp, Action['action']][] = [
  [pattern(`create (?:temp |temporary |virtual )?table ${IF_EXISTS}${NAME}`), 'create'],
  [pattern(`drop table ${IF_EXISTS}${NAME}`), 'drop'],
  [pattern(`rename table ${NAME} to ${NAME}`), 'rename'],
  [pattern(`truncate (?:table )?${NAME}`), 'empty'],
  [pattern(`delete from ${NAME}\\s*$`), 'empty'],
  [pattern(`(?:update|delete from|insert (?:or \\w+ |ignore )?into) ${NAME}`), 'write'],
  [pattern(`create (?:unique )?index (?:\\S+ ){0,5}?on (?:only )?${NAME}`), 'index'],
];
const CLAUSES: [RegExp, Action['action']][] = [
  [pattern(`add ${COLUMN}`), 'add'],
  [pattern(`drop ${COLUMN}`), 'drop'],
  [pattern(`rename ${COLUMN} to ${NAME}`), 'rename'],
  [pattern(`alter ${COLUMN} set not null`), 'require'],
  [pattern(`(?:alter|modify|change) ${COLUMN}`), 'alter'],
];
const RENAME_TABLE = pattern(`rename to ${NAME}`);
const SOURCE = new RegExp(String.raw`\b(?:from|join)\s+${NAME}`, 'gi');
const GETS_VALUE = /\b((?<!\bset\s)default|generated|identity|auto_?increment|(big|small)?serial|as)\b/i;

/** Where goose, dbmate and sql-migrate start the way back. */
const DOWN = /^--\s*(\+goose|\+migrate|migrate:)\s*down\b/im;

function unquoted(name = ''): string {
  return name.replace(/^["`[]|["`\]]$/g, '');
}

function clauseOf(table: string, clause: string): Action | undefined {
  const newTable = RENAME_TABLE.exec(clause)?.[1];
  if (newTable) return { action: 'rename', table, newName: unquoted(newTable) };
  for (const [start, action] of CLAUSES) {
    const [whole, column, newName] = start.exec(clause) ?? [];
    if (!whole) continue;
    const rest = clause.slice(whole.length);
    const needsValue = action === 'add' && /\bnot\s+null\b/i.test(rest) && !GETS_VALUE.test(rest);
    const isComputed = action === 'add' && /\bas\b(?!\s+identity)/i.test(rest);
    return { action, table, column: unquoted(column), newName: newName && unquoted(newName), needsValue, isComputed };
  }
  return undefined;
}

/** The steps of SQL that starts on `firstLine`. */
export function sqlSteps(sql: string, firstLine = 1): MigrationStep[] {
  const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
  // Comments, strings and the bodies of functions run nothing, and may hold semicolons.
  const code = (sql.split(DOWN)[0] ?? '').replace(
    /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*'|(?<=\bas\s{1,9})(\$\w*\$)[^]*?(?:\1|$)/gi,
    (text) => (/^['$]/.test(text) ? `'${blank(text.slice(1))}` : blank(text)),
  );
  const steps: MigrationStep[] = [];
  let [line, counted] = [firstLine, 0];
  const add = (action: Action | undefined, offset: number): void => {
    for (; counted < offset; counted++) if (code[counted] === '\n') line++;
    if (action) steps.push({ ...action, line });
  };
  for (const { 0: statement, index } of code.matchAll(/[^;\s][^;]*/g)) {
    const [start, table] = ALTER_TABLE.exec(statement) ?? [];
    if (start) {
      const clauses = statement.slice(start.length).replace(/\([^()]*\)/g, blank);
      for (const clause of clauses.matchAll(/[^,\s][^,]*/g)) {
        add(clauseOf(unquoted(table), clause[0]), index + start.length + clause.index);
      }
      continue;
    }
    const [form, action] = STATEMENTS.find(([each]) => each.test(statement)) ?? [];
    const sources = action === 'write' ? [...statement.matchAll(SOURCE)].map(([, each]) => unquoted(each)) : undefined;
    const [, name, newName] = form?.exec(statement) ?? [];
    if (action) add({ action, table: unquoted(name), newName: newName && unquoted(newName), sources }, index);
  }
  return steps;
}
