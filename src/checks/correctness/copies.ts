import { child, children, enclosing, excerpt, textOf } from '../../syntax/nodes.ts';
import type { Node, Program } from '../../languages/program.ts';
import type { Match } from '../tool.ts';
import { claimsOf } from '../faults/claims.ts';
import { decidedBy, isStatement, statementsOf } from '../faults/control.ts';
import { isLiteral, isLogical, isPlace, isPure, sidesOf, termsOf } from '../faults/expression.ts';
import { isC, judged, matchAt, sourceTool } from '../match.ts';
import { parameterOf } from '../faults/variables.ts';

const LONGEST = 2000;

/** The text decides, since the program model leaves out type arguments and other small things. */
function spelling(program: Program, node: Node): string {
  return node.end - node.start > LONGEST
    ? `${node.start}`
    : textOf(program, node).replace(/("[^"\n]*"|'[^'\n]*')|\s+/g, '$1');
}

function repeated(program: Program, nodes: Node[]): Node | undefined {
  const seen = new Set<string>();
  return nodes.find((node) => seen.size === seen.add(spelling(program, node)).size);
}

function sameOperands(program: Program, node: Node): Match[] {
  if (isLogical(node)) {
    const terms = node.parent?.op === node.op || !decidedBy(node) ? [] : termsOf(node, node.op);
    const twice = repeated(program, terms);
    return twice && !isLiteral(twice) && terms.every(isPure)
      ? [matchAt(program, twice, { slip: `\`${excerpt(program, twice)}\` is tested twice in one condition` })]
      : [];
  }
  const [left, right] = sidesOf(node);
  // `x != x` and `x == x` on a plain variable are the old test for NaN.
  const compares = /^([<>]=?|-|\/)$/.test(node.op ?? '') || (/^[!=]==?$/.test(node.op ?? '') && left?.kind !== 'name');
  if (
    !compares ||
    !left ||
    !right ||
    left.end - left.start !== right.end - right.start ||
    !(isPlace(left) || left.kind === 'call')
  )
    return [];
  return isPure(left) && repeated(program, [left, right])
    ? [matchAt(program, node, { slip: `\`${excerpt(program, node)}\` has the same value on both sides` })]
    : [];
}

function selfAssignment(program: Program, assign: Node): Match[] {
  const [target, value] = [child(assign, 'target'), child(assign, 'value')];
  if (
    assign.op !== '=' ||
    assign.declares ||
    !target ||
    !value ||
    target.name !== value.name ||
    !isPlace(target) ||
    !isPure(target) ||
    !isStatement(assign)
  )
    return [];
  // In C it silences a warning, in a Python class it copies a global, and on a property it may run a setter.
  if (
    !repeated(program, [target, value]) ||
    (target.kind === 'name' && (isC(program) || enclosing(assign, 'class', 'function')?.kind !== 'function'))
  )
    return [];
  const sure =
    target.kind === 'name'
      ? /^(constructor|__init__|set\w+|[A-Z]\w*)$/.test(enclosing(assign, 'function')?.name ?? '')
      : child(target, 'object')?.name === 'this' && !!parameterOf({ ...target, kind: 'name' });
  return [
    matchAt(
      program,
      assign,
      { slip: `\`${excerpt(program, target)}\` is assigned to itself` },
      judged(sure, `Was \`${excerpt(program, assign)}\` meant to assign something else?`),
    ),
  ];
}

function elseIf(node: Node): Node | undefined {
  const otherwise = child(node, 'else');
  return otherwise?.kind === 'if' && !child(otherwise, 'init') ? otherwise : undefined;
}

function repeatedBranch(program: Program, node: Node): Match[] {
  const [condition, then, otherwise] = [child(node, 'condition'), child(node, 'then'), child(node, 'else')];
  if (!condition || !then || !otherwise) return [];
  if (otherwise.kind !== 'if') {
    const alike =
      node.role !== 'else' && then.children.length === otherwise.children.length && statementsOf(then).length > 0;
    // A test of type can pick another overload for the same text.
    if (claimsOf(condition, true).some(({ property }) => property === 'typed')) return [];
    return alike && repeated(program, [then, otherwise])
      ? [matchAt(program, node, { slip: `Both branches of \`${excerpt(program, condition)}\` are the same` })]
      : [];
  }
  if (node.role === 'else' && node.parent && elseIf(node.parent)) return [];
  const conditions: Node[] = [];
  for (let link: Node | undefined = node; link; link = elseIf(link)) conditions.push(...children(link, 'condition'));
  const twice = repeated(program, conditions);
  return twice && conditions.every(isPure)
    ? [
        matchAt(program, twice, {
          slip: `\`${excerpt(program, twice)}\` is tested a second time, so this branch never runs`,
        }),
      ]
    : [];
}

function repeatedKey(program: Program, node: Node): Match[] {
  const keys =
    node.kind === 'map'
      ? node.children.flatMap((entry) => (entry.kind === 'pair' ? children(entry, 'key') : []))
      : node.children.flatMap((entry) =>
          children(entry, 'condition').length === 1 ? children(entry, 'condition') : [],
        );
  const twice = repeated(
    program,
    keys.filter((key) => isLiteral(key) || (node.kind === 'map' && key.kind === 'name')),
  );
  if (!twice || (node.kind === 'switch' && !/script|php|ruby/.test(program.language))) return [];
  const slip =
    node.kind === 'map'
      ? `The key ${excerpt(program, twice)} is given twice, so its first value is lost`
      : `The case ${excerpt(program, twice)} is given twice, so this one never runs`;
  return [matchAt(program, twice, { slip })];
}

export const copyPasteSlip = sourceTool(
  'copy-paste-slip',
  'The same operand, test, branch or key stands where two different ones belong.',
  (program) => [
    ...program.all('binary').flatMap((node) => sameOperands(program, node)),
    ...program.all('assign').flatMap((node) => selfAssignment(program, node)),
    ...program.all('if').flatMap((node) => repeatedBranch(program, node)),
    ...[...program.all('map'), ...program.all('switch')].flatMap((node) => repeatedKey(program, node)),
  ],
);
