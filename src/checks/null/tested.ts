import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import type { Module } from '../../project/index.ts';
import { bindingOf, isThis, unitOf } from '../../semantic/bindings.ts';
import { NOT_NULL, guardOf } from '../../semantic/conditions.ts';
import { definitionsAt, originOf } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { argumentsOf, decidedBy, isCall, isLogical, isNegation, rootOf } from '../../semantic/expressions.ts';
import { nullnessOf } from '../../semantic/nullness.ts';
import { liesBetween } from '../../semantic/paths.ts';
import { isEarlyExit } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { MOST_USES, occurrencesOf, usesAfter, usesBefore, writes } from '../../semantic/uses.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, isC, quote, replacing } from '../match.ts';
import { isSettled, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { mayBeRuledOut } from './correlation.ts';
import { type Failure, firstFailure } from './paths.ts';
import { nullWord, report, shortly } from './report.ts';
import { type NullTest, isAboutNull, isExpected, nullTestOf, surelyFailing } from './uses.ts';

/** A test further on is more often needless than late. */
const MOST_LINES_LATE = 15;
/** Further from a test, other conditions have often ruled null out. */
const MOST_LINES_AFTER = 36;

export function isUntestedUse(value: Node): boolean {
  return !!surelyFailing(value) && !guardOf([...NOT_NULL, 'tested', 'nonEmpty'], value) && !isExpected(value);
}

/** `a?.b` and `a && a.b` are often written from habit where `a` is a variable. On a field of data, they are meant. */
export function isMeant(value: Node): boolean {
  const origin = originOf(value);
  const isData = origin.kind === 'member' && bindingOf(rootOf(origin))?.kind !== 'import';
  return isData && typeOf(value)?.nullable !== false;
}

/** The test only guards the rest of its own expression. */
function isInPassing({ node, form }: NullTest): boolean {
  return form === 'safe' || (form === 'truth' && node.role === 'left' && !isC(node));
}

/** A macro that stands for a loop sets its variable, and tests it before each round. */
function isCursorOfMacro({ role, parent }: Node): boolean {
  return role === 'argument' && isCall(parent, /for_?each/i);
}

/** `while (item && !fits(item))` is written where the search is known to succeed, too. */
function endsSearch({ node }: NullTest): boolean {
  return isLogical(node.parent) && decidedBy(node)?.kind === 'loop';
}

/** In settled code, a test that only guards a use is more often needless than missing further on. */
function mayBeNeedless(module: Module, value: Node, { node }: NullTest): boolean {
  const asksForNull = /^===?$/.test(node.op ?? '') || isNegation(node.parent) || /nil|null/i.test(node.name ?? '');
  return isSettled(module) && !asksForNull && nullnessOf(value) !== 'nullable';
}

/** The same `?.` on a use that only reads a member. */
function nullSafeFix({ value, use }: Failure, test: NullTest): Match['fix'] {
  const rest = use.program.text.slice(value.end, use.end);
  const isRead = use.kind === 'member' && use.role !== 'target' && rest.startsWith('.');
  const operator = use.program.language === 'ruby' ? '&' : '?';
  return test.node.op === '?.' && isRead ? replacing(use, codeOf(value) + operator + rest) : undefined;
}

function matchOf(module: Module, failure: Failure, test: NullTest, remark: string, sure: boolean): Match {
  const reason = `\`${shortly(failure.value)}\` is ${nullWord(test.node)}${remark}`;
  const steps = [stepAt({ module, node: test.node }, module, `allows for ${nullWord(test.node)}`)];
  return { ...report(module, failure, { reason, steps, sure }), fix: nullSafeFix(failure, test) };
}

/** The value is used first and tested after, so the test comes too late. */
function usedBeforeTest(module: Module, early: Node, test: NullTest): Match | undefined {
  const [use, decision] = [surelyFailing(early), decidedBy(test.node)];
  if (!use || !decision || !isAboutNull(test, use) || decision.kind !== 'if') return undefined;
  // The test is needless.
  if (nullnessOf(early) === 'never') return undefined;
  // A callback runs later, when the value may have become null.
  if (unitOf(early) !== unitOf(decision) || isInPassing(test)) return undefined;
  const remark = `. The test \`${quote(child(decision, 'condition') ?? decision, 40)}\` on line ${test.node.line} comes too late`;
  const isNear = test.node.line - early.line <= MOST_LINES_LATE;
  return matchOf(
    module,
    { value: early, use },
    test,
    remark,
    isNear && (isEarlyExit(decision) || test.form === 'explicit'),
  );
}

/** The function tests a value for null in one place, and uses it with no test in another. */
export function contradictedTest(module: Module, value: Node, compilerChecks: boolean): Match | undefined {
  const test = nullTestOf(value);
  if (!test || isThis(value) || argumentsOf(value).length > 0 || (compilerChecks && test.form !== 'explicit'))
    return undefined;
  if (!occurrencesOf(value).slice(0, MOST_USES).some(isUntestedUse) || guardOf(NOT_NULL, value)) return undefined;
  if (isC(value) && occurrencesOf(value).slice(0, MOST_USES).some(isCursorOfMacro)) return undefined;
  const early = usesBefore(value, value).find(
    (use) =>
      isUntestedUse(use) &&
      dominates(use, value) &&
      !liesBetween(use, value, (node) => writes(node, value) || writes(node, rootOf(value))),
  );
  if (early) return compilerChecks ? undefined : usedBeforeTest(module, early, test);
  const failure = firstFailure({ value, from: test.node });
  if (!failure || !surelyFailing(failure.value)) return undefined;
  const isAlwaysNull = !!guardOf(['null', 'falsy'], failure.value);
  // Nobody asks for the length of a string that is known to be empty.
  if (!isAboutNull(test, failure.use) && !(isAlwaysNull && failure.use.name === 'length')) return undefined;
  if (isAlwaysNull)
    return matchOf(
      module,
      failure,
      test,
      `, and the test on line ${test.node.line} lets it run only in that case`,
      true,
    );
  // A later test is judged by itself.
  const isRetested = usesAfter(value, test.node).some((use) => use.start < failure.value.start && nullTestOf(use));
  // In Go, a result is there whenever its error is nil.
  const hasError = traitsOf(value).pairedResults && definitionsAt(value).some(({ path }) => path[0] === 0);
  if (
    isRetested ||
    hasError ||
    compilerChecks ||
    nullnessOf(value) === 'never' ||
    mayBeRuledOut(test.node, failure.value)
  )
    return undefined;
  return matchOf(
    module,
    failure,
    test,
    `, a case that line ${test.node.line} allows for`,
    (!isInPassing(test) || isMeant(value)) &&
      !mayBeNeedless(module, value, test) &&
      !endsSearch(test) &&
      failure.value.line - test.node.line <= MOST_LINES_AFTER,
  );
}
