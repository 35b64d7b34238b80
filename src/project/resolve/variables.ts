import type { Node } from '../../languages/program.ts';
import { traitsOf } from '../../languages/traits.ts';
import { type Binding, type Definition, assignmentsOf } from '../../semantic/bindings.ts';
import { rootOf, unwrap } from '../../semantic/expressions.ts';
import { moduleLoadedBy } from '../../semantic/names.ts';
import { declaringClass } from '../../semantic/scopes.ts';
import { child } from '../../syntax/nodes.ts';
import type { Module, Site } from '../types.ts';
import { imported } from './imports.ts';
import { type Meaning, type Resolver, UNKNOWN, commonMeaning } from './meaning.ts';
import { inNamespaces } from './names.ts';
import { contentOf, elementOf, writtenAt } from './written-types.ts';

function picked(meaning: Meaning, step: string | number, resolver: Resolver): Meaning {
  if (typeof step === 'number') return contentOf(meaning, resolver, step);
  return step === '...' || step === '?' ? UNKNOWN : (resolver.member(meaning, step) ?? UNKNOWN);
}

/** Python's `with` gives what its object's `__enter__` returns. */
function entered(manager: Meaning, resolver: Resolver): Meaning {
  if (manager.kind !== 'instance') return manager;
  const enter = ['__enter__', '__aenter__']
    .map((name) => resolver.member(manager, name, true))
    .find((each) => each?.kind === 'function');
  return enter?.kind === 'function' && enter.sites[0] ? resolver.resultOf(enter.sites[0], manager) : UNKNOWN;
}

function assigned({ kind, node, value, path }: Definition, module: Module, resolver: Resolver): Meaning {
  if (!value) return UNKNOWN;
  const whole = resolver.evaluate({ module, node: value });
  const { family } = traitsOf(value);
  if (family === 'python' && node.parent?.kind === 'with' && node.role === 'init') {
    return path.length === 0 ? entered(whole, resolver) : UNKNOWN;
  }
  // Go's `range` gives the index first, and a call of unknown type gives its error last.
  if (kind === 'element' && family === 'go') return path[0] === 1 ? elementOf(whole, resolver) : UNKNOWN;
  if (family === 'go' && path[0] === 0 && whole.generic?.type.name !== '()') return whole;
  return path.reduce<Meaning>(
    (outer, step) => picked(outer, step, resolver),
    kind === 'element' ? elementOf(whole, resolver) : whole,
  );
}

/** The value says more than a declared type can. */
function isMadeHere(value: Node | undefined): boolean {
  return (
    !!value && (value.op === 'new' || value.kind === 'function' || (value.kind === 'map' && value.children.length > 0))
  );
}

function isRequired({ value }: Definition): boolean {
  const call = value && rootOf(unwrap(value)).parent;
  return call?.kind === 'call' && moduleLoadedBy(call) !== undefined;
}

function ofVariable(binding: Binding, module: Module, resolver: Resolver): Meaning {
  const site = (node: Node): Site => ({ module, node });
  const [first] = binding.definitions;
  const assignments = assignmentsOf(binding);
  const [only] = assignments.length === 1 && assignments[0]?.kind === 'assignment' ? assignments : [];
  const variable = first && { ...site(first.node), name: binding.name, kind: 'variable' as const };
  const type = binding.definitions.find((definition) => definition.type)?.type;
  const declared = type && resolver.typed(writtenAt(site(type)));
  const value = only?.path.length === 0 && only.value ? unwrap(only.value) : undefined;
  // Another file may write a field that is not final.
  const isFixed = binding.kind === 'variable' || value?.op !== 'new';
  if (type && declared && declared.kind !== 'unknown' && !(isFixed && isMadeHere(value))) {
    return { ...declared, variable, declared: site(type), origin: value && site(value) };
  }

  const isInjected = first?.kind === 'parameter' && first.path.length <= 1 && binding.definitions.length === 1;
  const inferred = isInjected
    ? first.path.reduce<Meaning>((outer, step) => picked(outer, step, resolver), resolver.injected(site(first.node)))
    : commonMeaning(assignments.map((definition) => assigned(definition, module, resolver)));
  // An object in a Python class's body may be a descriptor, which gives each instance a value of any type.
  const isDescriptor =
    inferred.kind === 'library' &&
    value?.kind === 'call' &&
    traitsOf(value).family === 'python' &&
    !!first &&
    !!declaringClass(first.node);
  if (isDescriptor) return { kind: 'unknown', variable, origin: inferred.origin };
  const meaning = inferred.kind === 'unknown' && declared ? { ...declared, origin: inferred.origin } : inferred;
  return {
    ...meaning,
    variable: (only && isRequired(only) && meaning.variable) || variable,
    declared: type && declared?.kind !== 'unknown' ? site(type) : meaning.declared,
  };
}

function ofFunctions(binding: Binding, sites: Site[], resolver: Resolver): Meaning {
  const [first] = sites;
  const isPrototype =
    first && !binding.owner && traitsOf(first.node).family === 'c' && !sites.some(({ node }) => child(node, 'body'));
  return (isPrototype && inNamespaces(binding.name, first, resolver, 'callee')) || { kind: 'function', sites };
}

/** What a name that its file binds stands for. */
export function bound(binding: Binding, module: Module, resolver: Resolver): Meaning {
  const sitesOf = (kind: Definition['kind']): Site[] =>
    binding.definitions.filter((definition) => definition.kind === kind).map(({ node }) => ({ module, node }));
  const classes = sitesOf('class');
  // TypeScript lets a type and a value have one name.
  const hasValue = binding.definitions.some(({ kind }) => kind === 'assignment' || kind === 'function');
  const isType = ({ node }: Site): boolean => node.op === 'alias' || node.op === 'interface';
  const cls =
    classes.find((site) => site.node.op !== 'impl' && !isType(site)) ?? (hasValue ? undefined : classes.find(isType));
  if (cls) return { kind: 'class', site: cls };
  const functions = sitesOf('function');
  if (functions.length > 0) return ofFunctions(binding, functions, resolver);
  // Of `try: import a` and `except: import b`, either may hold.
  const imports = sitesOf('import').map((site) => imported(site, resolver, true));
  if (imports.length > 0) return imports.find(({ kind }) => kind !== 'unknown') ?? imports[0] ?? UNKNOWN;
  if (classes[0] && !hasValue) return resolver.declared(classes[0]);
  const valued = { ...binding, definitions: binding.definitions.filter(({ kind }) => kind !== 'class') };
  return resolver.once(binding.definitions, () => ofVariable(valued, module, resolver)) ?? UNKNOWN;
}
