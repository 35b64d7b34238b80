import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Binding, bindingOf, bindingsIn } from '../../semantic/bindings.ts';
import { argumentsOf } from '../../semantic/expressions.ts';
import { functionsByName } from '../../semantic/functions.ts';
import { groupBy } from '../../core/groups.ts';
import { child, children } from '../../syntax/nodes.ts';
import { MOST } from '../limits.ts';
import { pathsDeclaring } from '../search.ts';
import type { Module, Site } from '../types.ts';
import { declarationsOf, declarationsWith, dotted, qualifiedNameOf, receiverName } from './declarations.ts';
import { meaningOfAll, moduleAt } from './imports.ts';
import { type Bases, type Instance, LIBRARY_MEMBER, type Meaning, type Resolver, UNKNOWN, at } from './meaning.ts';
import { writtenAt } from './written-types.ts';

const MOST_ANCESTORS = 50;
/** These give a class no members of note. */
const PLAIN_BASES = /^(object|Object|ABC|Generic|Protocol|Serializable|Cloneable|Send|Sync|Sized)$/;

/** One class may be written in parts, and both sides of a change have their own nodes for it. */
export function isSameClass(one: Site, other: Site): boolean {
  if (one.node === other.node) return true;
  const isReopened = /^(ruby|csharp)$/.test(one.module.program.language) && !!one.node.name;
  return isReopened && one.node.name === other.node.name && qualifiedNameOf(one.node) === qualifiedNameOf(other.node);
}

/** The parts of a class in its own file: Rust's `impl` blocks, and classes that are reopened. */
function partsHere(cls: Node): Node[] {
  const parts = bindingOf(cls)?.definitions.flatMap(({ kind, node }) => (kind === 'class' ? node : [])) ?? [];
  return parts.length > 0 && traitsOf(cls).family !== 'python' ? parts : [cls];
}

/** The parts of a class in the other files that have a word. */
export function partsElsewhere(cls: Site, word: string, resolver: Resolver): Site[] {
  const { module, node } = cls;
  const { family } = traitsOf(node);
  if (!node.name) return [];
  if (family === 'ruby' || node.modifiers.includes('partial')) {
    return declarationsWith(qualifiedNameOf(node), word, module).filter(
      (part) => part.module !== module && part.node.kind === 'class',
    );
  }
  if (family !== 'rust') return [];
  return pathsDeclaring(node.name, module)
    .items.filter((path) => path !== module.path && module.project.tree.read(path)?.includes(word && `fn ${word}`))
    .slice(0, MOST.candidates)
    .flatMap((path) => module.project.module(path) ?? [])
    .flatMap((other) => other.program.all('class').map((part) => ({ module: other, node: part })))
    .filter((part) => {
      const owner = part.node.op === 'impl' && part.node.name === node.name ? resolver.declared(part) : undefined;
      return owner?.kind === 'class' && owner.site.node === node;
    });
}

/** The nodes that name a class's bases, with the modules that Ruby mixes in. */
function baseNodes(cls: Node): Node[] {
  const isMixin = ({ kind, name }: Node): boolean => kind === 'call' && /^(include|prepend|extend)$/.test(name ?? '');
  const statements = traitsOf(cls).family === 'ruby' ? (child(cls, 'body')?.children ?? []) : [];
  const aliased = cls.op === 'alias' ? children(cls, 'type') : [];
  return [...statements.filter(isMixin).reverse().flatMap(argumentsOf), ...children(cls, 'base'), ...aliased];
}

export function findBases(cls: Site, resolver: Resolver): Bases {
  const bases: Bases = { own: [], outside: [] };
  const others = cls.node.modifiers.includes('partial') ? partsElsewhere(cls, '', resolver) : [];
  for (const part of [...partsHere(cls.node).map((node) => at(cls, node)), ...others]) {
    for (const written of baseNodes(part.node)) {
      // Python's `Base[T]`.
      const node = (written.kind === 'index' && child(written, 'object')) || written;
      const site = at(part, node);
      const meaning = node.kind === 'type' ? resolver.typed(writtenAt(site)) : resolver.evaluate(site);
      const base =
        meaning.kind === 'class' || (meaning.kind === 'instance' && node.kind === 'type') ? meaning.site : undefined;
      if (base && !isSameClass(base, cls)) bases.own.push(base);
      else if (!PLAIN_BASES.test(node.name ?? node.value ?? '')) bases.outside.push(at(part, written));
    }
  }
  return bases;
}

/** A class and then its ancestors in the project, each after all of those that derive from it. */
export function lineageOf(cls: Site, resolver: Pick<Resolver, 'basesOf'>): Site[] {
  const [order, seen] = [[] as Site[], new Set<Node>()];
  const visit = (site: Site): void => {
    if (seen.has(site.node) || seen.add(site.node).size > MOST_ANCESTORS) return;
    for (const base of resolver.basesOf(site).own.toReversed()) visit(base);
    order.unshift(site);
  };
  visit(cls);
  return order;
}

