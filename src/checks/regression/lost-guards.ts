import type { Edit } from '../../compare/edit.ts';
import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Definition, bindingOf, isLocal, isThis, parameterOf } from '../../semantic/bindings.ts';
import {
  type Fact,
  NOT_NULL,
  type Property,
  changesBetween,
  factsAt,
  guardOf,
  isTested,
} from '../../semantic/conditions.ts';
import { isReachable } from '../../semantic/constants.ts';
import { definitionsAt, originOf } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import {
  argumentsOf,
  decidedBy,
  holderOf,
  isCall,
  isCoalescing,
  isLogical,
  isNegation,
  isPlace,
  rootOf,
  sidesOf,
  testedIn,
  unwrap,
  withWrappers,
  withoutAssertion,
} from '../../semantic/expressions.ts';
import { argumentFor, calleeOf, parametersOf } from '../../semantic/functions.ts';
import { keyOf, mentions } from '../../semantic/keys.ts';
import { nullnessOf } from '../../semantic/nullness.ts';
import { followPaths } from '../../semantic/paths.ts';
import { type Precondition, dereferenceOf, preconditionsOf } from '../../semantic/preconditions.ts';
import { catchesEverything, handlersOf, isCaught, isJump, statementOf } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { MOST_USES, nodesOf, usesAfter, usesBefore, writes } from '../../semantic/uses.ts';
import { child, contains, enclosing, find, functionName } from '../../syntax/nodes.ts';
import { capture, codeOf, isScript, judged, replacing, wordOf } from '../match.ts';
import type { Match } from '../tool.ts';
import { removalOf } from './edit-tool.ts';
import {
  changedElsewhere,
  followsNewHelper,
  isAddedElsewhere,
  isNewlyConditional,
  isRewritten,
  isUsedAnew,
} from './replacement.ts';

export type Fault = 'null' | 'bounds' | 'zero' | 'type';

/** A precondition, or `passed`: a value that is handed to other code, which may need it not to be null. */
type Need = Precondition['property'] | 'passed';

interface Requirement {
  need: Need;
  value: Node;
}

const NEEDS: Record<Need, { fault: Fault; metBy: readonly Property[] }> = {
  nonNull: { fault: 'null', metBy: NOT_NULL },
  passed: { fault: 'null', metBy: ['nonNull', 'truthy'] },
  hasKey: { fault: 'null', metBy: ['hasKey', 'truthy', 'nonNull'] },
  nonEmpty: { fault: 'bounds', metBy: ['nonEmpty'] },
  lowerBound: { fault: 'bounds', metBy: ['lowerBound'] },
  upperBound: { fault: 'bounds', metBy: ['upperBound'] },
  nonZero: { fault: 'zero', metBy: ['nonZero', 'truthy'] },
  typed: { fault: 'type', metBy: ['typed'] },
};
export const STATES: Record<Fault, string> = {
  null: 'null or missing',
  bounds: 'empty or out of range',
  zero: 'zero',
  type: 'of another type',
};
const TAKES_NULL =
  /free|^(delete|len|cap|append|isset|empty|is_?\w+|equals?|valueOf|String|str|repr|bool|Boolean|Array|assign|clear(Timeout|Interval|Immediate)|\w*Quietly|ofNullable|log|debug|info|warn|error|print\w*|sizeof)$/i;
const UNSIGNED = /^(u\w*\d|unsigned|size_t|usize|uint)/;

function requirementsOf(use: Node): Requirement[] {
  const passed = use.kind === 'call' && !isCall(use, TAKES_NULL) ? argumentsOf(use) : [];
  return [
    ...preconditionsOf(use).map(({ property, value }) => ({ need: property, value })),
    ...passed.flatMap((argument): Requirement[] => {
      const value = unwrap((argument.kind === 'pair' && child(argument, 'value')) || argument);
      return isPlace(value) || value.kind === 'call' ? [{ need: 'passed', value }] : [];
    }),
  ];
}

function guardFor(use: Node, { need, value }: Requirement): Fact | undefined {
  if (use.op === '?.' && need === 'nonNull')
    return { subject: keyOf(value), test: use, property: 'nonNull', asserted: false };
  // Go's `value, ok := x.(T)` cannot fail.
  const pattern = use.kind === 'cast' ? holderOf(use) : undefined;
  if (pattern?.kind === 'list' && pattern.parent)
    return { subject: keyOf(value), test: pattern.parent, property: 'typed', asserted: false };
  return guardOf(NEEDS[need].metBy, value);
}

