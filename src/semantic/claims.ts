import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { child, receiverOf, walk } from '../syntax/nodes.ts';
import { bindingOf } from './bindings.ts';
import { soleDefinitionAt } from './definitions.ts';
import {
  argumentsOf,
  isLiteral,
  isLogical,
  isNegation,
  isPlace,
  numberOf,
  operandOf,
  sizedBy,
  unwrap,
} from './expressions.ts';
import type { Condition } from './graph.ts';
import { keyOf } from './keys.ts';

/** What a test says of a value. `tested` is a test whose meaning is not known, such as a call that is given the value. */
export type Property =
  | 'nonNull'
  | 'null'
  | 'truthy'
  | 'falsy'
  | 'nonEmpty'
  | 'hasKey'
  | 'typed'
  | 'lowerBound'
  | 'upperBound'
  | 'nonZero'
  | 'tested';

export interface Claim {
  /** The key of the value. */
  subject: string;
  property: Property;
  /** The smallest test that says so. */
  test: Node;
}

type AddClaims = (subject: Node | string | undefined, ...properties: Property[]) => void;

/** What a standard predicate says of its operand when it is true, and when it is false. */
const PREDICATES: [RegExp, Property[], Property[]][] = [
  [/^(nil\?|is_?(null|nil|none|undefined|nullish))$/i, ['null'], ['nonNull']],
  [/^(nonNull|is_?(some|ok|present|defined|notnull)|has_?value)$/i, ['nonNull'], []],
  [
    /^(blank\?|empty|is_?(nullor)?(empty|blank|whitespace)(ornull)?)$/i,
    [],
    ['nonNull', 'nonEmpty', 'hasKey', 'nonZero'],
  ],
  [/^(present\?|isNot(Empty|Blank)|has(Text|Length))$/i, ['nonNull', 'nonEmpty'], []],
  [/^isset$/, ['nonNull', 'hasKey'], []],
  [/^empty\?$/, [], ['nonEmpty']],
  [/^(any\??|hasNext|hasMore\w+)$/i, ['nonEmpty'], []],
  [/^(zero\?|is_?zero)$/i, [], ['nonZero']],
  [/^(positive\?|nonzero\?)$/, ['nonZero'], []],
  [/^(isinstance|hasattr|callable|is_?(array|string|object|function|number|numeric|int|callable))$/i, ['typed'], []],
];
const TYPE_METHOD = /^(is_a|kind_of|instance_of|respond_to)\?$/;
const HAS_KEY = /^(has|has_?key\??|key\?|containsKey|contains_key|hasOwnProperty|include\?)$/i;
/** How many boolean variables one test is followed through. */
const MOST_ALIASES = 3;

/** In `(x = next()) != null`, the test is of `x`. */
function subjectOf(node: Node): Node {
  const value = unwrap(node);
  return (value.kind === 'assign' && child(value, 'target')) || value;
}

/** The key that `container[key]` has. */
function entryKey(container: Node | undefined, key: Node | undefined): string {
  return `[${keyOf(container)},${keyOf(key)}]`;
}

function nullSafeLinks(node: Node | undefined): Node[] {
  const inner = child(node, 'object') ?? child(node, 'callee');
  if (!inner) return [];
  return node?.op === '?.' ? [inner, ...nullSafeLinks(inner)] : nullSafeLinks(inner);
}

function collector(test: Node, claims: Claim[]): AddClaims {
  return (subject, ...properties) => {
    if (!subject || (typeof subject !== 'string' && isLiteral(subject))) return;
    const key = typeof subject === 'string' ? subject : keyOf(subjectOf(subject));
    for (const property of properties) claims.push({ subject: key, property, test });
    // `a?.b` can only have a value when `a` has one.
    if (typeof subject === 'string' || properties.some((each) => each === 'null' || each === 'falsy')) return;
    for (const link of nullSafeLinks(unwrap(subject))) claims.push({ subject: keyOf(link), property: 'nonNull', test });
  };
}

/** What is known when an expression is taken for true or for false. */
export function claimsOf(expression: Node, truth: boolean, aliases = 0): Claim[] {
  const test = unwrap(expression);
  if (isNegation(test)) return test.children.flatMap((operand) => claimsOf(operand, !truth, aliases));
  if (isLogical(test)) {
    const claims = test.children.flatMap((term) => claimsOf(term, truth, aliases));
    return truth === (test.op === '&&') ? claims : claims.map((claim) => ({ ...claim, property: 'tested' }));
  }
  const claims: Claim[] = [];
  const add = collector(test, claims);
  if (test.kind === 'binary') addComparisonClaims(test, truth, add);
  else if (test.kind === 'assign' && child(test, 'target')?.kind === 'list') {
    if (truth) add(child(test, 'value'), 'nonNull');
  } else {
    add(test, truth ? 'truthy' : 'falsy');
    if (truth) add(sizedBy(test), 'nonEmpty');
    if (truth && traitsOf(test).falsy.includes('emptyCollection')) add(test, 'nonEmpty');
    if (test.kind === 'call' || test.kind === 'member') addPredicateClaims(test, truth, add);
    if (test.kind === 'name' && aliases < MOST_ALIASES) claims.push(...claimsOfVariable(test, truth, aliases + 1));
  }
  return claims;
}

/** A variable that holds the outcome of a test, or the `ok` of Go's `value, ok := …`. */
function claimsOfVariable(test: Node, truth: boolean, aliases: number): Claim[] {
  const definition = bindingOf(test)?.kind === 'variable' ? soleDefinitionAt(test) : undefined;
  if (definition?.kind !== 'assignment' || !definition.value) return [];
  if (definition.path.length === 0) {
    const value = unwrap(definition.value);
    const isTest =
      value.kind === 'binary' ||
      isNegation(value) ||
      value.kind === 'call' ||
      value.kind === 'name' ||
      value.op === '?.';
    return isTest ? claimsOf(value, truth, aliases).filter(({ property }) => property !== 'tested') : [];
  }
  const [result] = child(definition.node, 'target')?.children ?? [];
  const isFlag = truth && definition.path[0] === 1 && traitsOf(test).pairedResults;
  return isFlag ? [{ subject: keyOf(result), property: 'hasKey', test }] : [];
}

