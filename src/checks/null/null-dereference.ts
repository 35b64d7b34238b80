import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, isLocal } from '../../semantic/bindings.ts';
import { conditionsAt, guardOf, isTested } from '../../semantic/conditions.ts';
import { isReachable } from '../../semantic/constants.ts';
import { soleDefinitionAt } from '../../semantic/definitions.ts';
import { dominates } from '../../semantic/dominance.ts';
import {
  argumentsOf,
  decidedBy,
  holderOf,
  isCall,
  isLogical,
  rootOf,
  sidesOf,
  withWrappers,
} from '../../semantic/expressions.ts';
import { calleeOf, isAsync } from '../../semantic/functions.ts';
import { mentions } from '../../semantic/keys.ts';
import { qualifiedName } from '../../semantic/names.ts';
import { declaredNullness } from '../../semantic/nullness.ts';
import { findAfter, liesBetween } from '../../semantic/paths.ts';
import { dereferenceOf } from '../../semantic/preconditions.ts';
import { isCaught } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { usesAfter, writes } from '../../semantic/uses.ts';
import { child, enclosing, receiverOf } from '../../syntax/nodes.ts';
import { capture, judged, matchAt, quote, sourceTool } from '../match.ts';
import type { Match } from '../tool.ts';

/** Library searches that give null when they find nothing, which is an ordinary outcome. */
const SEARCHES: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^(find|findLast|findOne|findById)$/,
  python: /^getenv$/,
  java: /^(getenv|getParameter|getHeader)$/,
  csharp: /^(First|Single|Last)OrDefault$/,
  ruby: /^find_by$/,
  c: /^getenv$/,
};
/** Library calls that can give null, though their caller often knows that they will not. */
const MAY_GIVE_NULL: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^match$/,
  python: /^(match|search|fullmatch|first|fetchone)$/,
  java: /^(listFiles|readLine|poll|getResource(AsStream)?)$/,
  csharp: /^GetEnvironmentVariable$/,
  ruby: /^(detect|match)$/,
  c: /^(strr?chr|strstr|strtok|fopen|gethostbyname|getpw(nam|uid))$/,
};

/** Not where `!!` or `&` shows that the author knows, nor a Go method, which may accept a nil receiver. */
function failingUseOf(value: Node): Node | undefined {
  const use = dereferenceOf(value);
  const { family } = traitsOf(value);
  if (withWrappers(value).op === '!!' || use?.parent?.op === '&') return undefined;
  // PHP makes an array of a null that is written to, and reads null from it.
  if (family === 'php' && use?.kind === 'index') return undefined;
  return family === 'go' && use?.role === 'callee' && !/err$/i.test(value.name ?? '') ? undefined : use;
}

/** This occurrence of a value is tested, copied, or given to code that may test it. */
function mayBeTested(use: Node): boolean {
  const outer = use.parent;
  return (
    !!decidedBy(use) ||
    isLogical(outer) ||
    use.role === 'argument' ||
    /^([!=]==?|\?[?:.]|!|!?instanceof|typeof)$/.test(outer?.op ?? '') ||
    outer?.kind === 'switch' ||
    outer?.kind === 'assign' ||
    isCall(outer?.parent, /\?$/)
  );
}

/** The first dereference of a variable after it is set, unless a test or a new value comes first on some path. */
function firstUntested(variable: Node, step: Node): Node | undefined {
  const binding = bindingOf(variable);
  if (!binding || binding.shared || !binding.references.some(failingUseOf)) return undefined;
  const isUse = (node: Node): boolean => node.kind === 'name' && bindingOf(node) === binding;
  const use = findAfter(step, (node) => isUse(node) && (mayBeTested(node) || !!failingUseOf(node)), {
    passes: (node) => !writes(node, variable),
  });
  if (!use || mayBeTested(use) || isCaught(use) || isTested(use) || soleDefinitionAt(use)?.node !== step)
    return undefined;
  return failingUseOf(use);
}

function report(value: Node | string, use: Node, reason: string, sure = true): Match[] {
  const parts = capture({ value, use, reason });
  return [matchAt(use, parts, judged(sure, `Can \`${parts.value}\` be null when \`${parts.use}\` runs?`))];
}

