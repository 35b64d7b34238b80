import { memo } from '../core/memo.ts';
import type { Node } from '../languages/program.ts';
import { functionsByName, parametersOf } from '../semantic/functions.ts';
import { declaringClass } from '../semantic/scopes.ts';
import { child } from '../syntax/nodes.ts';
import { cached } from './cache.ts';
import { definitionAt, definitionOfMeaning } from './definitions.ts';
import { MOST } from './limits.ts';
import { newResolver } from './meanings.ts';
import { isSameClass, lineageOf, ownBindings, partsElsewhere } from './resolve/classes.ts';
import { receiverName } from './resolve/declarations.ts';
import { type Meaning, at } from './resolve/meaning.ts';
import { basesOf as directBasesOf } from './resolve/resolver.ts';
import { parseFirst, pathsDeclaring, pathsWith, wordPattern } from './search.ts';
import type { Definition, Found, Module, Site } from './types.ts';

/** How far before a base's name its class's heading may start. */
const HEADING = 300;

export function ancestry(cls: Site): Site[] {
  return lineageOf(cls, { basesOf: directBasesOf });
}

/** A method's class. */
export function ownerOf(fn: Site): Definition | undefined {
  const written = receiverName(fn.node);
  // A field may hold a function.
  const holder = declaringClass(
    fn.node.role === 'value' && fn.node.parent?.kind === 'assign' ? fn.node.parent : fn.node,
  );
  const cls = holder && !holder.name ? (declaringClass(holder) ?? holder) : holder;
  const meaning = cls
    ? newResolver().declared(at(fn, cls))
    : written
      ? newResolver().named(written, fn, 'type')
      : undefined;
  return meaning?.kind === 'class' ? definitionAt(meaning.site) : undefined;
}

export function methodsOf(cls: Site, name: string): Site[] {
  const member = newResolver().member({ kind: 'instance', site: cls }, name, true);
  return member?.kind === 'function' ? member.sites : [];
}

/** A class's own or inherited member, or what a module exports. */
export function memberOf({ module, node }: Site, name: string): Definition | undefined {
  const location = module.system.homeOf?.(module.path) ?? module.path;
  const owner: Meaning =
    node.kind === 'file' ? { kind: 'module', location, near: module } : { kind: 'instance', site: { module, node } };
  const resolver = newResolver();
  return definitionOfMeaning(resolver.member(owner, name) ?? resolver.member(owner, name, true));
}

function ownNames(cls: Site): string[] {
  const { module, node } = cls;
  const parts = [cls, ...partsElsewhere(cls, '', newResolver())];
  const home = module.system.homeOf?.(module.path);
  const others = home === undefined ? [] : parseFirst(pathsWith(node.name ?? '', module, home), module).items;
  const loose = others.flatMap(({ program }) => program.all('function')).filter((fn) => receiverName(fn) === node.name);
  return [...parts.flatMap((part) => [...ownBindings(part.node).keys()]), ...loose.map(({ name = '' }) => name)];
}

/** With those that it inherits. */
export function membersOf(cls: Site): Found<Definition> {
  const names = new Set(ancestry(cls).flatMap(ownNames));
  return { items: [...names].flatMap((name) => memberOf(cls, name) ?? []), complete: outsideBasesOf(cls).length === 0 };
}

export function basesOf(cls: Site): Found<Definition> {
  const { own, outside } = directBasesOf(cls);
  return { items: own.map(definitionAt), complete: outside.length === 0 };
}

/** The nodes that name a library's class as a base, at any depth. */
export function outsideBasesOf(cls: Site): Site[] {
  return ancestry(cls).flatMap((each) => directBasesOf(each).outside);
}

function methodsIn(iface: Site): Node[] {
  return ancestry(iface).flatMap(
    ({ node }) => child(node, 'body')?.children.filter(({ kind }) => kind === 'function') ?? [],
  );
}

/** Whether a value of one class can stand where the other is declared. */
export function derivesFrom(cls: Site, base: Site): boolean {
  if (ancestry(cls).some((each) => isSameClass(each, base))) return true;
  if (base.module.system.beforeBase || base.node.op !== 'interface') return false;
  const fits = (wanted: Node, { node }: Site): boolean => parametersOf(node).length === parametersOf(wanted).length;
  return methodsIn(base).every((wanted) => methodsOf(cls, wanted.name ?? '').some((method) => fits(wanted, method)));
}

/** Go's types that have an interface's methods. They are looked for by the method that the fewest files declare. */
function structuralImplementations(iface: Site): Found<Site> {
  const [rarest] = methodsIn(iface)
    .map(({ name = '' }) => ({ name, paths: pathsDeclaring(name, iface.module) }))
    .sort((a, b) => a.paths.items.length - b.paths.items.length);
  if (!rarest || iface.node.op !== 'interface') return { items: [], complete: iface.node.op !== 'interface' };
  const { items, complete } = parseFirst(rarest.paths, iface.module);
  const owners = items.flatMap((module) =>
    (functionsByName(module.program).get(rarest.name) ?? []).flatMap((node) => ownerOf({ module, node }) ?? []),
  );
  return { items: owners.filter((owner) => owner.node.op !== 'interface' && derivesFrom(owner, iface)), complete };
}

function subclassesOf(cls: Site, most: number): Found<Site> & { parsed: number } {
  const { module, node } = cls;
  if (!node.name) return { items: [], complete: false, parsed: 0 };
  const [word, { beforeBase }] = [wordPattern(node.name, 'g'), module.system];
  const mayDerive = (text: string): boolean =>
    [...text.matchAll(word)].some(({ index }) => beforeBase?.test(text.slice(Math.max(0, index - HEADING), index)));
  const paths = pathsWith(node.name, module);
  const items = paths.items.filter((path) => mayDerive(module.project.tree.read(path) ?? ''));
  const modules = parseFirst({ items, complete: paths.complete }, module, most);
  const found = modules.items
    .flatMap((other) => other.program.all('class').map((each) => ({ module: other, node: each })))
    .filter((each) => directBasesOf(each).own.some((base) => isSameClass(base, cls)))
    .map((each) => newResolver().declared(each))
    .flatMap((meaning) => (meaning.kind === 'class' ? meaning.site : []));
  return { items: found, complete: modules.complete, parsed: modules.items.length };
}

function findImplementations(cls: Site): Found<Site> {
  if (!cls.module.system.beforeBase) return structuralImplementations(cls);
  const found = [cls];
  let [complete, left] = [true, MOST.parsedFiles];
  for (const base of found) {
    const { items, complete: isWhole, parsed } = subclassesOf(base, left);
    for (const item of items) if (!found.some((known) => isSameClass(known, item))) found.push(item);
    [complete, left] = [complete && isWhole, left - parsed];
    if (found.length > MOST.implementations)
      return { items: found.slice(1, MOST.implementations + 1), complete: false };
  }
  return { items: found.slice(1), complete };
}

const implementationsIn = memo((module: Module) => cached((node: Node) => findImplementations({ module, node })));

/** The named classes that derive from one or implement it, at any depth. */
export function implementationsOf({ module, node }: Site): Found<Definition> {
  const { items, complete } = implementationsIn(module)(node);
  return { items: items.map(definitionAt), complete };
}
