import type { Node } from '../../languages/program.ts';
import { isThis } from '../../semantic/bindings.ts';
import { conditionsAt } from '../../semantic/conditions.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import type { Condition } from '../../semantic/graph.ts';
import { keyOf } from '../../semantic/keys.ts';
import { writesOf } from '../../semantic/patterns.ts';
import { statementOf } from '../../semantic/statements.ts';
import { child, walk } from '../../syntax/nodes.ts';
import { valuesIn } from '../regression/replacement.ts';

// One condition often implies that a value is not null, as `found` does for `item`. These tests look for such a link.

/** The outcomes that every path to `place` has had, and that were not yet settled at `since`. */
export function conditionsSince(since: Node, place: Node): Condition[] {
  const settled = new Set(conditionsAt(since));
  return conditionsAt(place).filter((condition) => !settled.has(condition) && condition.test !== since);
}

/** The variables that the code around a step tests, reads or writes together with it. */
function companionsOf(from: Node, use: Node): Set<string> {
  const statement = statementOf(from);
  const companions = [
    ...valuesIn(child(statement, 'condition') ?? statement),
    ...conditionsSince(use, from).flatMap(({ test }) => valuesIn(test)),
  ];
  walk(statement, (node) => void companions.push(...writesOf(node).map(({ target }) => target)));
  return new Set(companions.filter((node) => !isThis(node)).map(keyOf));
}

/** A condition between the step that gives null and the use may rule that case out. */
export function mayBeRuledOut(from: Node, use: Node): boolean {
  const between = conditionsSince(from, use);
  const companions = between.length > 0 ? companionsOf(from, use) : new Set<string>();
  const isCompanion = (node: Node): boolean => companions.has(keyOf(node));
  // A flag stands for the conditions under which it is set.
  const sourcesOf = (value: Node): Node[] =>
    value.kind === 'boolean' ? conditionsSince(use, value).map(({ test }) => test) : [value];
  const isDerived = (node: Node): boolean =>
    definitionsAt(node).some(({ value }) => !!value && sourcesOf(value).flatMap(valuesIn).some(isCompanion));
  return between.some(({ test, subject }) =>
    valuesIn(subject ?? test).some((node) => isCompanion(node) || isDerived(node)),
  );
}
