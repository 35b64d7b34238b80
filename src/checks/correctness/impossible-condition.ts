import { groupBy } from '../../core/groups.ts';
import type { Node } from '../../languages/program.ts';
import { constantOf } from '../../semantic/constants.ts';
import {
  decidedBy,
  isCall,
  isLiteral,
  isLogical,
  isPure,
  numberOf,
  orderOf,
  sidesOf,
  sizedBy,
  termsOf,
} from '../../semantic/expressions.ts';
import { keyOf, same } from '../../semantic/keys.ts';
import { child } from '../../syntax/nodes.ts';
import { codeOf, isC, isScript, matchAt, quote, sourceTool } from '../match.ts';
import { writtenTypeOf } from '../shared/c-library.ts';

const TYPEOF_RESULTS = /^(undefined|object|boolean|number|bigint|string|symbol|function|unknown)$/;
const UNSIGNED = /^(size_t|unsigned( \w+)*|uint\d*(_t)?)$/;
/** The ranges of a longer chain are not compared. */
const MOST_TERMS = 8;

/** The value and the constant in `value == constant`. */
function comparedWithConstant(term: Node, op: RegExp): { value: Node; constant: Node } | undefined {
  const [left, right] = op.test(term.op ?? '') ? sidesOf(term) : [];
  const [value, constant] = isLiteral(left) ? [right, left] : [left, right];
  const isDistinct = constant?.kind === 'number' || (constant?.kind === 'string' && !!constant.value);
  return value && constant && isDistinct && isLiteral(constant) ? { value, constant } : undefined;
}

/** `a == 1 && a == 2` and `a != 1 || a != 2`. */
function twoValues(terms: Node[], needsAll: boolean): string | undefined {
  const compared = terms.flatMap((term) => comparedWithConstant(term, needsAll ? /^===?$/ : /^!==?$/) ?? []);
  for (const [first, second] of groupBy(
    compared,
    ({ value, constant }) => `${keyOf(value)} ${constant.kind}`,
  ).values()) {
    if (!first || !second || constantOf(first.constant) === constantOf(second.constant)) continue;
    return `is always ${!needsAll}: \`${quote(first.value)}\` cannot equal both ${codeOf(first.constant)} and ${codeOf(second.constant)}`;
  }
  return undefined;
}

/** `a < 1 && a > 9`. */
function emptyRange(terms: Node[]): string | undefined {
  const orders = terms.length > MOST_TERMS ? [] : terms.flatMap((term) => orderOf(term) ?? []);
  for (const below of orders) {
    const limit = numberOf(below.high) ?? NaN;
    const above = orders.find(({ low, high }) => same(high, below.low) && (numberOf(low) ?? NaN) > limit);
    if (above)
      return `is always false: \`${quote(below.low)}\` cannot be below ${limit} and above ${numberOf(above.low)}`;
  }
  return undefined;
}

/** `a == "x" || "y"`. */
function loneString(terms: Node[]): string | undefined {
  const [test, last] = terms.slice(-2);
  const compares = test && comparedWithConstant(test, /^===?$/)?.constant.kind === 'string';
  if (!compares || last?.kind !== 'string' || !last.value || !decidedBy(last)) return undefined;
  return `is always true: ${codeOf(last)} stands alone, and is compared with nothing`;
}

function contradiction(chain: Node): string | undefined {
  const terms = termsOf(chain, chain.op);
  const needsAll = chain.op === '&&';
  const verdict = twoValues(terms, needsAll) ?? (needsAll ? emptyRange(terms) : undefined);
  return verdict && terms.every(isPure) ? verdict : needsAll ? undefined : loneString(terms);
}

function isNeverNegativeSize(value: Node): boolean {
  if (!sizedBy(value)) return false;
  if (isC(value)) return value.name === 'strlen';
  return value.kind === 'call'
    ? !isScript(value) && isCall(value, /^(len|strlen|size|length)$/)
    : value.name === 'length';
}

/** `size < 0`, and `unsigned >= 0` as the condition of a loop. */
function signTest(test: Node): string | undefined {
  const order = orderOf(test);
  if (!order) return undefined;
  // A cast may make it signed.
  const isUnsigned = (side: Node): boolean =>
    isC(side) && side.parent === test && side.kind === 'name' && UNSIGNED.test(writtenTypeOf(side));
  if (order.strict && numberOf(order.high) === 0) {
    if (isNeverNegativeSize(order.low)) return 'is always false: a size is never negative';
    return isUnsigned(order.low) ? `is always false: \`${order.low.name}\` is unsigned` : undefined;
  }
  const endsLoop =
    !order.strict && numberOf(order.low) === 0 && test.role === 'condition' && test.parent?.kind === 'loop';
  return endsLoop && isUnsigned(order.high) ? `is always true: \`${order.high.name}\` is unsigned` : undefined;
}

function fixedEquality(test: Node): string | undefined {
  const [left, right] = /^[!=]==?$/.test(test.op ?? '') ? sidesOf(test) : [];
  if (!left || !right) return undefined;
  const always = `is always ${test.op?.startsWith('!')}`;
  if (/^(NaN|nan)$/.test(right.name ?? '') && (right.kind === 'member' || isScript(test))) {
    return `${always}: NaN equals nothing, not even itself`;
  }
  if (!isScript(test)) return undefined;
  if (
    left.op === 'typeof' &&
    isLiteral(right) &&
    !(right.kind === 'string' && TYPEOF_RESULTS.test(right.value ?? ''))
  ) {
    return `${always}: typeof never gives ${codeOf(right)}`;
  }
  const isNewObject = test.op?.length === 3 && (right.kind === 'list' || right.kind === 'map');
  return isNewObject ? `${always}: a new array or object is identical to nothing else` : undefined;
}

function verdictOn(node: Node): string | undefined {
  if (node.kind === 'assign') {
    const isTest = node.role === 'condition' && node.parent?.kind === 'if' && node.op === '=' && !node.declares;
    return isTest && isLiteral(child(node, 'value')) ? 'assigns a constant where it should compare with it' : undefined;
  }
  if (isLogical(node)) return node.parent?.op === node.op ? undefined : contradiction(node);
  return signTest(node) ?? fixedEquality(node);
}

export const impossibleCondition = sourceTool(
  'impossible-condition',
  'A test always has the same outcome.',
  (_, code) =>
    [...code.all('binary'), ...code.all('assign')].flatMap((condition) => {
      const verdict = verdictOn(condition);
      return verdict ? [matchAt(condition, { condition, verdict })] : [];
    }),
);
