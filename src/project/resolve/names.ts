import { memo } from '../../core/memo.ts';
import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { bindingOf, classNamed, isThis, lookUp } from '../../semantic/bindings.ts';
import { enclosing } from '../../syntax/nodes.ts';
import { isSuper, receiversAt, thisAt } from './this.ts';
import { pathsDeclaring } from '../search.ts';
import type { Module, Site } from '../types.ts';
import { declarationsOf, dotted, scopeNameOf, segmentsOf } from './declarations.ts';
import {
  exported,
  firstMember,
  imported,
  meaningOfAll,
  moduleNamed,
  nameIn,
  namespaceIn,
  qualified,
  wildcardsAt,
} from './imports.ts';
import { LIBRARY_NAME, LIBRARY_VALUE, type Meaning, type Resolver, UNKNOWN, type Use, at, isOwn } from './meaning.ts';

const implicitNamespaces = memo(
  ({ system, path, project }: Module) => system.namespaces?.implicit?.(path, project.tree) ?? [],
);

/** The namespaces that a bare name may be in, in the order in which they are tried. */
function namespacesAt(site: Site): string[] {
  const { module, node } = site;
  const nested = module.system.namespaces?.nested;
  const own = segmentsOf(scopeNameOf(node, traitsOf(node).family === 'ruby'));
  const around = nested ? own.map((_, index) => dotted(...own.slice(0, own.length - index))) : [dotted(...own)];
  const wildcards = wildcardsAt(site).map((each) => each.node.module ?? '');
  return [...new Set([...around, ...wildcards, ...implicitNamespaces(module), ''])];
}

export function inNamespaces(name: string, site: Site, resolver: Resolver, use: Use): Meaning | undefined {
  const { module, node } = site;
  // In PHP only functions and constants fall back on the global namespace.
  const isLocalOnly = traitsOf(node).family === 'php' && use === 'type';
  for (const namespace of namespacesAt(site).slice(0, isLocalOnly ? 1 : undefined)) {
    const sites = declarationsOf(module)(dotted(namespace, name));
    const found = meaningOfAll(use === 'type' ? sites.filter((each) => each.node.kind === 'class') : sites, resolver);
    if (found) return found;
  }
  const classes = wildcardsAt(site).filter((each) => /\.\p{Lu}\w*$/u.test(each.node.module ?? ''));
  const isStatic = (each: Site): boolean =>
    traitsOf(node).family !== 'csharp' || each.node.modifiers.includes('static');
  return firstMember(classes.filter(isStatic), name, resolver, use === 'callee');
}

/** Rust's `self`, at this many `super`s from a place. */
function moduleAround(site: Site, steps: number): Meaning {
  const outer = enclosing(site.node, 'namespace');
  if (outer) return steps === 0 ? { kind: 'scope', site: at(site, outer) } : moduleAround(at(site, outer), steps - 1);
  return steps === 0 ? { kind: 'module', location: site.module.path, near: site.module } : moduleNamed('super', site);
}

export const sharesGlobals = memo(({ system, program }: Module) => system.isScript?.(program.text) ?? false);

/** Which scripts a page loads is not known, so the name must be declared by only one. */
function inScripts(name: string, near: Module, resolver: Resolver): Meaning | undefined {
  const [path, other] = pathsDeclaring(name, near).items;
  const module = path === undefined || other ? undefined : near.project.module(path);
  return module && nameIn({ module, node: module.program.root }, name, resolver);
}

function inModules(name: string, site: Site, resolver: Resolver): Meaning | undefined {
  const { module, node } = site;
  const { homeOf, importsByName } = module.system;
  for (let scope = node.parent; scope; scope = scope.parent) {
    const inner = scope.kind === 'file' || scope.kind === 'namespace' ? namespaceIn(at(site, scope), name) : undefined;
    if (inner) return inner;
  }
  const own = homeOf && exported({ kind: 'module', location: homeOf(module.path), near: module }, name, resolver);
  // A Go package's name need not be the last word of its path.
  const isNamed = ({ module: path = '' }: Node): boolean => path.replace(/.*\/|\W/g, '').endsWith(name);
  const renamed = homeOf && !own ? module.program.all('import').find(isNamed) : undefined;
  if (own || renamed) return renamed ? imported(at(site, renamed), resolver) : own;
  if (sharesGlobals(module)) return inScripts(name, module, resolver);
  const crate = importsByName ? moduleNamed(name, site) : undefined;
  return crate?.kind === 'module' ? crate : firstMember(wildcardsAt(site), name, resolver);
}

/** A name that its file does not bind. */
function freeName(name: string, site: Site, resolver: Resolver, use: Use): Meaning {
  const { module, node } = site;
  const traits = traitsOf(node);
  if (name.startsWith('$') && traits.family !== 'javascript') return UNKNOWN;
  if (traits.implicitThis && use !== 'type') {
    for (const receiver of receiversAt(site, resolver)) {
      const member = resolver.member(receiver, name, use === 'callee');
      if (member && isOwn(member)) return member;
    }
  }
  if (name.startsWith('@')) return UNKNOWN;
  const found = module.system.namespaces ? inNamespaces(name, site, resolver, use) : inModules(name, site, resolver);
  if (found) return found;
  return module.system.namespaces
    ? { kind: 'namespace', name, near: module }
    : use === 'type'
      ? LIBRARY_NAME
      : LIBRARY_VALUE;
}

