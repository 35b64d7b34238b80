import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf } from '../../semantic/bindings.ts';
import { withWrappers } from '../../semantic/expressions.ts';
import { child, dottedName, enclosing } from '../../syntax/nodes.ts';
import type { Site } from '../types.ts';
import { firstMember } from './imports.ts';
import { type Meaning, type Resolver, commonMeaning, at } from './meaning.ts';

// JavaScript builds objects and classes out of literals and assignments.

const MOST_ASSIGNMENTS = 8;

const assignmentsByMember = memo((program: Program) =>
  groupBy(
    program.all('assign').filter((node) => node.op === '=' && child(node, 'target')?.kind === 'member'),
    (node) => child(node, 'target')?.name,
  ),
);

/** Whether an expression is the variable or the property that a value was put in when it was made. */
function holds(expression: Node | undefined, value: Node): boolean {
  if (!expression) return false;
  const binding = bindingOf(expression);
  if (binding && binding === bindingOf(value)) return true;
  for (let held = withWrappers(value); held.role === 'value' && held.parent?.kind === 'assign'; held = held.parent) {
    const target = child(held.parent, 'target');
    if (binding ? binding === bindingOf(target) : dottedName(target) === (dottedName(expression) ?? null)) return true;
  }
  return false;
}

function fromEntry(site: Site, name: string, value: Node, resolver: Resolver): Meaning {
  const meaning = resolver.evaluate(at(site, value));
  const isShorthand = site.node.kind === 'pair' && !child(site.node, 'key');
  return { ...meaning, variable: (isShorthand && meaning.variable) || { ...site, name, kind: 'variable' } };
}

function assigned(
  site: Site,
  name: string,
  isObject: (object: Node | undefined) => boolean,
  resolver: Resolver,
): Meaning | undefined {
  if (traitsOf(site.node).family !== 'javascript') return undefined;
  const meanings = (assignmentsByMember(site.module.program).get(name) ?? [])
    .filter((node) => isObject(child(child(node, 'target'), 'object')) && child(node, 'value')?.kind !== 'null')
    .slice(0, MOST_ASSIGNMENTS)
    .map((node) => fromEntry(at(site, node), name, child(node, 'value') ?? node, resolver));
  return meanings.length > 0 ? commonMeaning(meanings) : undefined;
}

/** What `holder.name = …` gives an object, a function or a class in its own file. */
export function assignedMember(site: Site, name: string, resolver: Resolver): Meaning | undefined {
  return assigned(site, name, (object) => holds(object, site.node), resolver);
}

export function literalMember(site: Site, name: string, resolver: Resolver): Meaning | undefined {
  const { children } = site.node;
  const entry = children.findLast((each) => each.name === name && (each.kind === 'pair' || each.kind === 'function'));
  if (entry?.kind === 'function') return { kind: 'function', sites: [at(site, entry)] };
  const value = child(entry, 'value');
  if (entry && value && value.kind !== 'null') return fromEntry(at(site, entry), name, value, resolver);
  const spread = children.flatMap((each) => (each.op === '...' && child(each, 'value')) || []).reverse();
  return (
    assignedMember(site, name, resolver) ??
    firstMember(
      spread.map((node) => at(site, node)),
      name,
      resolver,
    ) ??
    (entry && value && fromEntry(at(site, entry), name, value, resolver))
  );
}

/** What a prototype has, or a constructor function assigns to `this`. */
export function prototypeMember(site: Site, name: string, resolver: Resolver): Meaning | undefined {
  const isPrototype = (object: Node | undefined): boolean =>
    object?.name === 'prototype' && holds(child(object, 'object'), site.node);
  const isOwnThis = (object: Node | undefined): boolean =>
    object?.name === 'this' && enclosing(object, 'function') === site.node;
  const own = assigned(site, name, (object) => isPrototype(object) || isOwnThis(object), resolver);
  const prototype = own ? undefined : assignedMember(site, 'prototype', resolver);
  return own ?? (prototype?.kind === 'object' ? literalMember(prototype.site, name, resolver) : undefined);
}