/** Kotlin's companion and Ruby's `class << self` hold a class's static members. */
export const ownBindings = memo((cls: Node): Map<string, Binding[]> => {
  const isCompanion = (inner: Node): boolean =>
    inner.kind === 'class' && (inner.syntax === 'companion_object' || inner.syntax === 'singleton_class');
  const scopes = [cls, ...(child(cls, 'body')?.children.filter(isCompanion) ?? [])];
  return groupBy(scopes.flatMap(bindingsIn), ({ name }) => name.replace(/^[@$]+/, ''));
});

/** Go's methods in the other files of the package. */
function packageMethods(cls: Site, name: string): Site[] {
  const { module, node } = cls;
  const home = module.system.homeOf?.(module.path);
  if (home === undefined) return [];
  const receives = new RegExp(`^func \\([^)]*\\b${node.name}\\b[^)]*\\) ${name}\\b`, 'mu');
  return pathsDeclaring(name, module, home)
    .items.filter((path) => receives.test(module.project.tree.read(path) ?? ''))
    .flatMap((path) => moduleAt(path, module) ?? [])
    .flatMap((other) => (functionsByName(other.program).get(name) ?? []).map((fn) => ({ module: other, node: fn })))
    .filter((method) => receiverName(method.node) === node.name);
}

function memberOfPart({ module, node }: Site, name: string, called: boolean, resolver: Resolver): Meaning | undefined {
  const bindings = ownBindings(node).get(name.replace(/^[@$]+/, '')) ?? [];
  const wantsMethod = called && !name.startsWith('@');
  const fitting = bindings.filter(({ kind }) => (kind === 'function') === wantsMethod);
  const [binding] = fitting.length > 0 ? fitting : called && traitsOf(node).separateMethodNames ? [] : bindings;
  if (binding?.kind !== 'function') return binding && resolver.bound(binding, module);
  const methods = bindings.filter(({ kind }) => kind === 'function').flatMap(({ definitions }) => definitions);
  return {
    kind: 'function',
    sites: methods.flatMap((each) => (each.kind === 'function' ? { module, node: each.node } : [])),
  };
}

/** Where C++ defines the methods that a class declares. */
function withBodies(cls: Site, name: string, sites: Site[]): Site[] {
  if (traitsOf(cls.node).family !== 'c' || sites.every(({ node }) => child(node, 'body'))) return sites;
  const defined = declarationsOf(cls.module)(dotted(qualifiedNameOf(cls.node), name));
  return [...sites, ...defined.filter(({ node }) => !sites.some((site) => site.node === node))];
}

function ownMember(cls: Site, name: string, called: boolean, resolver: Resolver): Meaning | undefined {
  const here = memberOfPart(cls, name, called, resolver);
  if (here) return here.kind === 'function' ? { ...here, sites: withBodies(cls, name, here.sites) } : here;
  const methods = /^\w+$/.test(name) ? packageMethods(cls, name) : [];
  if (methods.length > 0) return { kind: 'function', sites: methods };
  if (traitsOf(cls.node).family === 'ruby' && /^[A-Z]/.test(name)) {
    return meaningOfAll(declarationsOf(cls.module)(dotted(qualifiedNameOf(cls.node), name)), resolver);
  }
  for (const part of partsElsewhere(cls, name, resolver)) {
    const member = memberOfPart(part, name, called, resolver);
    if (member) return member;
  }
  return embedded(cls, name, resolver);
}

/** Go's embedded type is a field with the type's name. */
function embedded(cls: Site, name: string, resolver: Resolver): Meaning | undefined {
  const bases = cls.module.system.homeOf ? children(cls.node, 'base') : [];
  const base = bases.find(({ value }) => value?.replace(/.*\./, '') === name);
  return base && resolver.typed(writtenAt(at(cls, base)));
}

function overloads(module: Module): boolean {
  return /^(java|kotlin|csharp)$/.test(module.program.language);
}

/** A member of a class or of its instance, which may be inherited. */
export function classMember(
  owner: Pick<Instance, 'site' | 'inherited'>,
  name: string,
  called: boolean,
  resolver: Resolver,
): Meaning | undefined {
  const own = owner.inherited ? undefined : ownMember(owner.site, name, called, resolver);
  const mayInheritMore = own?.kind === 'function' && overloads(owner.site.module);
  // A field that this class only assigns may be declared, with its type, by a base.
  const isUntyped = own?.kind === 'unknown' && !own.origin;
  if (own && !mayInheritMore && !isUntyped) return own;

  let found: Meaning | undefined = own;
  const lineage = lineageOf(owner.site, resolver);
  for (const cls of lineage.slice(1)) {
    const member = ownMember(cls, name, called, resolver);
    if (found?.kind === 'function' && member?.kind === 'function')
      found = { ...found, sites: [...found.sites, ...member.sites] };
    else if (!found || (isUntyped && member && member.kind !== 'function')) found = member;
    if (member && !(found?.kind === 'function' && overloads(cls.module))) break;
  }
  if (found) return found;
  // A PHP interface gives a class no code.
  const isOpen = lineage.some((cls) =>
    resolver.basesOf(cls).outside.some(({ node }) => !(node.op === 'implements' && traitsOf(node).dynamic)),
  );
  return isOpen ? (called ? LIBRARY_MEMBER : UNKNOWN) : undefined;
}
