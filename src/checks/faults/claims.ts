import { child, receiverOf, walk } from '../../syntax/nodes.ts';
import type { Node } from '../../languages/program.ts';
import { argumentsOf, bare, isLiteral, isPlace, keyOf, numberOf, operandOf, sidesOf, sizedBy } from './expression.ts';

/** What a test says of a value. `checked` is a test of it whose meaning is not known. */
export type Property =
  | 'present'
  | 'absent'
  | 'truthy'
  | 'falsy'
  | 'filled'
  | 'held'
  | 'typed'
  | 'floored'
  | 'capped'
  | 'nonzero'
  | 'checked';

export interface Claim {
  /** The key of the value. */
  subject: string;
  property: Property;
  /** The smallest test that says so. */
  test: Node;
}

/** What a predicate says of its operand when true, and when false. */
const PREDICATES: [RegExp, Property[], Property[]][] = [
  [/^(nil\?|is_?(null|nil|none|undefined|nullish))$/i, ['absent'], ['present']],
  [/^(nonNull|is_?(some|ok|present|defined|notnull)|has_?value)$/i, ['present'], []],
  [/^(blank\?|empty|is_?(nullor)?(empty|blank|whitespace)(ornull)?)$/i, [], ['present', 'filled', 'held', 'nonzero']],
  [/^(present\?|isNot(Empty|Blank)|has(Text|Length))$/i, ['present', 'filled'], []],
  [/^isset$/, ['present', 'held'], []],
  [/^empty\?$/, [], ['filled']],
  [/^(any\??|hasNext|hasMore\w+)$/i, ['filled'], []],
  [/^(zero\?|is_?zero)$/i, [], ['nonzero']],
  [/^(positive\?|nonzero\?)$/, ['nonzero'], []],
  [/^(isinstance|hasattr|callable|is_?(array|string|object|function|number|numeric|int|callable))$/i, ['typed'], []],
];
const TYPE_METHOD = /^(is_a|kind_of|instance_of|respond_to)\?$/;
const HOLDS_KEY = /^(has|has_?key\??|key\?|containsKey|contains_key|hasOwnProperty|include\?)$/i;

function subjectOf(node: Node): Node {
  const value = bare(node);
  return (value.kind === 'assign' && child(value, 'target')) || value;
}

/** What is known when `condition` comes out as `truth`. */
export function claimsOf(condition: Node, truth: boolean): Claim[] {
  const test = bare(condition);
  const [left, right] = sidesOf(test);
  if (test.kind === 'unary' && test.op === '!' && test.children[0]) return claimsOf(test.children[0], !truth);
  if (left && right && (test.op === '&&' || test.op === '||')) {
    const claims = [...claimsOf(left, truth), ...claimsOf(right, truth)];
    return truth === (test.op === '&&') ? claims : claims.map((claim) => ({ ...claim, property: 'checked' }));
  }

  const claims: Claim[] = [];
  const say: Say = (subject, ...properties) => {
    if (!subject || (typeof subject !== 'string' && isLiteral(subject))) return;
    const key = typeof subject === 'string' ? subject : keyOf(subjectOf(subject));
    for (const property of properties) claims.push({ subject: key, property, test });
    // `a?.b` can only have a value when `a` has one.
    if (typeof subject !== 'string' && !properties.includes('absent') && !properties.includes('falsy')) {
      for (const link of nullSafeLinks(bare(subject))) claims.push({ subject: keyOf(link), property: 'present', test });
    }
  };
  if (test.kind === 'binary') sayOfComparison(test, truth, say);
  else if (test.kind === 'assign' && child(test, 'target')?.kind === 'list') {
    if (truth) say(child(test, 'value'), 'present');
  } else {
    say(test, truth ? 'truthy' : 'falsy');
    if (truth) say(sizedBy(test), 'filled');
    if (test.kind === 'call' || test.kind === 'member') sayOfPredicate(test, truth, say);
  }
  return claims;
}

type Say = (subject: Node | string | undefined, ...properties: Property[]) => void;

function nullSafeLinks(node: Node | undefined): Node[] {
  const inner = child(node, 'object') ?? child(node, 'callee');
  if (!inner) return [];
  return node?.op === '?.' ? [inner, ...nullSafeLinks(inner)] : nullSafeLinks(inner);
}

