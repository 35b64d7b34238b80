import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import {
  decidedBy,
  holderOf,
  isCall,
  isCoalescing,
  isLogical,
  isNegation,
  withWrappers,
} from '../../semantic/expressions.ts';
import { dereferenceOf } from '../../semantic/preconditions.ts';
import { catchesEverything, handlersOf, isCaught } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { child, dottedName, enclosing, find } from '../../syntax/nodes.ts';
import { codeOf, isC } from '../match.ts';

/** Standard functions that fail when their first argument is null. */
const REJECTS_NULL: Partial<Record<Traits['family'], RegExp>> = {
  javascript: /^(Object\.(keys|values|entries)|Array\.from|Buffer\.from|path\.(join|resolve|basename|extname))$/,
  python: /^(len|int|float|list|set|tuple|sorted|sum|enumerate|open|json\.loads|os\.path\.\w+|Path)$/,
  java: /^((Integer|Long|Double|Float)\.(parse\w+|valueOf)|UUID\.fromString|Optional\.of|Arrays\.stream)$/,
  csharp: /^(int|long|double|decimal|Guid|DateTime)\.Parse$/,
  c: /^(str(len|n?cmp|n?casecmp|dup|r?chr|str|n?cpy|n?cat)|ato[ilf]|f(close|ileno|gets|puts|read|write|seek)|readdir)$/,
};
const NULL_ERRORS = /\b((Attribute|Type|NoMethod)Error|Null(Pointer|Reference)Exception)\b/;
/** What an empty string, list or dictionary has too. */
export const OF_EMPTY_VALUES =
  /^(length|size|count|trim\w*|[lr]?strip|r?split|join|replace\w*|slice|sub(str|string)|to[A-Z]\w*|lower|upper|(starts|ends)_?with|includes|indexOf|charAt|charCodeAt|match|concat|append|extend|insert|add|update|get|pop|items|keys|values|copy|clear|sort|setdefault|encode|decode|format|filter|order_by|first|exists|close|put|write|read\w*)$/i;

/** Inside `??`, `isset` and `empty`, PHP reads a property of null without a fault. */
function isQuietRead(use: Node): boolean {
  let outer = use;
  while (outer.role === 'object' && outer.parent) outer = outer.parent;
  return (outer.role === 'left' && outer.parent?.op === '??') || isCall(outer.parent, /^(isset|empty|unset)$/);
}

function rejects(call: Node): boolean {
  const callee = child(call, 'callee');
  const isStandard = REJECTS_NULL[traitsOf(call).family]?.test(dottedName(callee) ?? '');
  return !!isStandard && (bindingOf(callee)?.kind ?? 'import') === 'import';
}

function rejectingCall(value: Node): Node | undefined {
  const operand = withWrappers(value);
  // C's functions need every pointer that they are given.
  const isNeeded = isC(value) ? operand.role === 'argument' : child(operand.parent, 'argument') === operand;
  return isNeeded && operand.parent && rejects(operand.parent) ? operand.parent : undefined;
}

/** A nil map can be read, but a nil slice has no element. */
function elementOfNull(value: Node): Node | undefined {
  const { role, parent } = value;
  return traitsOf(value).readsNullCollections && role === 'object' && child(parent, 'key')?.kind === 'number'
    ? parent
    : undefined;
}

/** `[a, b] = value`. Ruby and PHP give each variable null instead. */
function unpacking(value: Node): Node | undefined {
  const pattern = /^(javascript|python)$/.test(traitsOf(value).family) ? holderOf(value) : undefined;
  return pattern?.kind === 'list' ? pattern.parent : undefined;
}

/** A handler expects the failure: it names that kind of error, or catches all and carries on without a look at it. */
export function isExpected(use: Node): boolean {
  const attempt = isCaught(use) ? enclosing(use, 'try') : undefined;
  const expects = (handler: Node): boolean => {
    const error = bindingOf(child(handler, 'parameter'));
    const isSilent = !error?.references.length && !find(handler, ({ kind }) => kind === 'throw');
    return NULL_ERRORS.test(codeOf(handler)) || (catchesEverything(handler) && isSilent);
  };
  return !!attempt && (handlersOf(attempt).some(expects) || isExpected(attempt));
}

