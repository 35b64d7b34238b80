import { groupBy } from '../../core/groups.ts';
import { child, enclosing, functionName } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { dominates, isStatement, onlyBranch } from '../faults/control.ts';
import { isCall, isLiteral, keyOf, wordOf } from '../faults/expression.ts';
import { capture, hasImplicitThis, isC, judged } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { functionsByName } from '../faults/nullness.ts';
import { occurrencesOf, parameterOf, usesAfter, usesBefore, writerOf } from '../faults/variables.ts';
import { resourceOf } from '../faults/vocabulary.ts';
import { type Edit, editTool, isAddedElsewhere, isSlight, lossOf } from './edit.ts';

const CONSTRUCTOR = /^(constructor|__init__|__construct|initialize)$/;

/** Undefined where nothing is amiss. */
type Doubt = 'sure' | 'unsure' | undefined;

/** A write that one path skips: it sits in a loop, or in an `if` with no other branch. */
function isSkippable(write: Node): boolean {
  const outer = write.parent?.kind === 'block' ? write.parent.parent : write.parent;
  return outer?.kind === 'loop' || (!!outer && !!onlyBranch(outer));
}

/** Whether the first of these uses that reads the variable can come before any write. */
function readsUnset(uses: Node[]): Doubt {
  const at = uses.findIndex((use) => !writerOf(use));
  const read = uses[at];
  const writes = uses.slice(0, at).flatMap((use) => writerOf(use) ?? []);
  if (!read || writes.some((write) => write.kind === 'loop' || dominates(write, read))) return undefined;
  return writes.length <= 1 && writes.every(isSkippable) ? 'sure' : 'unsure';
}

const fieldUses = memo((program: Program) => {
  const members = program.all('member').filter((member) => child(member, 'object')?.name === 'this');
  const bareFields = hasImplicitThis(program) ? program.all('name') : [];
  return groupBy([...members, ...bareFields], wordOf);
});

function readsUnsetField(program: Program, name: string): Doubt {
  const uses = fieldUses(program).get(name) ?? [];
  if (uses.every((use) => writerOf(use))) return undefined;
  const provided = uses.some((use) => child(writerOf(use), 'value')) || functionsByName(program).has(name);
  return provided ? 'unsure' : 'sure';
}

/** `int total = 0` became `int total`. */
function bareDeclaration({ after, newer }: Edit, declaration: Node, variable: Node, value: Node): Doubt {
  if (newer.kind !== 'function') return isLiteral(value) ? undefined : readsUnsetField(after, wordOf(variable));
  const doubt = readsUnset(usesAfter(variable, declaration));
  if (isC(after)) return declaration.modifiers.includes('static') ? undefined : doubt;
  // The other compilers refuse to read an unset variable.
  return after.language === 'javascript' && value.kind !== 'null' && doubt ? 'unsure' : undefined;
}

/** The whole assignment went. */
function removedAssignment({ after, older, newer }: Edit, variable: Node, value: Node): Doubt {
  if (CONSTRUCTOR.test(functionName(older) ?? '') && /^(this\.|@)/.test(keyOf(variable))) {
    const doubt =
      value.kind === 'null' && after.language !== 'python' ? undefined : readsUnsetField(after, wordOf(variable));
    return doubt && child(enclosing(newer, 'class'), 'base') ? 'unsure' : doubt;
  }
  const isFirst = variable.kind === 'name' && usesBefore(variable, variable).length === 0 && !parameterOf(variable);
  const isBlank = isLiteral(value) || ((value.kind === 'list' || value.kind === 'map') && value.children.length === 0);
  if (!isFirst || !isBlank || newer.kind !== 'function' || !/^(python|php)$/.test(after.language)) return undefined;
  return readsUnset(occurrencesOf(variable, newer));
}

function report(edit: Edit, older: Node, variable: Node, doubt: Doubt, place?: Node): Match[] {
  if (!doubt) return [];
  const captures = capture(edit.before, { variable, before: older });
  const sure = doubt === 'sure' && isSlight(edit) && !isAddedElsewhere(edit, wordOf(variable));
  const question = `Without \`${captures.before}\`, can \`${captures.variable}\` be read before it has a value?`;
  return [lossOf(edit, older, { captures, ...judged(sure, question) }, place)];
}

export const droppedInitialisation = editTool(
  'dropped-initialisation',
  'A variable or field that is still read lost its first value.',
  (edit) => {
    const assigns = groupBy(edit.fresh, (node) => (node.kind === 'assign' ? wordOf(child(node, 'target')) : undefined));
    const clearsAnew = edit.fresh.some((node) => isCall(node, /set|zero|calloc/i));
    return edit.gone.filter(isStatement).flatMap((older) => {
      const cleared = isCall(older, /^(memset|bzero|ZeroMemory)$/) && !clearsAnew ? resourceOf(older) : undefined;
      if (cleared)
        return report(edit, older, cleared, occurrencesOf(cleared, edit.newer).length > 0 ? 'unsure' : undefined);

      const [variable, value] = older.kind === 'assign' ? [child(older, 'target'), child(older, 'value')] : [];
      const successors = assigns.get(wordOf(variable)) ?? [];
      if (!variable || !value || successors.some((assign) => child(assign, 'value'))) return [];
      const declaration = older.declares ? successors[0] : undefined;
      const doubt = declaration
        ? bareDeclaration(edit, declaration, variable, value)
        : removedAssignment(edit, variable, value);
      return report(edit, older, variable, doubt, declaration);
    });
  },
);
