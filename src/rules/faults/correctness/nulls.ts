import { child, contains, enclosing, excerpt, receiverOf } from '../../../syntax/nodes.ts';
import type { Node, Program } from '../../../syntax/program.ts';
import { countWhile } from '../../source.ts';
import type { Match } from '../../tool.ts';
import { decidedBy, dominates, isCaught, isJump } from '../control.ts';
import { argumentsOf, dressed, holderOf, isCall, isLogical, keyOf, rootOf } from '../expression.ts';
import { guardsAt } from '../guards.ts';
import { dereferenceOf } from '../hazards.ts';
import { familyOf, isC, judged, matchAt, sourceTool } from '../match.ts';
import { declaredNullness, definitionOf } from '../nullness.ts';
import { nodesBetween, scopeOf } from '../scope.ts';
import { assignmentOf, changesBetween, parameterOf, usesAfter, writerOf } from '../variables.ts';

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

/** `if (x == null) x.y`, `x == null && x.y` and `x != null || x.y`. */
function usedWhereNull(program: Program): Match[] {
  return program.all('null').flatMap(({ parent: test }) => {
    const value = test?.children.find((side) => side.kind === 'name' || side.kind === 'member');
    if (!test || !value || !/^[!=]==?$/.test(test.op ?? '') || test.children.length !== 2) return [];
    const uses = usesAfter(value, test).slice(0, 4);
    const use = uses.find((each) => guardsAt(each).some((guard) => guard.test === test && guard.property === 'absent'));
    const dereference = use && failingUseOf(program, use);
    if (
      !use ||
      !dereference ||
      changesBetween(value, test.end, use) ||
      enclosing(use, 'function') !== enclosing(test, 'function')
    )
      return [];
    // A call may set a field, or a variable that a closure shares.
    const mayBeSet = callsBetween(test, use) && (value.kind === 'member' || !isAssignedHere(value));
    return mayBeSet || isAfterLabel(test, use)
      ? []
      : [
          matchAt(program, dereference, {
            value,
            use: dereference,
            reason: `\`${excerpt(program, test)}\` has just shown it to be null`,
          }),
        ];
  });
}

function isAssignedHere(value: Node): boolean {
  return !!parameterOf(value) || !!assignmentOf(value)?.declares;
}

function callsBetween(test: Node, use: Node): boolean {
  return nodesBetween(test, use).some((node) => node.kind === 'call' && !isJump(node));
}

function isAfterLabel(test: Node, use: Node): boolean {
  return [...nodesBetween(test, use), enclosing(use, 'block')].some(
    (node) => node?.syntax === 'labeled_statement' && !contains(node, test),
  );
}

function declaredNullable(program: Program): Match[] {
  if (program.language === 'kotlin' || program.language === 'typescript' || isC(program)) return [];
  return program.all('parameter').flatMap((parameter) => {
    const owner = parameter.parent;
    if (!owner || !parameter.name || declaredNullness(program, parameter) !== 'nullable') return [];
    const variable = { ...parameter, kind: 'name' as const };
    const use = firstUntested(program, variable, parameter);
    if (!use || !contains(owner, use)) return [];
    // Under a condition, or after an exit, another parameter may vouch for it.
    const sure =
      !enclosing(use, 'if', 'case', 'loop') &&
      enclosing(use, 'function') === owner &&
      !nodesBetween(parameter, use).some(isJump);
    const question = `Can \`${parameter.name}\` be null when \`${excerpt(program, use)}\` runs?`;
    return [
      matchAt(
        program,
        use,
        { value: parameter.name, use, reason: 'it is declared as a parameter that may be null' },
        judged(sure, question),
      ),
    ];
  });
}

function assignedNull(program: Program): Match[] {
  return program.all('null').flatMap((literal) => {
    const variable = holderOf(literal);
    if (
      variable?.kind !== 'name' ||
      !literal.parent ||
      literal.parent.op !== '=' ||
      literal.parent.parent?.kind === 'parameter'
    )
      return [];
    const use = scopeOf(literal).kind === 'function' ? firstUntested(program, variable, literal) : undefined;
    if (
      !use ||
      !dominates(literal, use) ||
      enclosing(use, 'function') !== enclosing(literal, 'function') ||
      changesBetween(variable, literal.end, use)
    )
      return [];
    return callsBetween(literal, use) && !literal.parent.declares
      ? []
      : [
          matchAt(
            program,
            use,
            { value: variable, use, reason: 'it was set to null and to nothing else' },
            judged(
              !callsBetween(literal, use),
              `Is \`${variable.name}\` still null when \`${excerpt(program, use)}\` runs?`,
            ),
          ),
        ];
  });
}

function mayFindNothing(program: Program, call: Node): boolean {
  const library = MAY_FIND_NOTHING[familyOf(program)];
  const hasFallback = call.name === 'getenv' && argumentsOf(call).length > 1;
  return (
    !!library &&
    isCall(call, library) &&
    !hasFallback &&
    (call.name !== 'find' || argumentsOf(call)[0]?.kind === 'function')
  );
}

function nullableResults(program: Program): Match[] {
  if (program.language === 'kotlin' || program.language === 'typescript') return [];
  return program.all('call').flatMap((call) => {
    const definition = definitionOf(program, call);
    const declared = !!definition && declaredNullness(program, definition) === 'nullable';
    if (!declared && !mayFindNothing(program, call)) return [];
    const holder = holderOf(call);
    if ((holder?.parent && isTested(holder.parent)) || /^[!=]=/.test(holder?.parent?.parent?.op ?? '')) return [];
    const use =
      holder?.kind === 'name' ? firstUntested(program, holder, call) : !isCaught(call) && failingUseOf(program, call);
    if (!use || guardsAt(call).length > 0) return [];
    const question = `Can \`${excerpt(program, call)}\` give null here, so that \`${excerpt(program, use)}\` fails?`;
    const sure = declared && !enclosing(use, 'if', 'case') && !!holder;
    return [
      matchAt(
        program,
        use,
        { value: holder ?? call, use, reason: `\`${call.name}\` can return null` },
        judged(sure, question),
      ),
    ];
  });
}

/** Go's `x, err := open()`, with `defer x.Close()` above the test of `err`. */
function deferredTooEarly(program: Program): Match[] {
  return program.all('defer').flatMap((deferred) => {
    const siblings = deferred.parent?.children ?? [];
    const at = countWhile(siblings, (sibling) => sibling.start < deferred.start);
    const [value, error] = child(siblings[at - 1], 'target')?.children ?? [];
    const call = child(deferred, 'value');
    const tested = child(child(siblings[at + 1], 'condition'), 'left');
    if (
      !value ||
      !call ||
      !tested ||
      !/^err/.test(error?.name ?? '') ||
      tested.name !== error?.name ||
      rootOf(call).name !== value.name
    )
      return [];
    const sure =
      receiverOf(call)?.kind === 'member' || !/^os\./.test(keyOf(child(child(siblings[at - 1], 'value'), 'callee')));
    return [
      matchAt(
        program,
        deferred,
        { value, use: deferred, reason: `\`${tested.name}\` has not been tested yet` },
        judged(sure, `Is \`${value.name}\` nil when \`${tested.name}\` is set?`),
      ),
    ];
  });
}

export const nullDereference = sourceTool(
  'null-dereference',
  'A value is used where it is, or may be, null.',
  (program) =>
    [usedWhereNull, declaredNullable, assignedNull, nullableResults, deferredTooEarly].flatMap((search) =>
      search(program),
    ),
);
