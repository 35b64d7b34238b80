import type { Node } from '../../languages/program.ts';
import { bindingOf, definitionsBy } from '../../semantic/bindings.ts';
import { changesBetween, conditionsAt } from '../../semantic/conditions.ts';
import { decidedBy, isPlace, testedIn, unwrap } from '../../semantic/expressions.ts';
import { keyOf, mentions, same } from '../../semantic/keys.ts';
import { leaves, neighbourOf } from '../../semantic/statements.ts';
import { usesAfter } from '../../semantic/uses.ts';
import { child, contains } from '../../syntax/nodes.ts';
import { codeOf, matchAt, replacing, sourceTool } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import type { Match } from '../tool.ts';

/** The last thing that an assignment sets, which in Go is the error. */
function resultOf(assign: Node | undefined): Node | undefined {
  const value = assign?.kind === 'assign' ? child(assign, 'value') : undefined;
  const target = value && /^(call|index|cast)$/.test(unwrap(value).kind) ? child(assign, 'target') : undefined;
  const result = target?.kind === 'list' && target.program.language === 'go' ? target.children.at(-1) : target;
  return isPlace(result) && result?.name !== '_' ? result : undefined;
}

/** The same test was made above, of the value that it still has, and this place lies past its failure. */
function wasPassed(condition: Node, tested: Node, assign: Node): boolean {
  return conditionsAt(assign).some(({ test }) => {
    const earlier = decidedBy(test);
    const isSame = keyOf(child(earlier, 'condition')) === keyOf(condition) && !!earlier && !contains(earlier, assign);
    return isSame && !changesBetween(tested, test, tested);
  });
}

function wrongTest(check: Node): Match[] {
  const [condition, init] = [child(check, 'condition'), child(check, 'init')];
  const assign = init ?? (check.role ? undefined : neighbourOf(check, -1));
  const [result, tested] = [resultOf(assign), testedIn(condition)];
  if (!condition || !assign || !result || !tested || !isPlace(tested) || mentions(condition, result)) return [];
  if (definitionsBy(assign).some(({ binding }) => binding === bindingOf(tested)) || same(tested, result)) return [];
  const isOtherError = !!init && isErrorVariable(result) && isErrorVariable(tested);
  if (!isOtherError && (!leaves(child(check, 'then')) || (mentions(assign, tested) && tested.kind !== 'name')))
    return [];
  if (
    usesAfter(result, assign).some(
      (use) => testedIn(child(decidedBy(use.parent?.kind === 'binary' ? use.parent : use), 'condition')) === use,
    )
  )
    return [];
  if (!isOtherError && !wasPassed(condition, tested, assign)) return [];
  return [matchAt(condition, { tested, result }, { fix: replacing(tested, codeOf(result)) })];
}

export const wrongVariableTested = sourceTool(
  'wrong-variable-tested',
  'The check after an assignment tests an older variable, and the new one goes unchecked.',
  (_, code) => code.all('if').flatMap(wrongTest),
);