function entry(container: Node | undefined, key: Node | undefined): string {
  return `[${keyOf(container)},${keyOf(key)}]`;
}

function sayOfPredicate(test: Node, truth: boolean, say: Say): void {
  const name = test.name ?? '';
  const [first, second] = argumentsOf(test);
  const receiver = receiverOf(test) ?? child(test, 'object');
  const known = PREDICATES.find(([pattern]) => pattern.test(name));
  if (known) {
    const [, whenTrue, whenFalse] = known;
    const properties = truth ? whenTrue : whenFalse;
    // A method that was called on the value says nothing new about its being there.
    const onReceiver = !first && whenFalse.includes('filled') && !/null|blank\?/i.test(name);
    const operand = operandOf(test) ?? receiver;
    say(operand, ...(onReceiver ? properties.filter((property) => property === 'filled') : properties));
    if (name === 'isset' && truth) for (const inner of argumentsOf(test)) sayOfPath(inner, say);
    if (name === 'empty' && !truth && first) sayOfPath(first, say);
  } else if (TYPE_METHOD.test(name)) say(truth ? receiver : undefined, 'typed');
  else if (HOLDS_KEY.test(name)) say(truth ? entry(receiver, first) : undefined, 'held');
  else if (name === 'array_key_exists') say(truth ? entry(second, first) : undefined, 'held');
  else if (test.kind === 'call') {
    for (const operand of [receiver, ...argumentsOf(test)]) say(operand, 'checked');
    if (name === 'get' && truth) say(entry(receiver, first), 'held');
  }
}

function sayOfPath(node: Node | undefined, say: Say): void {
  for (let inner = node; inner; inner = child(inner, 'object')) say(inner, 'present', 'held');
}

function sayOfComparison(test: Node, truth: boolean, say: Say): void {
  const op = test.op ?? '';
  const [left, right] = test.children.map(bare);
  if (!left || !right) return;
  if (op.endsWith('instanceof')) return say(truth === (op === 'instanceof') ? left : undefined, 'typed');
  if (/^(not |!)?in$/.test(op)) {
    say(truth === (op === 'in') ? entry(right, left) : undefined, 'held');
    return say(left, 'checked');
  }
  if (/^[<>]=?( [<>]=?)?$/.test(op)) {
    const rising = op.startsWith('<') === truth;
    test.children.forEach((side, index) => {
      if (index > 0) sayOfOrdered(bare(side), rising ? 'floored' : 'capped', say);
      if (index < test.children.length - 1) sayOfOrdered(bare(side), rising ? 'capped' : 'floored', say);
    });
    return;
  }
  if (!/^[!=]==?$/.test(op)) return;

  const equal = truth === op.startsWith('=');
  const [value, other] = isLiteral(left) ? [right, left] : [left, right];
  if (value.kind === 'unary' && value.op === 'typeof') {
    const property = other.value === 'undefined' ? !equal && 'present' : equal && 'typed';
    if (property) say(value.children[0], property);
  } else if (other.kind === 'null' || other.name === 'undefined') say(value, equal ? 'absent' : 'present');
  else if (other.kind === 'boolean' && value.kind === 'call' && equal) {
    say(value, 'checked');
    sayOfPredicate(value, /true/i.test(other.value ?? ''), say);
  } else if (sizedBy(value)) {
    say(sizedBy(value), 'filled');
    say(value, 'nonzero');
  } else if (equal) say(value, 'checked');
  else if (numberOf(other) === 0) say(value, 'nonzero');
  else if (numberOf(other) === -1) say(value, 'floored');
  else if (other.kind === 'string' && other.value === '') say(value, 'filled');
  else if (other.name === 'end') say(value, 'present');
  else if (other.kind === 'boolean') say(value, /false/i.test(other.value ?? '') ? 'present' : 'checked');
}

function sayOfOrdered(side: Node, bound: 'floored' | 'capped', say: Say): void {
  say(side, bound);
  if (bound === 'floored') say(side, 'nonzero');
  walk(side, (inner) => {
    if (bound === 'floored') say(sizedBy(inner), 'filled');
    if (inner !== side && (isPlace(inner) || inner.kind === 'call')) say(inner, bound);
    return inner.kind === 'binary' || inner.kind === 'cast';
  });
}
