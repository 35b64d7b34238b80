import type { Node } from '../../languages/program.ts';
import { fill } from '../../project/arguments.ts';
import { type Module, type Site, callersOf } from '../../project/index.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { definitionsAt } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import { decidedBy } from '../../semantic/expressions.ts';
import { branchValues, parametersOf } from '../../semantic/functions.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { typeText } from '../../semantic/types.ts';
import { usesBefore } from '../../semantic/uses.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import { codeOf, isScript, quote } from '../match.ts';
import { hasWrittenLine, stepAt } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { conditionsSince, mayBeRuledOut } from './correlation.ts';
import { failureInCallee, firstFailure } from './paths.ts';
import { nullWord, report } from './report.ts';
import { isPassedWithout, skippableAround, whenSkipped } from './skipped.ts';
import { failingUseOf, nullTestOf, surelyFailing } from './uses.ts';

function isUsed(variable: Node): boolean {
  const binding = bindingOf(variable);
  if (!binding || !isLocal(binding) || binding.shared) return false;
  return binding.references.some((use) => failingUseOf(use) || use.role === 'argument');
}

/** What in an assignment gives null: the literal, or in JavaScript and for Go's pointers the lack of a value. */
function nullGiven(assign: Node): Node | undefined {
  const value = child(assign, 'value');
  const startsNull = isScript(assign) || typeText(child(assign, 'type')).startsWith('*');
  if (!value) return startsNull && assign.declares ? assign : undefined;
  const values = value.kind === 'binary' ? branchValues(value).slice(-1) : branchValues(value);
  return values.find(({ kind }) => kind === 'null');
}

/** A variable is given null, and on some path keeps it until it is used. */
export function nullVariable(module: Module, assign: Node): Match | undefined {
  const variable = child(assign, 'target');
  const given = variable?.kind === 'name' && assign.op === '=' && assign.role !== 'target' && nullGiven(assign);
  if (!given || !isUsed(variable)) return undefined;
  const failure = firstFailure({ value: variable, from: assign, module, throughHandlers: true });
  if (!failure || !dominates(assign, failure.value)) return undefined;
  const others = definitionsAt(failure.value).filter(({ node }) => node !== assign);
  const skipped = skippableAround(others, failure.value);
  const isChoice = given !== assign && given.parent !== assign;
  const isCertain = others.length === 0 && !isChoice;
  if (!isCertain && (mayBeRuledOut(skipped ?? assign, failure.value) || (others.length > 0 && !skipped)))
    return undefined;
  // Code that would fail on every run calls a Go method that takes a nil receiver.
  if (isCertain && !failure.inside && !surelyFailing(failure.value)) return undefined;
  const state = given === assign ? 'has no value' : `is ${quote(given)}`;
  const reason = skipped
    ? `${whenSkipped(skipped)}, because \`${variable.name}\` then still ${state}`
    : `\`${variable.name}\` ${state}, as line ${assign.line} ${isChoice ? 'can leave' : 'leaves'} it`;
  const steps = [stepAt({ module, node: assign }, module, state)];
  return report(module, failure, {
    reason,
    steps,
    sure:
      isCertain ||
      (conditionsSince(assign, failure.value).length === 0 && (!skipped || isPassedWithout(skipped, failure.value))),
  });
}

/** A default of null is never used where each caller passes a value, as a framework does to a hook. */
function isAlwaysPassed(module: Module, parameter: Node): boolean {
  const fn = parameter.parent;
  if (!fn || !(child(parameter, 'value') || parameter.modifiers.includes('optional'))) return false;
  const takesAnyKeyword = parametersOf(fn).some(({ modifiers }) => modifiers.includes('keywords'));
  if (fn.name === '__call__' || (child(fn, 'annotation') && takesAnyKeyword)) return true;
  // ASP.NET gives an empty array for a list that the request lacks.
  if (/^\[From\w+\] *\w+\[\]/.test(codeOf(parameter))) return true;
  const calls = callersOf({ module, node: fn }).items;
  const passes = ({ node }: Site): boolean =>
    !!fill(node, fn)
      .given.get(parameter)
      ?.some(({ kind }) => kind !== 'null');
  return calls.length > 0 && calls.every(passes);
}

/** A parameter that is declared as one that may be null is used with no test. */
export function nullParameter(module: Module, parameter: Node): Match | undefined {
  if (!parameter.name || !isUsed(parameter) || declaredNullness(parameter) !== 'nullable') return undefined;
  const failure = firstFailure({ value: parameter, from: parameter });
  if (!failure) return undefined;
  const cause = child(parameter, 'value') ? 'is left out' : `is ${nullWord(parameter)}`;
  return report(module, failure, {
    reason: `\`${parameter.name}\` ${cause}, which \`${quote(parameter, 40)}\` allows`,
    steps: [stepAt({ module, node: parameter }, module, `may be ${nullWord(parameter)}`)],
    // Under a condition or after a test of it, another parameter may show that it is not null.
    sure:
      !enclosing(failure.use, 'loop') &&
      conditionsSince(parameter, failure.value).length === 0 &&
      !usesBefore(failure.value, failure.value).some((use) => decidedBy(use.parent ?? use)) &&
      !isAlwaysPassed(module, parameter),
  });
}

/** A Node callback goes on after its error, and uses the result that it then lacks. */
export function resultDespiteError(module: Module, error: Node): Match | undefined {
  const [first, value] = isScript(error) && error.parent?.role === 'argument' ? parametersOf(error.parent) : [];
  if (first !== error || !value || !/^err(or)?$/.test(error.name ?? '') || !isUsed(value)) return undefined;
  const test = bindingOf(error)?.references.find(nullTestOf);
  const failure = test && firstFailure({ value, from: value, error });
  if (!failure || mayBeRuledOut(test, failure.value)) return undefined;
  return report(module, failure, {
    reason: `\`${error.name}\` is set, because there is then no result and the test on line ${test.line} does not stop the code`,
    steps: [stepAt({ module, node: test }, module, 'does not return')],
    // Some callbacks get a result with their error, as that of `exec` does.
    sure: !/^std(out|err)$|^(res|response)$/.test(value.name ?? ''),
  });
}

/** Null is passed to a function that always uses that parameter. */
export function nullArgument(module: Module, value: Node): Match | undefined {
  const inside = value.role === 'argument' && hasWrittenLine(module, value.line) && failureInCallee(module, value);
  if (!inside || !value.parent) return undefined;
  const reason = `it is passed \`${quote(value)}\``;
  return report(module, { value, use: value.parent, inside }, { reason, steps: [], sure: true });
}