function firstName(name: string, site: Site, resolver: Resolver, use: Use): Meaning {
  const { module, node } = site;
  if (module.system.importsByName && (name === 'self' || name === 'super'))
    return moduleAround(site, name === 'self' ? 0 : 1);
  if (isSuper(name, node) || name === 'this' || traitsOf(node).selfNames.includes(name)) {
    const self = thisAt(site, resolver);
    if (name === 'this') return self;
    if (self.kind !== 'instance') return UNKNOWN;
    return isSuper(name, node) ? { ...self, inherited: true, exact: true } : { kind: 'class', site: self.site };
  }
  const cls = use === 'type' ? classNamed(name, node) : undefined;
  if (cls && cls.op !== 'impl') return resolver.declared(at(site, cls));
  // A module's name is not hidden by a function or a variable.
  const inner = use === 'type' && module.system.importsByName ? moduleAround(site, 0) : undefined;
  const scope = inner?.kind === 'scope' ? inner.site : inner && at(site, module.program.root);
  const namespace = scope && namespaceIn(scope, name);
  if (namespace) return namespace;
  const [near, top] = [lookUp(name, node), use === 'type' ? lookUp(name, module.program.root) : undefined];
  const namesTypes = /^(python|javascript|ruby)$/.test(traitsOf(node).family);
  const binding =
    use !== 'type' || near?.kind === 'import' ? near : namesTypes || top?.kind === 'import' ? top : undefined;
  const imports = cls && (near ?? top)?.definitions.find(({ kind }) => kind === 'import');
  if (imports) return imported(at(site, imports.node), resolver);
  // In `use log::log`, the first word is not the name that it binds.
  const isOwnImport = binding?.definitions.some((definition) => definition.node === node);
  return binding && !isOwnImport ? resolver.bound(binding, module) : freeName(name, site, resolver, use);
}

/** As in PHP's `\App\User`. */
function isAbsolute({ module, node }: Site): boolean {
  return !!module.system.namespaces && /^\??(\\|::)/.test(module.program.text.slice(node.start, node.start + 3));
}

/** A dotted name, as it is written in a type or an import, or as one word of an expression. */
export function named(name: string, site: Site, resolver: Resolver, use: Use): Meaning {
  const { module } = site;
  const [first = '', ...rest] = segmentsOf(name);
  if (isAbsolute(site)) return qualified(dotted(first, ...rest), module, resolver) ?? LIBRARY_NAME;
  const start = firstName(first, site, resolver, rest.length > 0 && use !== 'value' ? 'type' : use);
  if (start.kind === 'namespace' && rest.length > 0) {
    const whole = dotted(start.name, ...rest);
    return (
      inNamespaces(whole, site, resolver, 'value') ?? qualified(whole, module, resolver) ?? { ...start, name: whole }
    );
  }
  return rest.reduce((outer: Meaning, word, index) => {
    // Of a path's words, all but the last are modules or types.
    const inner = module.system.importsByName && index < rest.length - 1 ? innerModule(outer, word) : undefined;
    return inner ?? resolver.member(outer, word) ?? UNKNOWN;
  }, start);
}

function innerModule(outer: Meaning, name: string): Meaning | undefined {
  if (outer.kind === 'scope') return name === 'super' ? moduleAround(outer.site, 0) : namespaceIn(outer.site, name);
  if (outer.kind !== 'module') return undefined;
  const location = outer.near.system.submodule?.(outer.location, name, outer.near.project.tree);
  return location === undefined ? undefined : { kind: 'module', location, near: outer.near };
}

function useOf(name: Node): Use {
  const { family } = traitsOf(name);
  const isPath = name.role === 'object' && name.parent?.op === '::' && /^(rust|php|c)$/.test(family);
  // JavaScript and Ruby can construct what a variable holds.
  const isConstructed = name.role === 'callee' && name.parent?.op === 'new' && !/^(javascript|ruby)$/.test(family);
  if ((isPath || isConstructed) && !name.name?.startsWith('$')) return 'type';
  return name.role === 'callee' ? 'callee' : 'value';
}

/** What a name in an expression stands for. */
export function nameAt(site: Site, resolver: Resolver): Meaning {
  const { module, node } = site;
  const { name = '' } = node;
  const [use, binding, traits] = [useOf(node), bindingOf(node), traitsOf(node)];
  if (name === 'this' && use === 'type' && module.system.importsByName) return moduleAround(site, 0);
  if (isThis(node)) return thisAt(site, resolver);
  const isQualified = /[.\\]/.test(name) || isAbsolute(site);
  if (use === 'type' || isQualified || traits.selfNames.includes(name) || isSuper(name, node))
    return resolver.named(name, site, use);

  const meaning = binding ? resolver.bound(binding, module) : freeName(name, site, resolver, use);
  // In Ruby a method's bare name calls it.
  const [method] = traits.family === 'ruby' && use === 'value' && meaning.kind === 'function' ? meaning.sites : [];
  return method ? { ...resolver.resultOf(method), variable: { ...method, name, kind: 'function' } } : meaning;
}
