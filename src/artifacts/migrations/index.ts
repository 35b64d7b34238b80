import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { functionName, walk } from '../../syntax/nodes.ts';
import type { Source } from '../../syntax/source.ts';
import { callSteps } from './calls.ts';
import { sqlSteps } from './sql.ts';
import type { MigrationStep } from './step.ts';

export type { MigrationStep };

const MIGRATION =
  /(^|\/)([\w.-]*migrations?|migrate|alembic\/versions|drizzle|flyway|db\/changelog)\/.*\.(sql|py|rb|php|[cm]?[jt]s|cs|java|kt|go)$|(^|\/)(migrations\.go|(V\d[\d_.]*_|\d{3,})[_-][\w.-]+\.sql)$|\.up\.sql$/i;
const NOT_FORWARD = /(^|[/._-])(down|rollback|undo)(\.sql$|\/)|(^|\/)U\d[\d_.]*__|(\.Designer|ModelSnapshot)\.cs$/i;
const BACKWARD = /^(down(grade)?|reverse\w*|backwards?\w*|revert\w*|rollback\w*|undo\w*|state_operations)$/i;

export function isMigration(path: string): boolean {
  return MIGRATION.test(path) && !NOT_FORWARD.test(path);
}

/** The way back, and what Django changes in its models alone. */
function isNotRun(node: Node): boolean {
  if (node.kind === 'string') return node.parent?.name === 'RunSQL' && node.parent.children[2] === node;
  const name =
    node.kind === 'function' ? functionName(node) : node.kind === 'call' || node.kind === 'pair' ? node.name : '';
  return BACKWARD.test(name ?? '');
}

/** What a migration does, in order. A step whose table or column is computed is left out. */
export const migrationSteps = memo((source: Source): MigrationStep[] => {
  if (source.language === 'sql') return sqlSteps(source.text);
  const steps: MigrationStep[] = [];
  const { program } = source;
  if (!program) return steps;
  walk(program.root, (node) => {
    if (isNotRun(node)) return false;
    if (node.kind === 'call') steps.push(...callSteps(node));
    // A string that is a statement by itself is documentation.
    if (node.kind !== 'string' || !node.role) return true;
    const text = source.text.slice(node.start, node.end);
    const sql = (node.value ?? '').replace(/\\(?=["`])/g, '').replace(/\n[ \t]*[A-Z]+$/, '');
    if (
      /^\s*(--|(alter|create|drop|truncate) +(table|index|unique|type)|update +\S+\s+set\b|delete +from|insert +into)/i.test(
        sql,
      )
    ) {
      const start = node.line + text.slice(0, Math.max(0, text.indexOf(sql.slice(0, 10)))).split('\n').length - 1;
      steps.push(...sqlSteps(sql, start));
    }
    return false;
  });
  return steps.sort((a, b) => a.line - b.line);
});

/** The steps of a migration that its earlier version lacks. */
export function newSteps(before: Source, after: Source): MigrationStep[] {
  const keyOf = (step: MigrationStep): string => JSON.stringify({ ...step, line: 0 });
  const earlier = groupBy(before.text ? migrationSteps(before) : [], keyOf);
  return migrationSteps(after).filter((step) => !earlier.get(keyOf(step))?.pop());
}
