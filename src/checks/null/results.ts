import type { Node } from '../../languages/program.ts';
import { type Module, calleeOf, callersOf } from '../../project/index.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { NOT_NULL, guardOf } from '../../semantic/conditions.ts';
import { argumentsOf, holderOf, isLiteral } from '../../semantic/expressions.ts';
import { callsByName } from '../../semantic/functions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { routineOf } from '../../semantic/uses.ts';
import { child, functionName } from '../../syntax/nodes.ts';
import { codeOf, isC } from '../match.ts';
import { earlierModule, hasWrittenLine, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { type Habit, failureOfResult, habitOf, isPrepared, likeCalls, testOfResult } from './calls.ts';
import { type LookUp, lookUpOf, optionalEntry, withoutRefinements } from './library.ts';
import type { Failure } from './paths.ts';
import { isKnownRecord } from './records.ts';
import { type Evidence, nullWord, report, shortly } from './report.ts';
import { type NullReturn, nullReturnOf } from './returns.ts';
import { isMeant } from './tested.ts';
import { failingUseOf, isAboutNull } from './uses.ts';

/** So many other calls must test a result for that alone to show that it can be null. */
const FEWEST_TESTS = 3;

export function isWrittenAt(module: Module, call: Node, { value }: Failure): boolean {
  return hasWrittenLine(module, call.line, call.endLine) || hasWrittenLine(module, value.endLine);
}

function libraryEvidence(module: Module, call: Node, { when, oftenSafe }: LookUp): Evidence {
  const reason = `${when}, because \`${withoutRefinements(call).name}\` then gives ${nullWord(call)}`;
  const steps = [stepAt({ module, node: call }, module, `gives ${nullWord(call)} when ${when}`)];
  // It looks for the same thing, or in C searches the same text.
  const isSame = (other: Node): boolean =>
    isC(call) ? same(child(call, 'argument'), child(other, 'argument')) : keyOf(call) === keyOf(other);
  const { tests: [test] = [], untested } = habitOf(
    (oftenSafe ? likeCalls(call) : []).filter(isSame).map((node) => ({ module, node })),
  );
  if (!test) return { reason, steps, sure: !oftenSafe && !isPrepared(call) };
  steps.push(stepAt(test, module, 'allows for that'));
  const sure = !isPrepared(call) && (untested === 0 || isC(call));
  return { reason: `${reason}. Line ${test.node.line} allows for that`, steps, sure };
}

/** Many functions give null only in a case that their callers rule out, so the other callers decide. */
function returnEvidence(module: Module, call: Node, returned: NullReturn, inFile: Habit): Evidence {
  const fn = inFile.tests.length > 0 ? undefined : calleeOf(module, call);
  const { tests, untested } = fn
    ? habitOf(callersOf(fn, { skipsTests: true }).items.filter(({ node }) => node !== call))
    : inFile;
  const [word, place, [test]] = [nullWord(call), placeAt(returned, module), tests];
  const cause = returned.isDeclared ? 'its signature allows' : returned.when ? `it does ${returned.when}` : 'it can';
  const steps = [stepAt(returned, module, `can give ${word}`)];
  if (test) steps.push(stepAt(test, module, 'tests the result of another call'));
  const remark = test ? `. Another caller tests for that (${placeAt(test, module)})` : '';
  const needed = argumentsOf(call).every(isLiteral) ? 2 : returned.isDeclared ? 1 : 0;
  return {
    reason: `\`${shortly(call)}\` returns ${word}, as ${cause} (${place})${remark}`,
    steps,
    sure: !isPrepared(call) && tests.length >= Math.max(needed, untested * 2),
  };
}

/** What the function does is not known, but every other call in the file tests its result. */
function habitEvidence(module: Module, call: Node, { use }: Failure, habit: Habit): Evidence | undefined {
  const tests = habit.tests.filter((test) => isAboutNull(test, use));
  const [test] = tests;
  if (!test || tests.length < FEWEST_TESTS || habit.untested > 0) return undefined;
  return {
    reason: `\`${shortly(call)}\` returns ${nullWord(call)}. The ${tests.length} other calls here test for that, as line ${test.node.line} does`,
    steps: [stepAt(test, module, 'tests the result of another call')],
    sure: !isPrepared(call) && !argumentsOf(call).every(isLiteral),
  };
}

/** The same function made the same call before the change, and tested its result. */
function historyEvidence(module: Module, call: Node, { use }: Failure): Evidence | undefined {
  const earlier = earlierModule(module);
  const isSame = (other: Node): boolean =>
    codeOf(other) === codeOf(call) && functionName(routineOf(other)) === functionName(routineOf(call));
  const olds = earlier ? (callsByName(earlier.program).get(call.name) ?? []).filter(isSame) : [];
  const tests = olds.map(testOfResult);
  // A use that stayed as it was is reported as a removed check.
  if (
    !hasWrittenLine(module, call.line) ||
    tests.length === 0 ||
    !tests.every((test) => test && isAboutNull(test, use))
  )
    return undefined;
  const reason = `\`${shortly(call)}\` returns ${nullWord(call)}, which this function tested for before the change`;
  return { reason, steps: [], sure: true };
}

/** The result of a call can be null, and is used with no test. */
export function nullResult(module: Module, call: Node): Match | undefined {
  if (call.op === 'new' || !(holderOf(call) || failingUseOf(call))) return undefined;
  const lookUp = bindingOf(child(call, 'callee'))?.kind === 'function' ? undefined : lookUpOf(call);
  const failure = failureOfResult(call, { module: lookUp && !lookUp.oftenSafe ? module : undefined });
  if (!failure || (lookUp && isKnownRecord(module, call, lookUp))) return undefined;
  if (lookUp) return report(module, failure, libraryEvidence(module, call, lookUp));
  if (!isWrittenAt(module, call, failure)) return undefined;
  const habit = habitOf(likeCalls(call).map((node) => ({ module, node })));
  if (habit.untested > habit.tests.length) return undefined;
  const returned = nullReturnOf({ module, node: call });
  const evidence = returned
    ? returnEvidence(module, call, returned, habit)
    : (habitEvidence(module, call, failure, habit) ?? historyEvidence(module, call, failure));
  return evidence && report(module, failure, evidence);
}

/** `a?.b` gives null for a null `a`, and what it gives is used with no test. */
export function nullSafeResult(module: Module, link: Node): Match | undefined {
  const object = link.op === '?.' ? child(link, 'object') : undefined;
  if (!object) return undefined;
  // Elsewhere than in Ruby, `?.` skips the rest of its chain too.
  let result = link.role === 'callee' ? (link.parent ?? link) : link;
  while (link.program.language !== 'ruby' && (result.role === 'object' || result.role === 'callee')) {
    result = result.parent as Node;
    if (result.op === '?.') return undefined;
  }
  const failure = failureOfResult(result);
  if (!failure || guardOf(NOT_NULL, object, failure.value)) return undefined;
  const reason = `\`${shortly(object)}\` is ${nullWord(link)}, because \`${shortly(result)}\` then is too`;
  // In Ruby, a call that follows `&.` in its chain undoes it.
  return report(module, failure, { reason, steps: [], sure: failure.value === result || isMeant(object) });
}

/** A variable of the environment or a header is used with no test. */
export function nullEntry(module: Module, entry: Node): Match | undefined {
  const when = optionalEntry(entry);
  const failure = when && failureOfResult(entry);
  if (!failure) return undefined;
  const reason = `${when}, because \`${shortly(entry)}\` is then ${nullWord(entry)}`;
  return report(module, failure, { reason, steps: [], sure: true });
}