/** What one outcome of a branch in the graph says. */
export function claimsOfCondition({ test, holds, subject, nonNull }: Condition): Claim[] {
  if (!subject && !nonNull) return claimsOf(test, holds);
  const claims: Claim[] = [];
  const add = collector(test, claims);
  if (!subject) add(test, holds ? 'nonNull' : 'null');
  else if (test.kind === 'null') add(subject, holds ? 'null' : 'nonNull');
  else if (holds && (test.kind === 'type' || test.kind === 'cast' || test.op === 'instanceof')) add(subject, 'typed');
  else if (holds && sizedBy(subject) && numberOf(test) !== 0) add(sizedBy(subject), 'nonEmpty');
  else add(subject.op === 'typeof' ? subject.children[0] : subject, 'tested');
  return claims;
}

function addPredicateClaims(test: Node, truth: boolean, add: AddClaims): void {
  const name = test.name ?? '';
  const [first, second] = argumentsOf(test);
  const receiver = receiverOf(test) ?? child(test, 'object');
  const known = PREDICATES.find(([pattern]) => pattern.test(name));
  if (known) {
    const [, whenTrue, whenFalse] = known;
    const properties = truth ? whenTrue : whenFalse;
    // A method that was called on the value does not test whether the value is null.
    const onReceiver = !first && whenFalse.includes('nonEmpty') && !/null|blank\?/i.test(name);
    const said = onReceiver ? properties.filter((property) => property === 'nonEmpty') : properties;
    if (said.length > 0) add(operandOf(test) ?? receiver, ...said);
    if (name === 'isset' && truth) for (const inner of argumentsOf(test)) addPathClaims(inner, add);
    if (name === 'empty' && !truth && first) addPathClaims(first, add);
  } else if (TYPE_METHOD.test(name)) add(truth ? receiver : undefined, 'typed');
  else if (HAS_KEY.test(name)) add(truth ? entryKey(receiver, first) : undefined, 'hasKey');
  else if (name === 'array_key_exists') add(truth ? entryKey(second, first) : undefined, 'hasKey');
  else if (test.kind === 'call') {
    for (const operand of [receiver, ...argumentsOf(test)]) add(operand, 'tested');
    if (name === 'get' && truth) add(entryKey(receiver, first), 'hasKey');
  }
}

function addPathClaims(node: Node | undefined, add: AddClaims): void {
  for (let inner = node; inner; inner = child(inner, 'object')) add(inner, 'nonNull', 'hasKey');
}

function addComparisonClaims(test: Node, truth: boolean, add: AddClaims): void {
  const op = test.op ?? '';
  const [left, right] = test.children.map(unwrap);
  if (!left || !right) return;
  if (op.endsWith('instanceof')) return add(truth === (op === 'instanceof') ? left : undefined, 'typed');
  if (/^(not |!)?in$/.test(op)) {
    add(truth === (op === 'in') ? entryKey(right, left) : undefined, 'hasKey');
    return add(left, 'tested');
  }
  if (/^[<>]=?( [<>]=?)?$/.test(op)) {
    const rising = op.startsWith('<') === truth;
    test.children.forEach((side, index) => {
      if (index > 0) addBoundClaims(unwrap(side), rising ? 'lowerBound' : 'upperBound', add);
      if (index < test.children.length - 1) addBoundClaims(unwrap(side), rising ? 'upperBound' : 'lowerBound', add);
    });
  } else if (/^[!=]==?$/.test(op)) {
    const [value, other] = isLiteral(left) ? [right, left] : [left, right];
    addEqualityClaims(value, other, truth === op.startsWith('='), add);
  }
}

function addEqualityClaims(value: Node, other: Node, equal: boolean, add: AddClaims): void {
  if (value.kind === 'unary' && value.op === 'typeof') {
    const property = other.value === 'undefined' ? !equal && 'nonNull' : equal && 'typed';
    if (property) add(value.children[0], property);
  } else if (other.kind === 'null' || other.op === 'void') add(value, equal ? 'null' : 'nonNull');
  else if (other.kind === 'boolean' && value.kind === 'call' && equal) {
    add(value, 'tested');
    addPredicateClaims(value, /true/i.test(other.value ?? ''), add);
  } else if (sizedBy(value)) {
    if (equal === (numberOf(other) === 0)) return;
    add(sizedBy(value), 'nonEmpty');
    add(value, 'nonZero');
  } else if (equal) add(value, 'tested');
  else if (numberOf(other) === 0) add(value, 'nonZero');
  else if (numberOf(other) === -1) add(value, 'lowerBound');
  else if (other.kind === 'string' && other.value === '') add(value, 'nonEmpty');
  else if (other.name === 'end') add(value, 'nonNull');
  else if (other.kind === 'boolean') add(value, /false/i.test(other.value ?? '') ? 'nonNull' : 'tested');
}

function addBoundClaims(side: Node, bound: 'lowerBound' | 'upperBound', add: AddClaims): void {
  add(side, bound);
  if (bound === 'lowerBound') add(side, 'nonZero');
  walk(side, (inner) => {
    if (bound === 'lowerBound') add(sizedBy(inner), 'nonEmpty');
    if (inner !== side && (isPlace(inner) || inner.kind === 'call')) add(inner, bound);
    return inner.kind === 'binary' || inner.kind === 'cast';
  });
}
