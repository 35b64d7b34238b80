import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Module } from '../../project/index.ts';
import { bindingOf, isLocal, isThis } from '../../semantic/bindings.ts';
import { NOT_NULL, conditionsAt, guardOf } from '../../semantic/conditions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { argumentsOf, decidedBy, rootOf } from '../../semantic/expressions.ts';
import { callsOf } from '../../semantic/functions.ts';
import { nullnessOf } from '../../semantic/nullness.ts';
import { liesBetween } from '../../semantic/paths.ts';
import { isCaught, isEarlyExit } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { MOST_USES, occurrencesOf, routineOf, usesAfter, usesBefore, writerOf, writes } from '../../semantic/uses.ts';
import { child, dottedName } from '../../syntax/nodes.ts';
import { codeOf, quote, replacing } from '../match.ts';
import { hasWrittenLine, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { mayBeRuledOut } from './correlation.ts';
import { type Failure, firstFailure } from './paths.ts';
import { nullWord, report, shortly } from './report.ts';
import { type NullTest, failingUseOf, isAboutNull, nullTestOf } from './uses.ts';

/** So many other functions must test a field for that to be the rule. */
const FEWEST_TESTING = 2;

/** A Go method may accept a nil receiver. */
function surelyFailing(value: Node): Node | undefined {
  const use = failingUseOf(value);
  return value.program.language === 'go' && use?.role === 'callee' && !/err$/i.test(value.name ?? '') ? undefined : use;
}

function isUntestedUse(value: Node): boolean {
  return !!surelyFailing(value) && !guardOf([...NOT_NULL, 'tested', 'nonEmpty'], value) && !isCaught(value);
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
  const remark = `. The test \`${quote(child(decision, 'condition') ?? decision, 40)}\` on line ${test.node.line} comes too late`;
  return matchOf(module, { value: early, use }, test, remark, isEarlyExit(decision) || test.form === 'explicit');
}

/** The function tests a value for null in one place, and uses it with no test in another. */
export function contradictedTest(module: Module, value: Node, compilerChecks: boolean): Match | undefined {
  const test = nullTestOf(value);
  if (!test || isThis(value) || argumentsOf(value).length > 0 || (compilerChecks && test.form !== 'explicit'))
    return undefined;
  // `?.` is often written from habit, so it does not outweigh a declared type.
  if (test.form === 'safe' && typeOf(value)?.nullable === false) return undefined;
  if (!occurrencesOf(value).slice(0, MOST_USES).some(isUntestedUse) || guardOf(NOT_NULL, value)) return undefined;
  const early = usesBefore(value, value).find(
    (use) =>
      isUntestedUse(use) &&
      dominates(use, value) &&
      !liesBetween(use, value, (node) => writes(node, value) || writes(node, rootOf(value))),
  );
  if (early) return compilerChecks ? undefined : usedBeforeTest(module, early, test);
  const failure = firstFailure({ value, from: test.node });
  if (!failure || !surelyFailing(failure.value) || !isAboutNull(test, failure.use)) return undefined;
  if (guardOf(['null', 'falsy'], failure.value))
    return matchOf(module, failure, test, `, and after the test on line ${test.node.line} it runs only then`, true);
  // A later test is judged by itself.
  const isRetested = usesAfter(value, test.node).some((use) => use.start < failure.value.start && nullTestOf(use));
  if (isRetested || compilerChecks || nullnessOf(value) === 'never' || mayBeRuledOut(test.node, failure.value))
    return undefined;
  return matchOf(module, failure, test, `, a case that line ${test.node.line} allows for`, true);
}

const byName = memo((program: Program) =>
  groupBy([...program.all('member'), ...program.all('name')], ({ name }) => name),
);

/** The other functions of the file test a field before they use it, and this one does not. */
export function untestedField(module: Module, value: Node): Match | undefined {
  const use = value.role === 'object' && hasWrittenLine(module, value.line) ? surelyFailing(value) : undefined;
  const isField = value.kind === 'member' || bindingOf(value)?.kind === 'field';
  if (!use || !isField || !dottedName(value)) return undefined;
  const alike = (byName(value.program).get(value.name) ?? []).filter((other) =>
    bindingOf(value) ? bindingOf(other) === bindingOf(value) : dottedName(other) === dottedName(value),
  );
  const testOf = (other: Node): NullTest | undefined => {
    const test = nullTestOf(other);
    return test && isAboutNull(test, use) ? test : undefined;
  };
  if (alike.length > MOST_USES || alike.filter(testOf).length < FEWEST_TESTING) return undefined;
  const routines = groupBy(alike, routineOf);
  const own = routines.get(routineOf(value)) ?? [];
  if (own.some((other) => nullTestOf(other) || writerOf(other)) || own.find(isUntestedUse) !== value) return undefined;
  const others = [...routines.values()].filter((uses) => uses !== own);
  const testing = others.filter((uses) => uses.some(testOf));
  const trusting = others.filter(
    (uses) => !uses.some((each) => nullTestOf(each) || writerOf(each)) && uses.some(surelyFailing),
  );
  const test = testing[0]?.map(testOf).find(Boolean);
  if (!test || testing.length < FEWEST_TESTING || trusting.length > 0) return undefined;
  const isCallerTesting = callsOf(routineOf(value)).some((call) => conditionsAt(call).length > 0);
  const root = rootOf(value);
  const sure = !isCallerTesting && conditionsAt(value).length === 0 && (isThis(root) || !isLocal(bindingOf(root)));
  const remark = `. The ${testing.length} other functions that use it test it first, as line ${test.node.line} does`;
  return matchOf(module, { value, use }, test, remark, sure);
}
