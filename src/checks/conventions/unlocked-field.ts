import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { type Binding, bindingOf } from '../../semantic/bindings.ts';
import { callsByName } from '../../semantic/functions.ts';
import { nodesOf, routineOf, writerOf } from '../../semantic/uses.ts';
import { isPlace } from '../../semantic/expressions.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { child, enclosing, find } from '../../syntax/nodes.ts';
import { codeOf } from '../match.ts';
import { hasWrittenLine, moduleTool } from '../project/change.ts';
import { isLock } from '../shared/resources.ts';
import type { Match } from '../tool.ts';
import { departureAt, habitAmong, nearest } from './habit.ts';

const LEAST = 3;
const LOCKING =
  /\b(synchronized|synchronize|lock_guard|unique_lock|withLock)\b|\block ?\(|\.R?Lock\(\)|\bMonitor\.(Try)?Enter\b|with self\.\w*lock/;

/** Its function takes a lock somewhere before it. */
const isLocked = memo((use: Node): boolean => {
  const routine = routineOf(use);
  const before = use.program.text.slice(routine.start, use.start);
  return LOCKING.test(before) || nodesOf(routine).some((node) => node.start < use.start && isLock(node));
});

function isGetter(routine: Node): boolean {
  const [only, other] = statementsOf(child(routine, 'body'));
  return (
    !other &&
    (only?.kind === 'return' || isPlace(only)) &&
    !find(only, ({ kind }) => kind === 'index' || kind === 'call')
  );
}

/** It builds the object, only gives a value back, or is called in its own file, where the caller may hold the lock. */
function isExempt(routine: Node): boolean {
  const { kind, name = '', modifiers, program } = routine;
  return (
    kind !== 'function' ||
    isGetter(routine) ||
    modifiers.includes('constructor') ||
    modifiers.includes('private') ||
    /^_|^~|^(new|init|dispose|close)|locked|unsafe|nolock/i.test(name) ||
    (program.language === 'go' && /^[a-z]/.test(name)) ||
    callsByName(program).has(name) ||
    (program.language === 'ruby' && program.all('name').some((node) => node.name === name))
  );
}

function isChanged(use: Node): boolean {
  const outer = use.role === 'object' && use.parent?.kind === 'index' ? use.parent : use;
  return (
    !!writerOf(outer) || /^(add|put|remove|clear|append|pop)/i.test((use.role === 'object' && use.parent?.name) || '')
  );
}

function unlocked(module: Module, field: Binding, uses: Node[]): Match[] {
  const declaration = field.definitions[0]?.node;
  if (declaration && /volatile|atomic|concurrent|\bsync\.|\bchan\b/i.test(codeOf(declaration))) return [];
  const byRoutine = groupBy(field.references, routineOf);
  const firstUses = [...byRoutine].flatMap(([routine, [first]]) =>
    first && (isLocked(first) || !isExempt(routine)) ? first : [],
  );
  return uses.flatMap((use) => {
    const routine = routineOf(use);
    if (byRoutine.get(routine)?.[0] !== use || isExempt(routine) || LOCKING.test(codeOf(routine))) return [];
    const others = nearest(firstUses, use);
    const habit = habitAmong(others, isLocked, LEAST);
    const isShared = habit && field.references.some((other) => isChanged(other) && isLocked(other));
    return isShared && !isLocked(use) ? departureAt(module, use, habit, { field: field.name }) : [];
  });
}

export const unlockedField = moduleTool(
  'unlocked-field',
  'A method uses a field without the lock that the other methods take for it.',
  (module) => {
    if (!LOCKING.test(module.program.text)) return [];
    const written = [...module.program.all('member'), ...module.program.all('name')].filter(
      (node) => hasWrittenLine(module, node.line) && child(enclosing(node, 'function'), 'body'),
    );
    return [...groupBy(written, bindingOf)].flatMap(([binding, uses]) =>
      binding?.kind === 'field' ? unlocked(module, binding, uses) : [],
    );
  },
);