function isStillGuarded(edit: Edit, use: Node, requirement: Requirement): boolean {
  if (requirement.need === 'hasKey' && (isCoalescing(use.parent) || isCall(use.parent, /^(isset|empty)$/))) return true;
  // Where a read out of range gives null, the code may deal with that instead.
  const givesNull =
    use.kind === 'index' && (isScript(use) || traitsOf(use).dynamic) && use.program.language !== 'python';
  if (
    givesNull &&
    NEEDS[requirement.need].fault === 'bounds' &&
    (use.parent?.op === '?.' || (use.role === 'left' && (isCoalescing(use.parent) || isLogical(use.parent))))
  )
    return true;
  // Any new test of the value may be the old one in other words.
  const isReworded = ({ test, property }: Fact): boolean =>
    !edit.isKept(test) && (property === 'tested' || NEEDS[requirement.need].fault === 'bounds');
  return !!guardFor(use, requirement) || factsAt(requirement.value).some(isReworded);
}

/** The old code dereferenced the value on every path anyway, so its test could never fail. */
function wasUsedUntested(value: Node, test: Node): boolean {
  const isBlindUse = (other: Node): boolean => !!dereferenceOf(other) && !isTested(other) && !isCaught(other);
  if (
    usesBefore(value, test).some(
      (other) => isBlindUse(other) && dominates(other, test) && !changesBetween(value, other, test),
    )
  )
    return true;
  const later = new Set(usesAfter(value, test).filter(isBlindUse));
  if (later.size === 0) return false;
  let isAvoidable = false;
  const outcome = followPaths(test, {
    passes: (node) => {
      isAvoidable ||= isJump(node) || writes(node, value);
      return !later.has(node);
    },
  });
  return outcome === 'stopped' && !isAvoidable;
}

/** The function that is given the value tests it for itself. */
function isTestedByCallee(call: Node, value: Node): boolean {
  const callee = calleeOf(call);
  const parameter = callee && parametersOf(callee).find((each) => argumentFor(call, each) === withWrappers(value));
  const [first] = bindingOf(parameter)?.references ?? [];
  return (
    !!first &&
    (!!decidedBy(first) || first.parent?.op === '?.' || sidesOf(first.parent).some(({ kind }) => kind === 'null'))
  );
}

function testsOrSets(word: string): RegExp {
  const before = String.raw`(!|\b(if|unless|not|assert\w*|require\w*|isset)\b)[ (]*[\w.$@>-]{0,80}`;
  return new RegExp(String.raw`\b${word}(\(\))?\s*([?:;<>=]|!=|&[&.]|\|\||is\b|\.nil)|${before}\b${word}\b(?![.(])`);
}

/** A new test that looks like the removed one and cannot do its job: it is of another variable, or of what holds the value. */
function isMisplaced(edit: Edit, test: Node, removedTest: Node, value: Node): boolean {
  const tested = testedIn(test);
  if (!tested || !isPlace(tested)) return false;
  const isInItsPlace =
    test.kind === 'binary' && test.op === removedTest.op && edit.replacementsOf(removedTest).includes(test);
  return isInItsPlace || mentions(value, tested) || mentions(tested, value);
}

/** The change also touches where the value comes from, or tests it in another place. */
function isProvidedFor(edit: Edit, oldValue: Node, value: Node, removedTest: Node): boolean {
  const isChanged = ({ node, kind, value: source }: Definition): boolean => {
    if (!contains(node.program === value.program ? edit.after : edit.before, node)) return false;
    // A default that the removed check gave is part of that check.
    if (kind === 'function' || (node.program !== value.program && contains(statementOf(removedTest), node)))
      return false;
    return !edit.isKept(kind === 'parameter' || !source ? node : source);
  };
  const root = rootOf(value);
  if ([oldValue, value, rootOf(oldValue), root].some((each) => definitionsAt(each).slice(0, MOST_USES).some(isChanged)))
    return true;
  const word = wordOf(value);
  const origin = originOf(value);
  return (
    isUsedAnew(edit, value) ||
    (root !== value && !isThis(root) && isUsedAnew(edit, root)) ||
    isNewlyConditional(edit, value, (test) => !isMisplaced(edit, test, removedTest, value)) ||
    (!isLocal(bindingOf(value)) && followsNewHelper(edit, value)) ||
    (!!parameterOf(root) && isAddedElsewhere(edit, functionName(edit.after) ?? '')) ||
    changedElsewhere(edit, 'added', word).some(({ text }) => testsOrSets(word).test(text)) ||
    (origin.kind === 'call' && isAddedElsewhere(edit, wordOf(origin)))
  );
}

