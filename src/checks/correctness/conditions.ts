import { groupBy } from '../../core/groups.ts';
import { child, excerpt, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { decidedBy } from '../faults/control.ts';
import {
  isLiteral,
  isLogical,
  isPure,
  keyOf,
  numberOf,
  orderOf,
  same,
  sidesOf,
  sizedBy,
  termsOf,
} from '../faults/expression.ts';
import { isC, isScript, matchAt, sourceTool } from '../match.ts';
import { declarationOf, typeOf } from '../faults/variables.ts';

const TYPEOF_RESULTS = new Set([
  'undefined',
  'object',
  'boolean',
  'number',
  'bigint',
  'string',
  'symbol',
  'function',
  'unknown',
]);
const UNSIGNED = /^(size_t|unsigned( \w+)*|uint\d*(_t)?)$/;

/** The value and the constant in `value == constant`. */
function comparedWithConstant(term: Node, op: RegExp): { value: Node; constant: Node } | undefined {
  const [left, right] = op.test(term.op ?? '') ? sidesOf(term) : [];
  const [value, constant] = isLiteral(left) ? [right, left] : [left, right];
  const distinct = constant?.kind === 'number' || (constant?.kind === 'string' && !!constant.value);
  return value && constant && distinct && isLiteral(constant) && isPure(value) ? { value, constant } : undefined;
}

function contradiction(program: Program, chain: Node): string | undefined {
  const terms = termsOf(chain, chain.op);
  const all = chain.op === '&&';
  const compared = terms.flatMap((term) => comparedWithConstant(term, all ? /^===?$/ : /^!==?$/) ?? []);
  for (const [first, second] of groupBy(
    compared,
    ({ value, constant }) => `${keyOf(value)} ${constant.kind}`,
  ).values()) {
    if (!first || !second || same(first.constant, second.constant) || !terms.every(isPure)) continue;
    return `is always ${!all}: \`${excerpt(program, first.value)}\` cannot equal both ${textOf(program, first.constant)} and ${textOf(program, second.constant)}`;
  }

  const orders = terms.length <= 8 && all ? terms.flatMap((term) => orderOf(term) ?? []) : [];
  for (const below of orders) {
    const above = orders.find(
      ({ low, high }) => same(high, below.low) && (numberOf(low) ?? NaN) > (numberOf(below.high) ?? NaN),
    );
    if (above && terms.every(isPure))
      return `is always false: \`${excerpt(program, below.low)}\` cannot be below ${numberOf(below.high)} and above ${numberOf(above.low)}`;
  }

  const [test, lone] = terms.slice(-2);
  const compares = test && comparedWithConstant(test, /^===?$/)?.constant.kind === 'string';
  if (!all && compares && lone?.kind === 'string' && lone.value && decidedBy(chain)) {
    return `is always true: ${textOf(program, lone)} stands alone, and is compared with nothing`;
  }
  return undefined;
}

function fixedComparison(program: Program, test: Node): string | undefined {
  const [left, right] = sidesOf(test);
  const order = orderOf(test);
  if (order?.strict && numberOf(order.high) === 0) {
    const size =
      sizedBy(order.low) &&
      !/count/i.test(order.low.name ?? '') &&
      (order.low.kind === 'call' ? /^(len|strlen|size|length)$/ : /^length$/).test(order.low.name ?? '');
    if (size && (!isC(program) || order.low.name === 'strlen') && !(isScript(program) && order.low.kind === 'call'))
      return 'is always false: a size is never negative';
    if (
      isC(program) &&
      order.low.kind === 'name' &&
      test.children.includes(order.low) &&
      UNSIGNED.test(typeOf(declarationOf(order.low)))
    )
      return `is always false: \`${order.low.name}\` is unsigned`;
  }
  if (
    order &&
    !order.strict &&
    numberOf(order.low) === 0 &&
    test.role === 'condition' &&
    test.parent?.kind === 'loop' &&
    isC(program)
  ) {
    if (test.children.includes(order.high) && UNSIGNED.test(typeOf(declarationOf(order.high))))
      return `is always true: \`${order.high.name}\` is unsigned`;
  }
  if (!left || !right || !/^[!=]==?$/.test(test.op ?? '')) return undefined;
  const always = `is always ${test.op?.startsWith('!')}`;
  if (/^(NaN|nan)$/.test(right.name ?? '') && (right.kind === 'member' || isScript(program)))
    return `${always}: NaN equals nothing, not even itself`;
  if (!isScript(program)) return undefined;
  if (left.op === 'typeof' && isLiteral(right) && !(right.kind === 'string' && TYPEOF_RESULTS.has(right.value ?? '')))
    return `${always}: typeof never gives ${textOf(program, right)}`;
  if (test.op?.length === 3 && (right.kind === 'list' || right.kind === 'map'))
    return `${always}: a new array or object is identical to nothing else`;
  return undefined;
}

function constantAssigned(program: Program, assign: Node): Match[] {
  const value = child(assign, 'value');
  if (
    assign.op !== '=' ||
    assign.declares ||
    !value ||
    !isLiteral(value) ||
    decidedBy(assign)?.kind !== 'if' ||
    assign.role !== 'condition'
  )
    return [];
  return [
    matchAt(program, assign, { condition: assign, verdict: 'assigns a constant where it should compare with it' }),
  ];
}

export const impossibleCondition = sourceTool(
  'impossible-condition',
  'A test always has the same outcome.',
  (program) => [
    ...program.all('binary').flatMap((node) => {
      const isChain = isLogical(node) && node.parent?.op !== node.op;
      const verdict = isChain ? contradiction(program, node) : fixedComparison(program, node);
      return verdict ? [matchAt(program, node, { condition: node, verdict })] : [];
    }),
    ...program.all('assign').flatMap((assign) => constantAssigned(program, assign)),
  ],
);
