import { child, contains, enclosing, excerpt } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { decidedBy, dominates, isCaught, isJump, isStatement, neighbourOf } from '../faults/control.ts';
import {
  argumentsOf,
  dressed,
  holderOf,
  isCall,
  isLogical,
  rootOf,
  same,
  sidesOf,
  testedIn,
} from '../faults/expression.ts';
import { guardsAt } from '../faults/guards.ts';
import { dereferenceOf } from '../faults/hazards.ts';
import { capture, familyOf, judged, matchAt, sourceTool } from '../match.ts';
import { declaredNullness, definitionOf } from '../faults/nullness.ts';
import { hasLabelBetween, nodesBetween, runTogether, scopeOf } from '../faults/scope.ts';
import { changesBetween, declarationOf, usesAfter, writerOf } from '../faults/variables.ts';

/** Library calls that give null when they find nothing. */
const MAY_FIND_NOTHING: Record<string, RegExp> = {
  javascript: /^(match|find|findLast|findOne|findById)$/,
  python: /^(match|search|fullmatch|getenv|first|fetchone)$/,
  java: /^(getenv|getParameter|getHeader|listFiles|readLine|poll|getResource(AsStream)?)$/,
  csharp: /^((First|Single|Last)OrDefault|GetEnvironmentVariable)$/,
  ruby: /^(find_by|detect|match)$/,
  c: /^(getenv|strr?chr|strstr|strtok|fopen|gethostbyname|getpw(nam|uid))$/,
};

/** Not where `!!` or `&` shows that the author knows, nor a Go method, which may accept a nil receiver. */
function failingUseOf(program: Program, value: Node): Node | undefined {
  const use = dereferenceOf(program, value);
  if (dressed(value).op === '!!' || use?.parent?.op === '&') return undefined;
  // PHP makes an array of a null that is written to, and reads null from it.
  if (program.language === 'php' && use?.kind === 'index') return undefined;
  return program.language === 'go' && use?.role === 'callee' && !/err$/i.test(value.name ?? '') ? undefined : use;
}

/** This occurrence of a value is tested, or given to code that may test it. */
function isTested(use: Node): boolean {
  const outer = use.parent;
  return (
    !!decidedBy(use) ||
    isLogical(outer) ||
    use.role === 'argument' ||
    /^([!=]==?|\?[?:.]|!|instanceof|typeof)$/.test(outer?.op ?? '') ||
    outer?.kind === 'switch' ||
    isCall(outer?.parent, /\?$/)
  );
}

/** The first dereference of a variable after a place, unless a test or a new value comes first. */
function firstUntested(program: Program, variable: Node, place: Node): Node | undefined {
  for (const use of usesAfter(variable, place)) {
    if (writerOf(use) || isTested(use) || use.parent?.kind === 'assign') return undefined;
    const dereference = failingUseOf(program, use);
    if (dereference) return isCaught(use) || guardsAt(use).length > 0 ? undefined : dereference;
  }
  return undefined;
}

function report(program: Program, value: Node | string, use: Node, reason: string, sure = true): Match[] {
  const parts = capture(program, { value, use, reason });
  return [matchAt(program, use, parts, judged(sure, `Can \`${parts.value}\` be null when \`${parts.use}\` runs?`))];
}

function callsBetween(first: Node, last: Node): boolean {
  return nodesBetween(first, last).some((node) => node.kind === 'call' && !isJump(node));
}

/** `if (x == null) x.y`, `x == null && x.y` and `x != null || x.y`. */
function usedWhereNull(program: Program, literal: Node): Match[] {
  const test = literal.parent;
  const value = sidesOf(test).find((side) => side.kind === 'name' || side.kind === 'member');
  if (!test || !value || !/^[!=]==?$/.test(test.op ?? '')) return [];
  const use = usesAfter(value, test)
    .slice(0, 4)
    .find((each) => guardsAt(each).some((guard) => guard.test === test && guard.property === 'absent'));
  const failing = use && failingUseOf(program, use);
  if (!failing || !runTogether(test, use) || changesBetween(value, test.end, use) || hasLabelBetween(test, use))
    return [];
  // A call may set a field, or a variable that a closure shares.
  if (!declarationOf(value) && callsBetween(test, use)) return [];
  return report(program, value, failing, `the test \`${excerpt(program, test)}\` shows that it is null here`);
}