/** A handler catches the failure and goes on with the loop, which may be how the case is now meant to be dealt with. */
function isIgnoredFailure(use: Node): boolean {
  const handlers = isCaught(use) ? handlersOf(enclosing(use, 'try') as Node) : [];
  return handlers.some(
    (handler) =>
      catchesEverything(handler) &&
      !!enclosing(handler, 'loop') &&
      !find(handler, ({ kind }) => kind === 'throw' || kind === 'return'),
  );
}

/** Whether the code shows that the use fails without its guard. */
function canFail(edit: Edit, use: Node, { need, value }: Requirement, { property }: Fact): boolean {
  const { dynamic, nullableTypes, checkedCasts } = traitsOf(value);
  const nullness = NEEDS[need].fault === 'null' ? nullnessOf(value) : 'unknown';
  if (nullness === 'never') return false;
  if (isIgnoredFailure(use)) return false;
  if (need === 'passed') {
    // Where the compiler tracks null, it has accepted the call.
    const isAccepted = nullableTypes && !dynamic && nullness === 'nullable';
    return property === 'nonNull' && !isAccepted && !isRewritten(edit, use) && !isAddedElsewhere(edit, wordOf(use));
  }
  if (need === 'nonNull' && property === 'typed' && !dynamic) return false;
  if (need === 'lowerBound' && UNSIGNED.test(typeOf(value)?.name ?? '')) return false;
  if (need === 'typed' && !checkedCasts) return false;
  return nullness === 'nullable' || !isRewritten(edit, use);
}

interface Loss {
  fault: Fault;
  match: Match;
}

function lossAt(edit: Edit, oldUse: Node, use: Node, requirement: Requirement): Loss | undefined {
  const oldValue = edit.counterpart(requirement.value);
  const guard = oldValue && guardFor(oldUse, { ...requirement, value: oldValue });
  if (!oldValue || !guard || isStillGuarded(edit, use, requirement) || (isCaught(use) && !isCaught(oldUse)))
    return undefined;
  const { test, property } = guard;
  const fault = property === 'typed' ? 'type' : NEEDS[requirement.need].fault;
  if (requirement.need !== 'hasKey' && fault === 'null' && test !== oldUse && wasUsedUntested(oldValue, test))
    return undefined;
  if (!isReachable(use) || (requirement.need === 'passed' && isTestedByCallee(use, requirement.value)))
    return undefined;

  const captures = capture({
    value: requirement.value,
    use,
    check: isNegation(test.parent) ? (test.parent as Node) : test,
  });
  const wasNullSafe = test === oldUse;
  const isTestKept = edit.isKept(test);
  const sure =
    (!guard.asserted || isTestKept) &&
    canFail(edit, use, requirement, guard) &&
    !isProvidedFor(edit, oldValue, requirement.value, test);
  const question = `Can \`${captures.value}\` be ${STATES[fault]} when \`${captures.use}\` runs?`;
  const isAtUse = isTestKept || wasNullSafe || (oldUse.line - test.line <= 1 && !edit.isKept(statementOf(oldUse)));
  const fix = wasNullSafe && !edit.hasRenames ? replacing(use, codeOf(oldUse)) : undefined;
  return {
    fault,
    match: removalOf(edit, test, { captures, ...judged(sure, question), fix }, isAtUse ? use : undefined),
  };
}

/** For each value and kind of fault, the first use that lost its guard, or the first that surely did. */
export const lossesOf = memo((edit: Edit): Loss[] => {
  const losses = new Map<string, Loss & { tries: number }>();
  for (const use of nodesOf(edit.after)) {
    const oldUse = withoutAssertion(use) === use ? edit.counterpart(use) : undefined;
    for (const requirement of oldUse ? requirementsOf(use) : []) {
      const key = `${NEEDS[requirement.need].fault} ${keyOf(requirement.value)}`;
      const known = losses.get(key);
      if (known && (known.match.certainty === 'likely' || known.tries > MOST_USES)) continue;
      const loss = oldUse && lossAt(edit, oldUse, use, requirement);
      if (loss && known) known.tries++;
      if (loss && (!known || loss.match.certainty === 'likely')) losses.set(key, { ...loss, tries: 0 });
    }
  }
  return [...losses.values()];
});
