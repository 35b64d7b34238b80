import { memo } from '../../core/memo.ts';
import type { Exports } from '../../languages/modules/system.ts';
import type { Node } from '../../languages/program.ts';
import { bindingsIn, lookUp } from '../../semantic/bindings.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import { cached } from '../cache.ts';
import { MOST } from '../limits.ts';
import { pathsDeclaring } from '../search.ts';
import type { Module, Site } from '../types.ts';
import { declarationsOf, dotted, segmentsOf } from './declarations.ts';
import { LIBRARY_NAME, type Meaning, type ModuleAt, type Resolver, UNKNOWN, at } from './meaning.ts';

/** A text that may pass on names which it does not spell. */
const RE_EXPORTS = /\bexport\s*\*|\bimport\s+\*\s*$|::\*|\bexports\b|\bexport\s*=/m;

export const locate = memo((from: Module) =>
  cached((specifier: string) => from.system.locate?.(specifier, from.path, from.project.tree)),
);

/** Undefined in a language whose files offer all of their top-level names. */
export const exportTableOf = memo(({ system, program }: Module): Exports | undefined => system.exportsOf?.(program));

export function filesOf({ location, near }: ModuleAt): string[] {
  return near.system.filesOf?.(location, near.project.tree) ?? [location];
}

export function moduleAt(path: string, near: Module): Module | undefined {
  return path === near.path ? near : near.project.module(path);
}