function assignedNull(program: Program, literal: Node): Match[] {
  const variable = holderOf(literal);
  const assign = literal.parent;
  if (variable?.kind !== 'name' || !assign || assign.op !== '=' || !isStatement(assign)) return [];
  const use = scopeOf(literal).kind === 'function' ? firstUntested(program, variable, literal) : undefined;
  if (!use || !dominates(literal, use) || !runTogether(literal, use) || changesBetween(variable, literal.end, use))
    return [];
  const mayBeSet = callsBetween(literal, use);
  return mayBeSet && !assign.declares ? [] : report(program, variable, use, 'it was last set to null', !mayBeSet);
}

function nullableParameter(program: Program, parameter: Node): Match[] {
  if (!parameter.parent || !parameter.name || declaredNullness(program, parameter) !== 'nullable') return [];
  const use = firstUntested(program, { ...parameter, kind: 'name' }, parameter);
  if (!use || !contains(parameter.parent, use)) return [];
  // Under a condition, or after an exit, another parameter may vouch for it.
  const sure =
    !enclosing(use, 'if', 'case', 'loop') && runTogether(parameter, use) && !nodesBetween(parameter, use).some(isJump);
  return report(program, parameter.name, use, 'it is declared as a parameter that may be null', sure);
}

function mayFindNothing(program: Program, call: Node): boolean {
  const [first, second] = argumentsOf(call);
  if ((call.name === 'getenv' && (second || !first)) || (call.name === 'find' && first?.kind !== 'function'))
    return false;
  return !!MAY_FIND_NOTHING[familyOf(program)]?.test(call.name ?? '');
}

function nullableResult(program: Program, call: Node): Match[] {
  const definition = definitionOf(program, call);
  const declared = !!definition && declaredNullness(program, definition) === 'nullable';
  if (!declared && !mayFindNothing(program, call)) return [];
  const holder = holderOf(call);
  if ((holder?.parent && isTested(holder.parent)) || isCaught(call) || guardsAt(call).length > 0) return [];
  const use = holder?.kind === 'name' ? firstUntested(program, holder, call) : failingUseOf(program, call);
  const isSearch = /^(find(Last|One|ById|_by)?|getParameter|getHeader|getenv|(First|Single|Last)OrDefault)$/.test(
    call.name ?? '',
  );
  const sure = !!use && (declared ? !!holder : isSearch) && !enclosing(use, 'if', 'case');
  return use ? report(program, holder ?? call, use, `\`${call.name}\` can return null`, sure) : [];
}

/** Go's `x, err := open()`, with `defer x.Close()` above the test of `err`. */
function deferredTooEarly(program: Program, deferred: Node): Match[] {
  const opening = neighbourOf(deferred, -1);
  const [value, error] = child(opening, 'target')?.children ?? [];
  const call = child(deferred, 'value');
  const tested = testedIn(child(neighbourOf(deferred, 1), 'condition'));
  if (!value || !call || !error?.name?.startsWith('err') || !same(tested, error) || !same(rootOf(call), value))
    return [];
  // The methods of a nil `os.File` return an error instead.
  const tolerant = rootOf(child(opening, 'value') ?? value).name === 'os';
  return tolerant ? [] : report(program, value, deferred, `\`${error.name}\` has not been tested yet`);
}

export const nullDereference = sourceTool(
  'null-dereference',
  'A value is used where it is, or may be, null.',
  (program) => {
    const compilerChecks = program.language === 'kotlin' || program.language === 'typescript';
    return [
      ...program
        .all('null')
        .flatMap((literal) => [...usedWhereNull(program, literal), ...assignedNull(program, literal)]),
      ...program.all('defer').flatMap((deferred) => deferredTooEarly(program, deferred)),
      ...(compilerChecks ? [] : program.all('parameter')).flatMap((parameter) => nullableParameter(program, parameter)),
      ...(compilerChecks ? [] : program.all('call')).flatMap((call) => nullableResult(program, call)),
    ];
  },
);
