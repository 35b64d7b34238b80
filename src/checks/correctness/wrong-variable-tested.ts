import type { Node } from '../../languages/program.ts';
import { bindingOf, isLocal, isWrite, unitOf } from '../../semantic/bindings.ts';
import { changesBetween, conditionsAt, isKnown } from '../../semantic/conditions.ts';
import { decidedBy, isPlace, rootOf, sidesOf, testedIn, unwrap } from '../../semantic/expressions.ts';
import { keyOf, mentions, same } from '../../semantic/keys.ts';
import { leaves, neighbourOf, statementsOf } from '../../semantic/statements.ts';
import { usesAfter, usesBefore, writes } from '../../semantic/uses.ts';
import { child, contains, find } from '../../syntax/nodes.ts';
import { codeOf, isC, matchAt, quote, replacing, sourceTool, wordsOf } from '../match.ts';
import { isErrorVariable } from '../shared/errors.ts';
import type { Match } from '../tool.ts';

/** The last thing that an assignment sets, which in Go is the error. */
function resultOf(assign: Node | undefined): Node | undefined {
  const value = assign?.kind === 'assign' ? child(assign, 'value') : undefined;
  const target = value && /^(call|index|cast)$/.test(unwrap(value).kind) ? child(assign, 'target') : undefined;
  const result = target?.kind === 'list' && target.program.language === 'go' ? target.children.at(-1) : target;
  return isPlace(result) ? result : undefined;
}

/** The same test was made above, of the value that it still has, and this place lies past its failure. */
function wasPassed(condition: Node, tested: Node, assign: Node): boolean {
  return conditionsAt(assign).some(({ test }) => {
    const earlier = decidedBy(test);
    const isSame = !!earlier && keyOf(child(earlier, 'condition')) === keyOf(condition) && !contains(earlier, assign);
    return isSame && !changesBetween(tested, test, tested);
  });
}

/** The two statements above set the tested variable and made the same test. */
function repeatsCheckAbove(condition: Node, tested: Node, assign: Node): boolean {
  const [earlier, check] = [neighbourOf(assign, -2), neighbourOf(assign, -1)];
  if (check?.kind !== 'if' || keyOf(child(check, 'condition')) !== keyOf(condition)) return false;
  const [first, second] = [earlier, assign].map((each) => unwrap(child(each, 'value') ?? assign).name);
  return (
    first === second &&
    same(resultOf(earlier), tested) &&
    !mentions(child(check, 'then'), tested) &&
    !mentions(assign, tested)
  );
}

function isTestedLater(result: Node, assign: Node): boolean {
  return usesAfter(result, assign).some((use) => decidedBy(use.parent?.kind === 'binary' ? use.parent : use));
}

/** `team = findTeam(); if (!user) return`. */
function testOfOlderValue(check: Node): Match[] {
  const [condition, init] = [child(check, 'condition'), child(check, 'init')];
  const assign = init ?? (check.role ? undefined : neighbourOf(check, -1));
  const [result, tested] = [resultOf(assign), testedIn(condition)];
  if (!condition || !assign || !result || !tested || !isPlace(tested) || mentions(condition, result)) return [];
  if (writes(assign, tested) || (tested.kind !== 'name' && mentions(assign, rootOf(tested)))) return [];
  // C and C++ may set an argument through a reference.
  if (isC(check) && mentions(assign, tested)) return [];
  // `if closeErr := f.Close(); err == nil { err = closeErr }` keeps the first error.
  const isOtherError = !!init && condition.op !== '==' && isErrorVariable(result) && isErrorVariable(tested);
  const isRepeated = (): boolean =>
    (repeatsCheckAbove(condition, tested, assign) && !mentions(child(check, 'then'), result)) ||
    (usesBefore(tested, assign).length > 1 && leaves(child(check, 'then')) && wasPassed(condition, tested, assign));
  if (isTestedLater(result, assign) || !(isOtherError || isRepeated())) return [];
  const isDropped = result.name === '_';
  const slip = isDropped
    ? `The error on line ${assign.line} is dropped, so this tests an older \`${quote(tested)}\` and a failure goes unnoticed`
    : `This tests \`${quote(tested)}\` where \`${quote(result)}\` has just been set, so a failure goes unnoticed`;
  return [matchAt(condition, { slip }, { fix: isDropped ? undefined : replacing(tested, codeOf(result)) })];
}

/** C's `*out = malloc(size); if (!out)`. */
function testOfOuterPointer(check: Node): Match[] {
  const assign = check.role || !isC(check) ? undefined : neighbourOf(check, -1);
  const [target, value, tested] = [
    child(assign, 'target'),
    child(assign, 'value'),
    testedIn(child(check, 'condition')),
  ];
  if (assign?.declares || target?.op !== '*' || !tested || !value || unwrap(value).kind !== 'call') return [];
  if (!same(target.children[0], tested)) return [];
  const slip = `This tests \`${quote(tested)}\` where \`${quote(target)}\` has just been set, so a failure goes unnoticed`;
  return [matchAt(tested, { slip }, { fix: replacing(tested, codeOf(target)) })];
}

/** `if (port.cable != link) port.radio = link`. */
function testOfOtherField(check: Node): Match[] {
  const [condition, branch] = [child(check, 'condition'), child(check, 'then')];
  const [tested, wanted] = /^!==?$/.test(condition?.op ?? '') ? sidesOf(condition) : [];
  if (tested?.kind !== 'member' || !isPlace(wanted) || mentions(branch, tested)) return [];
  const field = statementsOf(branch)
    .filter((statement) => statement.op === '=' && same(child(statement, 'value'), wanted))
    .map((assign) => child(assign, 'target'))
    .find((target) => target?.kind === 'member' && same(child(target, 'object'), child(tested, 'object')));
  // `_name` may be the field behind the property `name`.
  if (!field || wordsOf(field.name).includes(wordsOf(tested.name))) return [];
  return [
    matchAt(tested, {
      slip: `This tests \`${quote(tested)}\`, but it is \`${quote(field)}\` that is then brought up to date`,
    }),
  ];
}

/** Go's `if closeErr != nil { return err }`, where `err` is known to be nil. */
function reportOfOtherError(check: Node): Match[] {
  const [condition, branch] = [child(check, 'condition'), child(check, 'then')];
  const tested = condition?.op === '!=' && check.program.language === 'go' ? testedIn(condition) : undefined;
  if (!tested || !isErrorVariable(tested) || mentions(branch, tested)) return [];
  const other = find(branch, (node) => isErrorVariable(node) && isLocal(bindingOf(node)));
  if (!other || isWrite(other) || !isKnown('null', other)) return [];
  // Where the function ends with the same return, this failure is meant to be passed over.
  if (keyOf(statementsOf(branch).at(-1)) === keyOf(statementsOf(child(unitOf(check), 'body')).at(-1))) return [];
  const slip = `\`${tested.name}\` has failed, but this passes on \`${other.name}\`, which is nil here`;
  return [matchAt(other, { slip }, { fix: replacing(other, codeOf(tested)) })];
}

export const wrongVariableTested = sourceTool(
  'wrong-variable-tested',
  'A check tests or reports an older variable, and not the one that was just set.',
  (_, code) =>
    code
      .all('if')
      .flatMap((check) => [
        ...testOfOlderValue(check),
        ...testOfOuterPointer(check),
        ...testOfOtherField(check),
        ...reportOfOtherError(check),
      ]),
);