export function moduleNamed(specifier: string, site: Site): Meaning {
  const location = locate(site.module)(specifier);
  if (location !== undefined) return { kind: 'module', location, near: site.module };
  return /^[.#]/.test(specifier) ? UNKNOWN : { ...LIBRARY_NAME, origin: site };
}

/** Of the declarations under one qualified name. */
export function meaningOfAll(sites: Site[], resolver: Resolver): Meaning | undefined {
  const single = sites.find(({ node }) => node.kind === 'class' && node.op !== 'alias') ?? sites[0];
  if (single?.node.kind !== 'function') return single && resolver.declared(single);
  return { kind: 'function', sites: sites.filter(({ node }) => node.kind === 'function') };
}

/** In a language with namespaces. Its last names may be members of a class. */
export function qualified(name: string, from: Module, resolver: Resolver, called = false): Meaning | undefined {
  const direct = meaningOfAll(declarationsOf(from)(name), resolver);
  const segments = segmentsOf(name);
  if (direct || !/^\p{Lu}/u.test(segments.at(-2) ?? '')) return direct;
  const outer = qualified(dotted(...segments.slice(0, -1)), from, resolver);
  return outer?.kind === 'class' ? resolver.member(outer, segments.at(-1) ?? '', called) : undefined;
}

/** What an import or a re-export stands for. For a wildcard, that is the module. */
export function imported(site: Site, resolver: Resolver, called = false): Meaning {
  const { module, node } = site;
  const written = node.module ?? '';
  const meaning = resolver.once(node, (): Meaning => {
    if (module.system.importsByName) return resolver.named(written, site, 'type');
    if (module.system.namespaces) {
      return qualified(written, module, resolver, called) ?? { kind: 'namespace', name: written, near: module };
    }
    const [specifier = '', name] = module.system.partsOf?.(node) ?? [written, node.op];
    const whole = moduleNamed(specifier, site);
    if (!name || whole.kind !== 'module') return whole;
    // The default of a CommonJS module is all of it.
    return resolver.member(whole, name) ?? (name === 'default' ? whole : UNKNOWN);
  });
  const isLibrary = meaning?.kind === 'namespace' || meaning?.kind === 'library';
  return isLibrary ? { ...meaning, origin: meaning.origin ?? site } : (meaning ?? UNKNOWN);
}

/** The value that a JavaScript module is as a whole, as after `module.exports = f`. */
export function wholeOf(meaning: Meaning, resolver: Resolver): Meaning {
  const module = meaning.kind === 'module' && meaning.near.system.exportsOf && moduleAt(meaning.location, meaning.near);
  const whole = module && exportTableOf(module)?.whole;
  if (!module || !whole) return meaning;
  return resolver.once(module, () => wholeOf(resolver.evaluate({ module, node: whole }), resolver)) ?? UNKNOWN;
}

/** The wildcard imports that hold at a node. */
export function wildcardsAt({ module, node }: Site): Site[] {
  return module.program
    .all('import')
    .filter((each) => {
      const scope = each.name === '*' ? (enclosing(each, 'function', 'namespace') ?? module.program.root) : undefined;
      return scope && scope.start <= node.start && node.end <= scope.end;
    })
    .map((each) => ({ module, node: each }));
}

function mayHaveName(path: string, name: string, near: Module): boolean {
  const text = near.project.tree.read(path);
  return text === undefined || text.includes(name) || RE_EXPORTS.test(text);
}

/** False for a wildcard whose file can be seen to lack a name, so that an index of hundreds costs no parsing. */
export function mayOffer({ module, node }: Site, name: string): boolean {
  const location =
    node.name === '*' && node.module && !module.system.namespaces ? locate(module)(node.module) : undefined;
  return (
    location === undefined ||
    !module.project.tree.has(location) ||
    !!module.system.importsByName ||
    mayHaveName(location, name, module)
  );
}

/** A member of the first of these modules or objects that has it. A library may have any. */
export function firstMember(sites: Site[], name: string, resolver: Resolver, called = false): Meaning | undefined {
  for (const site of sites.filter((each) => mayOffer(each, name))) {
    const holder = resolver.declared(site);
    const member =
      holder.kind === 'library' || holder.kind === 'unknown' ? undefined : resolver.member(holder, name, called);
    if (member && member.kind !== 'namespace' && (member.kind !== 'library' || holder.kind === 'module')) return member;
  }
  return undefined;
}

/** A namespace that is declared directly in a file or in another namespace. */
export function namespaceIn(scope: Site, name: string): Meaning | undefined {
  const { module, node } = scope;
  const inner = (child(node, 'body') ?? node).children.find((each) => each.kind === 'namespace' && each.name === name);
  if (!inner || module.system.namespaces || module.system.homeOf) return undefined;
  if (child(inner, 'body')) return { kind: 'scope', site: at(scope, inner) };
  const location = module.system.submodule?.(module.path, name, module.project.tree);
  return location === undefined ? UNKNOWN : { kind: 'module', location, near: module };
}

/** A name that a file or a namespace with a body declares or imports. */
export function nameIn(scope: Site, name: string, resolver: Resolver): Meaning | undefined {
  const { module, node } = scope;
  const binding = node.kind === 'file' ? lookUp(name, node) : bindingsIn(node).find((each) => each.name === name);
  const inner = namespaceIn(scope, name);
  // Rust's `mod a; pub use a::a;` gives one name both meanings.
  const bound = binding && resolver.once(binding, () => resolver.bound(binding, module));
  if (bound || inner) return bound ?? inner;
  const wildcards = module.system.homeOf ? [] : wildcardsAt(scope);
  return resolver.once(`* ${module.path} ${node.start} ${name}`, () => firstMember(wildcards, name, resolver));
}

function exportedBy(module: Module, name: string, resolver: Resolver): Meaning | undefined {
  const table = exportTableOf(module);
  const site = (node: Node): Site => ({ module, node });
  if (!table) return nameIn(site(module.program.root), name, resolver);
  const node = table.named.get(name);
  if (node) {
    const meaning = resolver.declared(site(node));
    const variable = meaning.variable ?? { ...site(node), name, kind: 'variable' as const };
    return { ...meaning, variable };
  }
  const holders = [...table.spread, ...(table.whole ? [table.whole] : [])];
  const isOwnOnly = name === 'default' && !table.whole;
  return isOwnOnly ? undefined : firstMember(holders.map(site), name, resolver);
}

/** What a module offers under a name. */
export function exported(meaning: ModuleAt, name: string, resolver: Resolver): Meaning | undefined {
  const { location, near } = meaning;
  const { system, project } = near;

  const declaring = system.homeOf && pathsDeclaring(name, near, location).items.slice(0, MOST.candidates);
  // A package's tests are seen only by its other tests.
  const isVisible = (path: string): boolean => !/_test\.\w+$/.test(path) || /_test\.\w+$/.test(near.path);
  const found = (
    declaring?.filter(isVisible) ?? filesOf(meaning).filter((path) => mayHaveName(path, name, near))
  ).flatMap((path) => {
    const module = moduleAt(path, near);
    if (!module) return system.homeOf ? [] : UNKNOWN;
    const isImport = system.homeOf && lookUp(name, module.program.root)?.kind === 'import';
    return (!isImport && resolver.once(`${path} ${name}`, () => exportedBy(module, name, resolver))) || [];
  });
  const [first] = found;
  if (first?.kind === 'function' && found.length > 1) {
    return { kind: 'function', sites: found.flatMap((each) => (each.kind === 'function' ? each.sites : [])) };
  }
  const inner = first && first.kind !== 'unknown' ? undefined : system.submodule?.(location, name, project.tree);
  if (inner !== undefined) return { kind: 'module', location: inner, near };
  // A Python folder that is no package may have the name of an installed one.
  return first ?? (!system.homeOf && filesOf(meaning).length === 0 ? LIBRARY_NAME : undefined);
}
