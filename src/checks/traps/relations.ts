import type { Node, Role } from '../../languages/program.ts';
import { bindingOf, isLocal, isWrite, parameterOf, unitOf } from '../../semantic/bindings.ts';
import { conditionsAt, isKnown } from '../../semantic/conditions.ts';
import { constantOf } from '../../semantic/constants.ts';
import { originOf } from '../../semantic/definitions.ts';
import { decidedBy, isLiteral, isNegation, rootOf } from '../../semantic/expressions.ts';
import { functionsOf, resultsOf } from '../../semantic/functions.ts';
import { type Block, graphAround, pointOf } from '../../semantic/graph.ts';
import { isCaught, isDiscarded, neighbourOf, statementOf } from '../../semantic/statements.ts';
import { typeOf } from '../../semantic/types.ts';
import { occurrencesOf, usesAfter, usesBefore } from '../../semantic/uses.ts';
import { child, children, enclosing, walk } from '../../syntax/nodes.ts';
import { loopsAround } from './loops.ts';

/** How far the control flow is followed from one node. */
const MOST_STEPS = 2000;

const ROLES: Role[] = [
  'annotation',
  'argument',
  'base',
  'body',
  'callee',
  'condition',
  'else',
  'key',
  'left',
  'object',
  'parameter',
  'right',
  'target',
  'then',
  'value',
];

function ancestorsOf(node: Node, last?: Node): Node[] {
  const found: Node[] = [];
  for (let outer = node.parent; outer; outer = outer === last ? undefined : outer.parent) found.push(outer);
  return found;
}

function partsOf(node: Node, entersFunctions: boolean): Node[] {
  const found: Node[] = [];
  walk(node, (part) => {
    found.push(part);
    return entersFunctions || part === node || part.kind !== 'function';
  });
  return found;
}

/** What can run after a node in its function. The node is among them if a loop comes back to it. */
function stepsAfter(node: Node): Node[] {
  const { block, index } = pointOf(node, graphAround(node));
  const steps = block.nodes.slice(index + 1);
  const reached = new Set<Block>(block.successors);
  for (const next of reached) {
    if (steps.length > MOST_STEPS) break;
    if (next.catches) continue;
    steps.push(...next.nodes);
    for (const successor of next.successors) reached.add(successor);
  }
  return steps;
}

/** The ways from one node to others. A shape under one of these keys must fit one of the nodes that it gives. */
export const RELATIONS: Record<string, (node: Node) => readonly (Node | undefined)[]> = {
  ...Object.fromEntries(ROLES.map((role) => [role, (node: Node) => children(node, role)])),
  parent: (node) => [node.parent],
  child: (node) => node.children,
  last: (node) => [node.children.at(-1)],
  root: (node) => [rootOf(node)],
  function: (node) => [enclosing(node, 'function')],
  inside: (node) => ancestorsOf(node, enclosing(node, 'function')),
  under: (node) => ancestorsOf(node),
  has: (node) => partsOf(node, false),
  contains: (node) => partsOf(node, true),
  loop: loopsAround,
  statement: (node) => [statementOf(node)],
  next: (node) => [neighbourOf(statementOf(node), 1)],
  previous: (node) => [neighbourOf(statementOf(node), -1)],
  reaches: stepsAfter,
  guard: (node) => conditionsAt(node).map(({ test }) => test),
  origin: (node) => [originOf(node)],
  definition: (node) => bindingOf(node)?.definitions.map((definition) => definition.node) ?? [],
  use: (node) => bindingOf(node)?.references ?? occurrencesOf(node),
  earlier: (node) => usesBefore(node, node),
  later: (node) => usesAfter(node, node),
  resolved: (node) => (node.kind === 'function' ? [node] : functionsOf(node)),
  result: (node) => (node.kind === 'function' ? resultsOf(node) : []),
};

/** What `fact` can ask of a node. */
export const FACTS: Record<string, (node: Node) => boolean> = {
  caught: isCaught,
  constant: (node) => constantOf(node) !== undefined,
  declares: (node) => node.declares,
  discarded: isDiscarded,
  global: (node) => bindingOf(node)?.scope.kind === 'file',
  literal: isLiteral,
  local: (node) => isLocal(bindingOf(node)),
  null: (node) => isKnown('null', node),
  nullable: (node) => !!typeOf(node)?.nullable || !!parameterOf(node)?.modifiers.includes('optional'),
  parameter: (node) => !!parameterOf(node),
  parenthesized: ({ program: { text }, start, end }) =>
    /\(\s*$/.test(text.slice(Math.max(0, start - 80), start)) && /^\s*\)/.test(text.slice(end, end + 80)),
  tested: (node) => isNegation(node.parent) || /^(if|loop)$/.test(decidedBy(node)?.kind ?? ''),
  toplevel: (node) => unitOf(node).kind === 'file',
  written: (node) => isWrite(node) || child(node.parent, 'target') === node,
};
