import type { Node } from '../../languages/program.ts';
import { type Module, calleeOf, callersOf } from '../../project/index.ts';
import { NOT_NULL, conditionsAt, guardOf } from '../../semantic/conditions.ts';
import { holderOf, isLogical } from '../../semantic/expressions.ts';
import { callsByName } from '../../semantic/functions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { routineOf } from '../../semantic/uses.ts';
import { child, functionName, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isC } from '../match.ts';
import { earlierModule, hasWrittenLine, isSettled, placeAt, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { type Habit, failureOfResult, habitOf, isPrepared, laterFailureOf, likeCalls, testOfResult } from './calls.ts';
import { takesAggregate, takesInput, takesKey } from './keys.ts';
import { type LookUp, lookUpOf, optionalEntry, withoutRefinements } from './library.ts';
import type { Failure } from './paths.ts';
import { type Evidence, nullWord, report, shortly } from './report.ts';
import { type NullReturn, isOwnFunction, nullReturnOf } from './returns.ts';
import { isMeant } from './tested.ts';
import { failingUseOf, isAboutNull, nullTestOf } from './uses.ts';

export function isWrittenAt(module: Module, call: Node, { value }: Failure): boolean {
  return hasWrittenLine(module, call.line, call.endLine) || hasWrittenLine(module, value.endLine);
}

function libraryEvidence(module: Module, call: Node, { when, needs }: LookUp): Evidence {
  const search = withoutRefinements(call);
  const reason = `${when}, because \`${search.name}\` then gives ${nullWord(call)}`;
  const steps = [stepAt({ module, node: call }, module, `gives ${nullWord(call)} when ${when}`)];
  if (isPrepared(call)) return { reason, steps, sure: false };
  // In `text.match(pattern)`, the text is the key.
  const text = search.name === 'match' ? receiverOf(search) : undefined;
  if (!needs || (needs !== 'test' && takesInput(module, search, { subject: text, onlyRequest: needs === 'request' })))
    return { reason, steps, sure: true };
  // It looks for the same thing, or searches the same text.
  const isSame = (other: Node): boolean =>
    routineOf(other) === routineOf(call) &&
    (isC(call) ? same(child(call, 'argument'), child(other, 'argument')) : !!text || keyOf(call) === keyOf(other));
  const { tests: [test] = [], untested } = habitOf(
    likeCalls(call)
      .filter(isSame)
      .map((node) => ({ module, node })),
  );
  if (!test) return { reason, steps, sure: false };
  steps.push(stepAt(test, module, 'allows for that'));
  return { reason: `${reason}. Line ${test.node.line} allows for that`, steps, sure: untested === 0 || isC(call) };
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
  // Any other result depends on a state that its caller knows.
  const isLookUp = takesKey(call) && takesInput(module, call);
  return {
    reason: `\`${shortly(call)}\` returns ${word}, as ${cause} (${place})${remark}`,
    steps,
    sure: isLookUp && !isPrepared(call) && (!!returned.when || !!test) && tests.length >= untested * 2,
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
  const lookUp = lookUpOf(call);
  const failure = failureOfResult(call, { module: lookUp && lookUp.needs !== 'test' ? module : undefined });
  if (!failure || takesAggregate(call)) return undefined;
  if (lookUp && !isOwnFunction({ module, node: call }))
    return report(module, failure, libraryEvidence(module, call, lookUp));
  if (!isWrittenAt(module, call, failure)) return undefined;
  const habit = habitOf(likeCalls(call).map((node) => ({ module, node })));
  if (habit.untested > habit.tests.length) return undefined;
  const returned = nullReturnOf({ module, node: call });
  const evidence = returned ? returnEvidence(module, call, returned, habit) : historyEvidence(module, call, failure);
  const cause = returned && isSettled(module) ? `${returned.module.path} ${call.name}` : undefined;
  return evidence && { ...report(module, failure, evidence), cause };
}

/** A look-up gives its record to a callback or to `Promise.all`, and it is used there with no test. */
export function laterNullResult(module: Module, call: Node): Match | undefined {
  const lookUp = lookUpOf(call, true);
  const failure = lookUp?.isAsync && laterFailureOf(call);
  return failure && !isOwnFunction({ module, node: call })
    ? report(module, failure, libraryEvidence(module, call, lookUp))
    : undefined;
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

/** A condition may have made sure of it in other words, as `headers.hasOwnProperty('a')` does, or in another function. */
function mayBeChecked(entry: Node): boolean {
  const name = entry.name ?? child(entry, 'key')?.value;
  if (!name) return false;
  const isTestElsewhere = (other: Node): boolean =>
    other.name === entry.name &&
    codeOf(other) === codeOf(entry) &&
    routineOf(other) !== routineOf(entry) &&
    (!!nullTestOf(other) || isLogical(other.parent));
  return (
    conditionsAt(entry).some(({ test }) => codeOf(test).toLowerCase().includes(name.toLowerCase())) ||
    entry.program.all(entry.kind).some(isTestElsewhere)
  );
}

/** A variable of the environment or a header is used with no test. */
export function nullEntry(module: Module, entry: Node): Match | undefined {
  const when = optionalEntry(entry);
  const failure = when && failureOfResult(entry);
  if (!failure) return undefined;
  const reason = `${when}, because \`${shortly(entry)}\` is then ${nullWord(entry)}`;
  return report(module, failure, { reason, steps: [], sure: !mayBeChecked(entry) });
}
