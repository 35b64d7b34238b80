import type { Kind, Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, children, functionName, textOf } from '../syntax/nodes.ts';
import { type Definition, bindingOf, isThis } from './bindings.ts';
import { bounded } from './bounded.ts';
import { NOT_NULL, guardOf } from './conditions.ts';
import { isReachable } from './constants.ts';
import { definitionsAt } from './definitions.ts';
import { isCoalescing, sidesOf, withoutAssertion } from './expressions.ts';
import { argumentFor, branchValues, calleeOf, callsOf, isAsync, resultsOf } from './functions.ts';
import { declaredType, isVague, symbolOf } from './types.ts';

/** `nullable`: the code shows a way for it to be null. `never`: it shows that there is none. */
export type Nullness = 'nullable' | 'never' | 'unknown';

const VALUES = new Set<Kind>(['string', 'number', 'boolean', 'regex', 'list', 'map', 'function', 'class', 'element']);
/** Standard methods that always give a value. */
const ALWAYS_A_VALUE =
  /^(split|trim|strip|join|concat|slice|substring|replace(All)?|to(Lower|Upper)Case|lower|upper|toString|to_[safih]|toList|toArray|stream|getClass|keys|values|entries|items|keySet|entrySet|map|filter|format|querySelectorAll|explode|make|append|str|list|dict|sorted)$/;
/** Past this many definitions, results or calls, a value is unknown. */
const MOST_SOURCES = 16;

function join<Source>(sources: readonly Source[], nullness: (source: Source) => Nullness): Nullness {
  const all = sources.length > MOST_SOURCES ? [] : sources.map(nullness);
  if (all.includes('nullable')) return 'nullable';
  return all.length > 0 && !all.includes('unknown') ? 'never' : 'unknown';
}

/** Spring gives null for a value that the request may lack, unless it has a default or is an `Optional`. */
function isOptionalInRequest(annotation: Node): boolean {
  if (!/^(Request(Param|Header|Body|Part)|CookieValue|PathVariable)$/.test(annotation.name ?? '')) return false;
  const code = textOf(annotation.program, annotation);
  const takesNone = /^(Optional|(MultiValue)?Map)$/.test(declaredType(annotation.parent)?.name ?? '');
  return /\brequired\s*=\s*false/.test(code) && !code.includes('defaultValue') && !takesNone;
}

/** What a parameter, a variable or a function's result is declared to be. */
export function declaredNullness(declaration: Node): Nullness {
  const marks = children(declaration, 'annotation').map(({ name }) => name ?? '');
  if (marks.some((mark) => /^(Nullable|CheckForNull)$/.test(mark))) return 'nullable';
  if (marks.some((mark) => /^(Non|Not)null$/i.test(mark))) return 'never';
  if (children(declaration, 'annotation').some(isOptionalInRequest)) return 'nullable';
  const fallback = declaration.kind === 'parameter' ? child(declaration, 'value') : undefined;
  if (fallback?.kind === 'null' || (declaration.modifiers.includes('optional') && !fallback)) return 'nullable';
  const written = declaredType(declaration);
  const type =
    declaration.kind === 'function' && isAsync(declaration) && /^(Promise|Task)$/.test(written?.name ?? '')
      ? written?.arguments[0]
      : written;
  if (type?.nullable) return 'nullable';
  // A single capital is a type variable.
  return traitsOf(declaration).nullableTypes && !isVague(type) && !/^[A-Z]$/.test(type?.name ?? '')
    ? 'never'
    : 'unknown';
}

/** Only its own file can call it. */
function isPrivate(definition: Node): boolean {
  const { family } = traitsOf(definition);
  const name = functionName(definition) ?? '';
  return (
    definition.modifiers.includes(family === 'c' ? 'static' : 'private') ||
    /^[_#]/.test(name) ||
    (family === 'go' && /^[a-z]/.test(name))
  );
}

function parameterNullness(parameter: Node): Nullness {
  const owner = parameter.parent;
  if (!owner || !isPrivate(owner)) return 'unknown';
  const given = join(callsOf(owner), (call) => nullnessOf(argumentFor(call, parameter) ?? child(parameter, 'value')));
  return given === 'never' ? given : 'unknown';
}

function definedNullness({ kind, node, value, path, binding }: Definition): Nullness {
  if (kind === 'function' || kind === 'class' || kind === 'caught') return 'never';
  if (path.length > 0) return 'unknown';
  if (kind === 'update') return /^(\?\?|\|\||&&)=$/.test(node.op ?? '') ? nullnessOf(value) : 'never';
  const assigned = kind === 'assignment' ? nullnessOf(value) : 'unknown';
  // A field may be given another value before it is read.
  if (assigned !== 'unknown' && binding.kind !== 'field') return assigned;
  const declared = declaredNullness(node);
  if (declared !== 'unknown') return declared;
  return kind === 'parameter' ? parameterNullness(node) : assigned;
}

/** Whether the result of a function can be null. For an async function, that is the awaited result. */
const resultNullness = bounded<Node, Nullness>('unknown', (definition): Nullness => {
  const declared = declaredNullness(definition);
  return declared === 'unknown' ? join(resultsOf(definition).filter(isReachable), nullnessOf) : declared;
});

function callNullness(call: Node): Nullness {
  if (call.op === 'new') return 'never';
  if (child(call, 'callee')?.op === '?.') return 'nullable';
  const callee = calleeOf(call);
  if (!callee) return ALWAYS_A_VALUE.test(call.name ?? '') ? 'never' : 'unknown';
  const isPromise = isAsync(callee) && call.parent?.kind !== 'await';
  return isPromise || callee.modifiers.some((word) => word === 'constructor' || word === 'generator')
    ? 'never'
    : resultNullness(callee);
}

/** Whether an expression can be null where it stands, as far as its file shows. */
export const nullnessOf = bounded<Node, Nullness>('unknown', (node): Nullness => {
  if (node.kind === 'null') return 'nullable';
  if (VALUES.has(node.kind) || isThis(node)) return 'never';
  if (node.kind === 'cast' || node.kind === 'await' || node.kind === 'assign') return nullnessOf(child(node, 'value'));
  if (withoutAssertion(node) !== node) return nullnessOf(withoutAssertion(node)) === 'never' ? 'never' : 'unknown';
  if (node.kind === 'unary') return node.op === '&' || node.op === '!' ? 'never' : 'unknown';
  if (node.kind === 'binary')
    return isCoalescing(node) || node.op === '||' ? join(branchValues(sidesOf(node)[1]), nullnessOf) : 'unknown';
  if (node.kind === 'if' || node.kind === 'switch') return join(branchValues(node).filter(isReachable), nullnessOf);
  if (guardOf(NOT_NULL, node)) return 'never';
  if (node.op === '?.') return 'nullable';
  if (node.kind === 'call') return callNullness(node);
  return join(bindingOf(node) ? definitionsAt(node) : (symbolOf(node)?.definitions ?? []), definedNullness);
});