/** `if (x == null) x.y`, `x == null && x.y` and `x != null || x.y`. */
function usedWhereNull(literal: Node): Match[] {
  const test = literal.parent;
  const value = sidesOf(test).find((side) => side.kind === 'name' || side.kind === 'member');
  if (!test || !value || !/^[!=]==?$/.test(test.op ?? '')) return [];
  const use = usesAfter(value, test).find(
    (each) => failingUseOf(each) && guardOf(['null'], each)?.test === test && isReachable(each),
  );
  const failing = use && failingUseOf(use);
  if (!failing) return [];
  // A call may set a field or a variable that a closure shares, and a C macro or a PHP function one that it is given.
  const binding = bindingOf(value);
  const isPrivate = isLocal(binding) && !binding?.shared;
  const maySet = (node: Node): boolean =>
    (node.kind === 'call' || node.kind === 'await') && (!isPrivate || mentions(node, value));
  return liesBetween(test, use, maySet)
    ? []
    : report(value, failing, `the test \`${quote(test)}\` shows that it is null here`);
}

function assignedNull(literal: Node): Match[] {
  const variable = holderOf(literal);
  const assign = variable?.parent;
  if (variable?.kind !== 'name' || assign?.op !== '=' || !isLocal(bindingOf(variable))) return [];
  const use = firstUntested(variable, assign);
  return use && dominates(assign, use) ? report(variable, use, 'it was last set to null') : [];
}

function nullableParameter(parameter: Node): Match[] {
  if (!parameter.name || declaredNullness(parameter) !== 'nullable' || parameter.parent?.kind !== 'function') return [];
  const use = firstUntested(parameter, parameter);
  // Under a condition, another parameter may vouch for it.
  const sure = !!use && !enclosing(use, 'loop') && conditionsAt(use).length === conditionsAt(parameter).length;
  return use ? report(parameter.name, use, 'the parameter is declared as one that may be null', sure) : [];
}

function isLibrarySearch(call: Node): boolean {
  const [first, second] = argumentsOf(call);
  if (!SEARCHES[traitsOf(call).family]?.test(call.name ?? '')) return false;
  if (call.name === 'getenv') return !!first && !second;
  if (call.name === 'find') return first?.kind === 'function';
  // Until it is awaited, it is a query or a promise.
  if (isCall(call, /^find(One|ById)$/)) return call.parent?.kind === 'await';
  // Other classes than a servlet's request have methods of these names.
  return !isCall(call, /^get(Parameter|Header)$/) || /ServletRequest/.test(typeOf(receiverOf(call))?.name ?? '');
}

function nullableResult(call: Node): Match[] {
  const holder = holderOf(call);
  if (holder?.kind !== 'name' && !failingUseOf(call)) return [];
  const callee = calleeOf(call);
  const isDeclared =
    !!callee && declaredNullness(callee) === 'nullable' && (!isAsync(callee) || call.parent?.kind === 'await');
  const isSearch = !callee && isLibrarySearch(call);
  if (!isDeclared && !isSearch && (callee || !isCall(call, MAY_GIVE_NULL[traitsOf(call).family] ?? /$^/))) return [];
  const assign = holder?.parent;
  if ((assign && mayBeTested(assign)) || isCaught(call) || isTested(call)) return [];
  const use = holder && assign ? firstUntested(holder, assign) : failingUseOf(call);
  const sure = !!use && (isDeclared ? !!holder : isSearch) && !enclosing(use, 'if', 'case');
  return use ? report(holder ?? call, use, `\`${call.name}\` can return null`, sure) : [];
}

/** Go's `x, err := open()`, with `defer x.Close()` above the test of `err`. */
function deferredTooEarly(deferred: Node): Match[] {
  const call = child(deferred, 'value');
  const opening = call && soleDefinitionAt(rootOf(call));
  const [value, error] = child(opening?.node, 'target')?.children ?? [];
  if (!value || !error?.name?.startsWith('err') || opening?.target !== value || isTested(value, deferred)) return [];
  const [next] = usesAfter(error, opening.node);
  if (!next || next.start < deferred.end || next.parent?.kind !== 'binary') return [];
  // The methods of a nil `os.File` return an error instead.
  const isTolerant = qualifiedName(opening.value)?.startsWith('os.');
  return isTolerant ? [] : report(value, deferred, `\`${error.name}\` has not been tested yet`);
}

export const nullDereference = sourceTool(
  'null-dereference',
  'A value is used where it is, or may be, null.',
  (program) => {
    const { nullableTypes, dynamic } = traitsOf(program.root);
    const compilerChecks = nullableTypes && !dynamic;
    return [
      ...program.all('null').flatMap((literal) => [...usedWhereNull(literal), ...assignedNull(literal)]),
      ...program.all('defer').flatMap(deferredTooEarly),
      ...(compilerChecks ? [] : program.all('parameter')).flatMap(nullableParameter),
      ...(compilerChecks ? [] : program.all('call')).flatMap(nullableResult),
    ];
  },
);
