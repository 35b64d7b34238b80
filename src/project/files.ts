import { roleOf } from '../change/role.ts';
import { baseNameOf, folderOf } from '../change/tree.ts';
import { countWhile } from '../core/order.ts';
import type { Node } from '../languages/program.ts';
import { bindingsIn } from '../semantic/bindings.ts';
import { moduleLoadedBy } from '../semantic/names.ts';
import { child } from '../syntax/nodes.ts';
import { definitionOf } from './definitions.ts';
import { MOST } from './limits.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { exportTableOf, filesOf, locate, mayOffer, moduleAt, wholeOf, wildcardsAt } from './resolve/imports.ts';
import { type Meaning, at } from './resolve/meaning.ts';
import type { Found, Module, Site } from './types.ts';

const MOST_RE_EXPORTS = 40;

/** The files that an import, a re-export or a call such as `require` names. */
export function importedPaths(module: Module, node: Node): string[] {
  const { system } = module;
  const specifier = node.kind === 'call' ? (system.loadedBy?.(node) ?? moduleLoadedBy(node)) : node.module;
  if (specifier === undefined) return [];
  const isByName = node.kind === 'import' && (system.importsByName || (system.namespaces && node.name !== undefined));
  if (isByName) return [definitionOf(module, node)?.module.path ?? []].flat();
  const location = locate(module)(specifier);
  return location === undefined ? [] : filesOf({ kind: 'module', location, near: module });
}

/** Gathers names, through the modules and objects that pass theirs on. */
class Names {
  readonly items = new Set<string>();
  complete = true;
  private readonly seen = new Set<Node>();

  /** With `wanted`, files that surely lack that name are passed over. */
  constructor(private readonly wanted?: string) {}

  addModule(module: Module, withDefault: boolean): void {
    const { program } = module;
    if (!this.enter(program.root)) return;
    const table = exportTableOf(module);
    const root = { module, node: program.root };
    const own = table ? [...table.named.keys()] : bindingsIn(program.root).map(({ name }) => name);
    const inner = table
      ? []
      : program.root.children.filter((each) => each.kind === 'namespace' && (each.op || child(each, 'body')));
    for (const name of [...own, ...inner.map((each) => each.name ?? '')])
      if (withDefault || name !== 'default') this.items.add(name);
    this.complete &&= !table?.open && program.errors.length === 0;
    const passedOn = table
      ? [...table.spread, ...(table.whole ? [table.whole] : [])].map((node) => at(root, node))
      : wildcardsAt(root);
    for (const site of module.system.namespaces || module.system.homeOf ? [] : passedOn) {
      if (this.wanted === undefined || mayOffer(site, this.wanted)) this.add(meaningOf(site));
    }
  }

  private add(meaning: Meaning): void {
    if (meaning.kind === 'object') return this.addObject(meaning.site);
    const modules =
      meaning.kind === 'module' ? filesOf(meaning).map((path) => moduleAt(path, meaning.near)) : [undefined];
    for (const module of modules) {
      if (module) this.addModule(module, false);
      else this.complete = false;
    }
  }

  private addObject(site: Site): void {
    if (!this.enter(site.node)) return;
    // An object in a variable can be added to.
    this.complete &&= child(site.node.parent, 'target')?.kind !== 'name';
    for (const entry of site.node.children) {
      const spread = entry.op === '...' ? child(entry, 'value') : undefined;
      if (spread) this.add(wholeOf(meaningOf(at(site, spread)), newResolver()));
      else if (entry.name && !entry.name.startsWith('[')) this.items.add(entry.name);
      else this.complete = false;
    }
  }

  private enter(node: Node): boolean {
    if (this.seen.has(node)) return false;
    this.complete &&= this.seen.size < MOST_RE_EXPORTS;
    return this.seen.add(node).size <= MOST_RE_EXPORTS;
  }
}

/** The names that a file offers to those that import it. */
export function exportsOf(module: Module): Found<string> {
  const names = new Names();
  names.addModule(module, true);
  return { items: [...names.items], complete: names.complete };
}

/** Whether a file surely offers no such name. */
export function lacksExport(module: Module, name: string): boolean {
  const names = new Names(name);
  names.addModule(module, true);
  return names.complete && !names.items.has(name);
}

function wordsOf(path: string): string[] {
  return baseNameOf(path).split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/);
}

/** The files beside this one that have its language and its role. Those with the most words of its name come first. */
export function siblingsOf(module: Module, most = 12): Module[] {
  const { project, system, path } = module;
  const words = new Set(wordsOf(path));
  const likeness = (other: string): number => wordsOf(other).filter((word) => words.has(word)).length;
  const all = project.tree.filesIn(folderOf(path));
  const at = countWhile(all, (other) => other < path);
  return all
    .slice(Math.max(0, at - MOST.neighbours), at + MOST.neighbours)
    .filter((other) => other !== path && system.files.test(other) && roleOf(other) === roleOf(path))
    .map((other) => ({ other, score: likeness(other) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .flatMap(({ other }) => project.module(other) ?? []);
}