/** In C#, a property is often named as its type, and the name then stands for either. */
function mayNameType(value: Node): boolean {
  return value.kind === 'name' && value.program.language === 'csharp' && typeOf(value)?.name === value.name;
}

/** In C#, an `int?` that is null still has these members. */
function isNullableStruct(value: Node, { name = '', program }: Node): boolean {
  if (program.language !== 'csharp') return false;
  const isStruct = (): boolean =>
    /^(int|long|bool|double|decimal|Guid|DateTime\w*|TimeSpan)$/.test(typeOf(value)?.name ?? '');
  return /^(HasValue|GetValueOrDefault)$/.test(name) || (/^(ToString|Equals)$/.test(name) && isStruct());
}

/** The operation that fails if this occurrence of a value is null. With `!` or `!!`, the author says that it is not. */
export function failingUseOf(value: Node): Node | undefined {
  if (withWrappers(value).op === '!!') return undefined;
  const use = dereferenceOf(value);
  // C's searches are mostly followed by a step past what they found.
  if (!use && isC(value) && value.role === 'left' && value.parent?.op === '+') return value.parent;
  if (!use) return elementOfNull(value) ?? unpacking(value) ?? rejectingCall(value);
  // C#'s extension methods, and those like them, can be called on null.
  if (/^is_?(not)?_?null/i.test(use.name ?? '')) return undefined;
  if (mayNameType(value) || isNullableStruct(value, use)) return undefined;
  if (use.parent?.op === '&' && use.parent.kind === 'unary') return undefined;
  // PHP makes an array of a null that is written to, and reads null from it.
  if (traitsOf(value).family === 'php' && (use.kind === 'index' || isQuietRead(use))) return undefined;
  return use;
}

/** A Go method may accept a nil receiver. */
export function surelyFailing(value: Node): Node | undefined {
  const use = failingUseOf(value);
  return value.program.language === 'go' && use?.role === 'callee' && !/err$/i.test(value.name ?? '') ? undefined : use;
}

/** A test of whether a value is null. */
export interface NullTest {
  node: Node;
  /** `truth` may be a test for an empty string or zero instead. `safe` is `?.` or `??`. */
  form: 'explicit' | 'truth' | 'safe';
}

/** The test that this occurrence of a value is the subject of. */
export function nullTestOf(value: Node): NullTest | undefined {
  const { parent, role } = value;
  if (!parent || role === 'callee' || role === 'target' || parent.kind === 'case') return undefined;
  if (parent.kind === 'binary' && /^[!=]==?$/.test(parent.op ?? ''))
    return parent.children.some(({ kind }) => kind === 'null') ? { node: parent, form: 'explicit' } : undefined;
  if (role === 'object' && parent.name === 'nil?') return { node: parent.parent ?? parent, form: 'explicit' };
  if (role === 'argument' && isCall(parent, /^(is_null|isset|isNull|nonNull)$/))
    return { node: parent, form: 'explicit' };
  if (role === 'object' && parent.op === '?.') return { node: parent, form: 'safe' };
  if (role === 'left' && isCoalescing(parent)) return { node: value, form: 'safe' };
  const isTruthTest = !!decidedBy(value) || isNegation(parent) || (role === 'left' && isLogical(parent));
  return isTruthTest ? { node: value, form: 'truth' } : undefined;
}

/** Whether a test shows that its value may be null, given what another place does with that value. */
export function isAboutNull({ form }: NullTest, use: Node): boolean {
  if (form !== 'truth') return true;
  const { family, falsy } = traitsOf(use);
  if (family === 'c') return use.op === '->';
  if (falsy.length === 0) return family === 'ruby';
  if (use.kind === 'assign' || (use.kind === 'call' && !rejects(use))) return true;
  return use.kind === 'member' && (family === 'php' || !OF_EMPTY_VALUES.test(use.name ?? ''));
}
