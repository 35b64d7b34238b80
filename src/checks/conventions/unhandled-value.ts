import type { Node } from '../../languages/program.ts';
import { statementsOf } from '../../semantic/statements.ts';
import { child, children, enclosing, find } from '../../syntax/nodes.ts';
import { modulesTool } from '../project/change.ts';
import type { Match } from '../tool.ts';
import { type Growth, type Member, growthOf, isEnum, omission } from './growth.ts';

const MOST_FILES = 6;

function valuesOf(owner: Node): Member[] {
  return (isEnum(owner) ? statementsOf(child(owner, 'body')) : []).flatMap((node) => {
    const name = node.kind === 'assign' && !child(node, 'type') && child(node, 'target')?.name;
    return name ? { name, node } : [];
  });
}

function handlesTheRest(node: Node): boolean {
  const condition = child(node, 'condition');
  const isDefault = node.kind === 'case' && (!condition || condition.name === '_');
  return isDefault && !find(node, ({ kind }) => kind === 'throw');
}

/** The names that a switch's cases or a table's keys mention. */
function listedBy(node: Node): (string | undefined)[] {
  if (node.children.some(handlesTheRest)) return [];
  const keys = node.children.flatMap((item) => children(item, node.kind === 'switch' ? 'condition' : 'key'));
  const values = keys.flatMap((key) => (key.kind === 'list' ? key.children : key));
  return values.filter(({ kind }) => node.kind === 'switch' || kind === 'member').map(({ name }) => name);
}

function unhandled(growth: Growth): Match[] {
  const { module, owner, kept, added } = growth;
  // The longest name is the least likely to mean something else in another file.
  const [longest = ''] = kept.toSorted((a, b) => b.length - a.length);
  const listings = [...new Set([module, ...module.project.modulesWith(longest, module, MOST_FILES).items])]
    .filter(({ program }) => program.text.includes(owner.name ?? ''))
    .flatMap((home) =>
      [...home.program.all('switch'), ...home.program.all('map')].map((node) => ({ module: home, node })),
    )
    .filter(({ node }) => {
      const listed = new Set(listedBy(node));
      return kept.every((name) => listed.has(name));
    });
  return added.flatMap((value) => {
    const site = listings.find(
      ({ node }) => !find(enclosing(node, 'function') ?? node, ({ name }) => name === value.name),
    );
    return site ? omission(growth, value, site, site.node.kind === 'switch' ? 'switch' : 'table') : [];
  });
}

export const unhandledValue = modulesTool(
  'unhandled-value',
  'A new value of an enum is left out of a switch or a table that lists all the others.',
  (before, after) => growthOf(before, after, valuesOf).flatMap(unhandled),
);
