import { roleOf } from '../change/role.ts';
import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { declaredConstructors } from '../semantic/functions.ts';
import { declaringClass } from '../semantic/scopes.ts';
import { child, children } from '../syntax/nodes.ts';
import { chooseOverloads } from './arguments.ts';
import { definitionAt } from './definitions.ts';
import { ancestry, implementationsOf, methodsOf } from './hierarchy.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { wholeOf } from './resolve/imports.ts';
import { type Instance, type Meaning, at } from './resolve/meaning.ts';
import { isSuper } from './resolve/this.ts';
import { basesOf } from './resolve/resolver.ts';
import { calleeNode } from './resolve/results.ts';
import type { Definition, Found, Module, Site } from './types.ts';

function ownConstructors(cls: Site): Site[] {
  if (cls.node.kind === 'function') return [cls];
  return traitsOf(cls.node).family === 'c'
    ? methodsOf(cls, cls.node.name ?? '')
    : declaredConstructors(cls.node).map((node) => at(cls, node));
}

/** A class's own, or in a language where they are inherited, the nearest base's. */
function constructorsOf(cls: Site): Site[] {
  const inherits = /^(javascript|python|ruby|php)$/.test(traitsOf(cls.node).family);
  return (inherits ? ancestry(cls) : [cls]).map(ownConstructors).find((sites) => sites.length > 0) ?? [];
}

/** What a call names, before any override. */
export interface Callee {
  sites: Site[];
  receiver?: Instance;
  meaning: Meaning;
}

/** `super(…)` and `this(…)`, or in Ruby the base's method of the same name. */
function delegated(call: Site, { site, inherited }: Instance): Site[] {
  const [base] = inherited ? basesOf(site).own : [site];
  if (!base || traitsOf(call.node).family === 'python') return [];
  let method = call.node.parent;
  while (method && !(method.kind === 'function' && method.name)) method = method.parent;
  return traitsOf(call.node).family === 'ruby' ? methodsOf(base, method?.name ?? '') : constructorsOf(base);
}

export function resolveCall(call: Site): Callee {
  const node = calleeNode(call.node);
  const meaning: Meaning = node ? wholeOf(meaningOf(at(call, node)), newResolver()) : { kind: 'unknown' };
  const chosen = (sites: Site[], receiver?: Instance): Callee => ({
    sites: chooseOverloads(call.node, sites),
    receiver,
    meaning,
  });
  // A Ruby method's bare name.
  if (meaning.variable?.kind === 'function' && node === call.node) return chosen([meaning.variable]);
  if (meaning.kind === 'function') return chosen(meaning.sites, meaning.receiver);
  if (meaning.kind === 'class') return chosen(constructorsOf(meaning.site));
  if (meaning.kind !== 'instance') return chosen([]);
  if (node?.name === 'this' || isSuper(node?.name, call.node)) return chosen(delegated(call, meaning));
  return chosen(methodsOf(meaning.site, traitsOf(call.node).family === 'php' ? '__invoke' : '__call__'), meaning);
}

/** The declaration that a call names. Among overloads that fit equally well, the first. */
export function calleeOf(module: Module, call: Node): Definition | undefined {
  const [first] = resolveCall({ module, node: call }).sites;
  return first && definitionAt(first);
}

/** It has no body, or one that only stands in for those of subclasses. */
export function isAbstract(fn: Node): boolean {
  const body = child(fn, 'body');
  if (!body || children(fn, 'annotation').some(({ name }) => name === 'abstractmethod')) return true;
  const [only, other] = body.kind === 'block' ? body.children.filter(({ kind }) => kind !== 'string') : [body];
  return (
    !!declaringClass(fn) &&
    !other &&
    !!only &&
    /^(throw|pass_statement|ellipsis)$/.test(only.kind === 'other' ? only.syntax : only.kind)
  );
}

function expectsOverrides({ node }: Site): boolean {
  const isMarked = node.modifiers.some((modifier) => modifier === 'virtual' || modifier === 'open');
  return isMarked || isAbstract(node) || /^(interface|trait)$/.test(declaringClass(node)?.op ?? '');
}

/**
 * The functions with a body that a call may run. Overrides take a search, so they are looked for only where the method
 * expects them: in an interface, or where it is abstract or marked as virtual. Test doubles count only within tests.
 */
export function targetsOf(module: Module, call: Node): Found<Definition> {
  const { sites, receiver } = resolveCall({ module, node: call });
  const targets = [...sites];
  let complete = true;
  if (receiver && !receiver.exact && sites.some(expectsOverrides)) {
    const implementations = implementationsOf(receiver.site);
    const isVisible = (cls: Site): boolean => roleOf(cls.module.path) !== 'test' || roleOf(module.path) === 'test';
    const name = sites[0]?.node.name ?? '';
    for (const cls of implementations.items.filter(isVisible))
      targets.push(...chooseOverloads(call, methodsOf(cls, name)));
    complete = implementations.complete;
  }
  const distinct = [...new Map(targets.map((site) => [site.node, site])).values()].filter(({ node }) =>
    child(node, 'body'),
  );
  const concrete = distinct.filter(({ node }) => !isAbstract(node));
  const items = (concrete.length > 0 ? concrete : distinct).map(definitionAt);
  return { items, complete: complete && items.length > 0 };
}
