import { groupBy } from '../../core/groups.ts';
import { child, children, contains, enclosing, functionName } from '../../syntax/nodes.ts';
import type { Kind, Node, Program } from '../../languages/program.ts';
import { dominates } from './control.ts';
import { argumentsOf, bare, sidesOf } from './expression.ts';
import { isKnown } from './guards.ts';
import { hasImplicitThis, isC } from '../match.ts';
import { memo } from '../../core/memo.ts';
import { nodesOf } from './scope.ts';
import { parameterOf, typeOf, writesBefore } from './variables.ts';

export type Nullness = 'nullable' | 'never' | 'unknown';

/** There, a type says whether it admits null. */
const NULL_AWARE = new Set(['typescript', 'kotlin', 'python', 'php']);
const NULLABLE_TYPE = /^\?|\?$|^Optional\b|(^|\|)\s*(null|undefined|None)\s*($|\|)/;
const VAGUE_TYPE = /^(any|unknown|Any|object|mixed|[A-Z])$/;
const VALUES = new Set<Kind>(['string', 'number', 'boolean', 'regex', 'list', 'map', 'function']);
/** Library methods that always give a value. */
const ALWAYS_A_VALUE =
  /^(split|trim|strip|join|concat|slice|substring|replace(All)?|to(Lower|Upper)Case|lower|upper|toString|to_[safih]|toList|toArray|stream|getClass|keys|values|entries|items|keySet|entrySet|map|filter|format|querySelectorAll|explode|make|append|str|list|dict|sorted)$/;
const DEEPEST = 3;
/** How many assignments, returns or calls are followed from one place. */
const FEW = 8;

export const functionsByName = memo((program: Program) => groupBy(program.all('function'), functionName));

const assignmentsByName = memo((program: Program) =>
  groupBy(program.all('assign'), (assign) => child(assign, 'target')?.name),
);

/** The one function in the file that a call without a foreign receiver can mean. */
export function definitionOf(program: Program, call: Node): Node | undefined {
  const [only, other] = functionsByName(program).get(call.name ?? '') ?? [];
  const callee = child(call, 'callee');
  if (!only || other || !callee || call.op === 'new') return undefined;
  const owner = enclosing(only, 'class', 'function');
  const isMethod = owner?.kind === 'class' || only.syntax === 'method_definition' || only.parent?.kind === 'pair';
  if (callee.kind !== 'name') {
    return child(callee, 'object')?.name === 'this' && owner && owner === enclosing(call, 'class') ? only : undefined;
  }
  const visible = hasImplicitThis(program) || (!isMethod && child(only.parent, 'target')?.kind !== 'member');
  return visible && !parameterOf(callee) ? only : undefined;
}

/** What a parameter, a variable or a function's result is declared to be. */
export function declaredNullness(program: Program, declaration: Node): Nullness {
  const marks = children(declaration, 'annotation').map((annotation) => annotation.name);
  const type = typeOf(declaration);
  if (marks.some((mark) => /^(Nullable|CheckForNull)$/.test(mark ?? ''))) return 'nullable';
  if (marks.some((mark) => /^(Non|Not)null$/i.test(mark ?? ''))) return 'never';
  if (declaration.kind === 'parameter') {
    const fallback = child(declaration, 'value');
    if (fallback?.kind === 'null' || (declaration.syntax === 'optional_parameter' && !fallback)) return 'nullable';
  }
  if (NULLABLE_TYPE.test(type) && program.language !== 'java') return 'nullable';
  if (declaration.op?.includes('?') || program.text[child(declaration, 'target')?.end ?? -1] === '?') return 'nullable';
  return type && NULL_AWARE.has(program.language) && !VAGUE_TYPE.test(type) ? 'never' : 'unknown';
}

const returnsOf = memo((definition: Node) =>
  nodesOf(definition)
    .filter(({ kind }) => kind === 'return')
    .slice(0, FEW),
);

export const callsByName = memo((program: Program) => groupBy(program.all('call'), (call) => call.name));

/** The function is private to its file, and every call there gives the parameter a value. */
function isAlwaysGiven(program: Program, parameter: Node, nullness: (argument: Node) => Nullness): boolean {
  const owner = parameter.parent;
  const name = (owner && functionName(owner)) ?? '';
  const hidden =
    owner?.modifiers.includes(isC(program) ? 'static' : 'private') ||
    /^[_#]/.test(name) ||
    (program.language === 'go' && /^[a-z]/.test(name));
  const calls = callsByName(program).get(name) ?? [];
  const position = children(owner, 'parameter').indexOf(parameter);
  const gives = (call: Node): boolean => {
    const argument = argumentsOf(call)[position];
    return (
      !!argument && (nullness(argument) === 'never' || isKnown('present', argument) || isKnown('truthy', argument))
    );
  };
  return !!hidden && calls.length > 0 && calls.length <= FEW && calls.every(gives);
}

function join(all: Nullness[]): Nullness {
  if (all.includes('nullable')) return 'nullable';
  return all.length > 0 && !all.includes('unknown') ? 'never' : 'unknown';
}

/** Whether a value can be null, as far as its file shows. */
export function nullnessOf(program: Program, node: Node | undefined, depth = 0): Nullness {
  if (!node || depth > DEEPEST) return 'unknown';
  const value = bare(node);
  const inner = (next: Node | undefined): Nullness => nullnessOf(program, next, depth + 1);
  const given = (source: Node): Nullness => {
    // The default in a pattern stands in for `undefined` alone.
    if (source.syntax.endsWith('_pattern')) return 'unknown';
    const declared = declaredNullness(program, source);
    if (declared === 'unknown' && source.kind === 'parameter')
      return isAlwaysGiven(program, source, inner) ? 'never' : declared;
    if (declared !== 'unknown' || source.kind !== 'assign' || child(source, 'target')?.kind === 'list') return declared;
    return inner(child(source, 'value'));
  };

  if (value.kind === 'null' || value.op === '?.') return 'nullable';
  if (VALUES.has(value.kind) || value.op === 'new' || value.name === 'this') return 'never';
  if (value.kind === 'unary') return value.op === '&' ? 'never' : 'unknown';
  if (value.kind === 'binary') return /^(\|\||\?[?:])$/.test(value.op ?? '') ? inner(sidesOf(value)[1]) : 'unknown';
  if (value.kind === 'if') return join([inner(child(value, 'then')), inner(child(value, 'else'))]);
  if (value.kind === 'call') {
    const definition = definitionOf(program, value);
    if (!definition) return ALWAYS_A_VALUE.test(value.name ?? '') ? 'never' : 'unknown';
    const declared = declaredNullness(program, definition);
    const results = returnsOf(definition);
    return declared === 'unknown' ? join(results.map((each) => inner(child(each, 'value')))) : declared;
  }

  const writes = writesBefore(value).slice(-FEW);
  const settled = writes.findLastIndex((write) => dominates(write, value) || contains(write, value));
  if (settled >= 0) return join(writes.slice(settled).map(given));
  const parameter = parameterOf(value);
  if (parameter) return join([parameter, ...writes].map(given));
  if (value.kind !== 'name' && child(value, 'object')?.name !== 'this') return 'unknown';
  const everywhere = (assignmentsByName(program).get(value.name ?? '') ?? []).slice(0, FEW);
  const declared = everywhere.map((write) => declaredNullness(program, write)).find((each) => each !== 'unknown');
  return declared ?? join(everywhere.map(given));
}
