import { roleOf } from '../change/role.ts';
import { baseNameOf, folderOf } from '../change/tree.ts';
import { groupBy } from '../core/groups.ts';
import { memo } from '../core/memo.ts';
import { namesMatching } from '../languages/modules/system.ts';
import type { Node, Program } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { bindingOf, definitionAt, definitionsBy, isLocal, isWrite } from '../semantic/bindings.ts';
import { importsOf } from '../semantic/names.ts';
import { isLabel } from '../semantic/resolve.ts';
import { child, enclosing, functionName } from '../syntax/nodes.ts';
import { cached } from './cache.ts';
import { derivesFrom, ownerOf } from './hierarchy.ts';
import { MOST } from './limits.ts';
import { meaningOf, newResolver } from './meanings.ts';
import { segmentsOf } from './resolve/declarations.ts';
import { exportTableOf, wholeOf } from './resolve/imports.ts';
import { type Meaning, nodeOf } from './resolve/meaning.ts';
import { sharesGlobals } from './resolve/names.ts';
import { parseFirst, pathsWith, wordPattern } from './search.ts';
import type { Module, Site, UseOptions, Uses } from './types.ts';

const mentionsIn = memo((program: Program) => {
  const nodes = [...program.all('name').filter((name) => !isLabel(name)), ...program.all('member')];
  return groupBy(nodes, ({ name = '' }) => segmentsOf(name).at(-1));
});

/** A method can be called by its name in a string, or in a Ruby symbol. */
function quotedName(word: string): RegExp {
  return new RegExp(`(["'])${wordPattern(word).source}\\1|[\\s(,[]:${wordPattern(word).source}`);
}

/** What a text must have to use a declaration. A common word is mostly a variable or prose, which needs no parsing. */
function mentionOf(word: string, declaration: Node, isMethod: boolean): RegExp {
  const { source } = wordPattern(word);
  const { family } = traitsOf(declaration);
  if (declaration.kind !== 'function') return new RegExp(source);
  if (family === 'php') return new RegExp(`(?<!\\$|function )${source}\\s*\\(|use function `);
  if (family === 'java') return new RegExp(`${source}\\s*[({<]|[.:]${source}`);
  return new RegExp(isMethod && /^(python|go|rust)$/.test(family) ? `[.:]\\s*${source}` : source);
}

function nameOf(node: Node): string | undefined {
  return node.kind === 'assign' ? child(node, 'target')?.name : functionName(node);
}

/** The word that an import of this file has in its specifier. */
export function stemOf(path: string): string {
  const stem = baseNameOf(path).replace(/\.\w+$/, '');
  return stem === 'index' || stem === '__init__' ? baseNameOf(folderOf(path)) : stem;
}

/** Whether some file takes all of a module and does more with it than pick a name, as in `handlers[action]`. */
const isPassedOn = memo((module: Module): boolean => {
  const stem = stemOf(module.path);
  const specifier = `['"][^'"\\n]*${wordPattern(stem).source}[.\\w]*['"]`;
  const whole = new RegExp(`\\* as (\\w+) from ${specifier}|\\b(\\w+) = require\\(${specifier}\\)(?!\\.)`, 'g');
  return pathsWith(stem, module).items.some((path) => {
    const text = module.project.tree.read(path) ?? '';
    if (!text.includes('* as ') && !text.includes('require(')) return false;
    return namesMatching(text, whole).some((name) => new RegExp(`[(,:=] *${name} *[,)};\\n]|\\b${name}\\[`).test(text));
  });
});

/** The file or folder that holds every use of a declaration, if that can be told. */
function reachOf({ module, node }: Site, name: string): { file: true } | { folder?: string } {
  const binding = bindingOf(child(node.role === 'value' ? node.parent : node, 'target') ?? node);
  const isMember = !binding || binding.owner;
  const visible = module.system.visibleIn?.(node, name, module.path);
  if (visible !== undefined && visible !== module.path) return { folder: visible };
  const isPrivate =
    name.startsWith('#') || (node.modifiers.includes('private') && !/^(ruby|csharp)$/.test(node.program.language));
  const isNested =
    !isMember && (isLocal(binding) || (binding.unit.kind === 'function' && traitsOf(node).family !== 'php'));
  // What an ES or CommonJS module does not export is its own. Where it exports it, the search goes on from there.
  const isInModule = !isMember && !!module.system.exportsOf && !sharesGlobals(module);
  return visible !== undefined || isPrivate || isNested || isInModule ? { file: true } : {};
}

/** Finds the uses of one declaration, by way of every name that it is given. */
class Search {
  readonly found = new Map<Node, Site>();
  readonly unresolved: Site[] = [];
  complete = true;
  cutShort = false;
  private readonly owner: Site | undefined;
  private readonly searched = new Set<string>();
  readonly parsed = new Map<string, Module>();
  private readonly seen = new Set<Node>();
  private readonly waiting: [Module, string][] = [];

  constructor(
    private readonly target: Site,
    private readonly skipsTests: boolean,
  ) {
    const { module, node } = target;
    const name = nameOf(node) ?? 'default';
    this.owner = node.kind === 'function' ? ownerOf(target) : undefined;
    const reach = reachOf(target, name);
    this.waiting.push([module, name]);
    if (!('file' in reach) && nameOf(node)) this.search(name, reach.folder);
    for (const [each, word] of this.waiting) this.read(each, word);
  }

  private search(word: string, folder?: string): void {
    if (this.searched.has(word)) return;
    this.searched.add(word);
    const { module } = this.target;
    const all = pathsWith(word, module, folder);
    const isWanted = (path: string): boolean => {
      const role = this.skipsTests && path !== module.path && roleOf(path);
      return role !== 'test' && (role !== 'docs' || roleOf(module.path) === 'docs');
    };
    const paths = { ...all, items: all.items.filter(isWanted) };
    const textOf = (path: string): string => module.project.tree.read(path) ?? '';
    const [mention, quoted] = [mentionOf(word, this.target.node, !!this.owner), quotedName(word)];
    if (this.owner && paths.items.some((path) => quoted.test(textOf(path)))) this.complete = false;
    const candidates = groupBy(
      paths.items.filter((path) => mention.test(textOf(path))),
      (path) => (this.parsed.has(path) ? 'parsed' : roleOf(path) === 'test' ? 'test' : 'other'),
    );
    const [parsed = [], others = [], tests = []] = (['parsed', 'other', 'test'] as const).map((key) =>
      candidates.get(key),
    );
    // Where not all can be read, only the code that names the class is.
    const room = MOST.parsedFiles - this.parsed.size;
    const fresh =
      others.length + tests.length <= room
        ? [...others, ...tests]
        : others.filter((path) => textOf(path).includes(this.owner?.node.name ?? ''));
    const complete = paths.complete && fresh.length === others.length + tests.length;
    const modules = parseFirst({ items: [...parsed, ...fresh], complete }, module, parsed.length + room);
    this.cutShort ||= !modules.complete;
    for (const each of modules.items) {
      this.parsed.set(each.path, each);
      this.waiting.push([each, word]);
    }
  }

  private means(given: Meaning): boolean {
    const meaning = wholeOf(given, newResolver());
    const { node } = this.target;
    // The variable of CommonJS's `exports.name = value` is its value.
    if (meaning.variable && [node, node.kind === 'assign' && child(node, 'value')].includes(meaning.variable.node))
      return true;
    if (meaning.kind !== 'function') return meaning.kind === 'class' && nodeOf(meaning) === node;
    if (meaning.sites.some((site) => site.node === node)) return true;
    // A call of the method that this one overrides may run this one.
    const { receiver, sites } = meaning;
    return (
      !!this.owner &&
      !!receiver &&
      !receiver.exact &&
      sites[0]?.node.name === node.name &&
      derivesFrom(this.owner, receiver.site)
    );
  }

  private read(module: Module, word: string): void {
    const { program } = module;
    const key = `${module.path} ${word}`;
    if (this.searched.has(key)) return;
    this.searched.add(key);
    if (program.errors.some(({ start, end }) => program.text.slice(start, end).includes(word))) this.complete = false;
    if (word === nameOf(this.target.node) && this.owner && quotedName(word).test(program.text)) this.complete = false;
    for (const node of mentionsIn(program).get(word) ?? []) this.judge({ module, node });
    this.followImports(module, word);
    this.followExports(module);
  }

  private judge(site: Site): void {
    const { node } = site;
    if (this.seen.has(node) || (node.kind === 'member' ? node.role === 'target' : isWrite(node))) return;
    if (this.seen.add(node).size > MOST.mentions) {
      this.cutShort = true;
      return;
    }
    const meaning = meaningOf(site);
    if (this.means(meaning)) this.found.set(node, site);
    // A name is bound or is a global, but a member of an unknown object may be anything.
    else if (meaning.kind === 'unknown' && !meaning.variable && !bindingOf(node)) this.unresolved.push(site);
  }

  /** An import or a destructuring may give it another name in this file. */
  private followImports(module: Module, word: string): void {
    const { program } = module;
    const patterns = program.all('pair').flatMap((pair) => (pair.name === word && child(pair, 'value')) || []);
    const picked = patterns.flatMap((target) => definitionAt(target)?.binding ?? []);
    const bindings = [
      ...program.all('import').flatMap((node) => (node.value?.includes(word) && bindingOf(node)) || []),
      ...importsOf(program).flatMap(({ module: specifier, node }) => {
        const assign = node.kind === 'call' && specifier.includes(word) ? enclosing(node, 'assign') : undefined;
        return assign ? definitionsBy(assign).map(({ binding }) => binding) : [];
      }),
      ...picked,
    ];
    for (const binding of bindings) {
      const meaning = newResolver().bound(binding, module);
      if (this.means(meaning)) {
        this.waiting.push([module, binding.name]);
        // Other languages pass on what they import.
        if (binding.name !== word && /^(python|rust)$/.test(program.language) && binding.scope.kind === 'file')
          this.search(binding.name);
      } else if (meaning.kind === 'unknown' && (binding.name === word || picked.includes(binding)))
        this.complete = false;
    }
  }

  /** An export may give it another name in the files that import this one. */
  private followExports(module: Module): void {
    const table = exportTableOf(module);
    if (!table || this.owner) return;
    const mayBe = (node: Node): boolean =>
      node === this.target.node ||
      this.found.has(node) ||
      this.searched.has(`${module.path} ${node.op ?? node.name}`) ||
      this.searched.has(`${module.path} ${node.name}`) ||
      node.op === 'default';
    const entries = [...table.named, ...(table.whole ? [['default', table.whole] as const] : [])];
    for (const [name, node] of entries) {
      if (mayBe(node) && this.means(newResolver().declared({ module, node }))) {
        this.search(name === 'default' ? stemOf(module.path) : name);
        this.complete &&= this.cutShort || name === 'default' || !isPassedOn(module);
      }
    }
    // It is a property of an object, which any file may reach.
    for (const { module: home, node } of this.found.values()) {
      const holder = home === module && node.role === 'value' ? node.parent : undefined;
      const name =
        holder?.kind === 'pair'
          ? holder.name
          : holder && child(child(holder, 'target'), 'object') && child(holder, 'target')?.name;
      if (name && name !== 'exports') this.search(name);
    }
  }
}

function findReferences(site: Site, skipsTests: boolean): Uses {
  const { found, complete, unresolved, cutShort, parsed } = new Search(site, skipsTests);
  const isComplete = complete && !cutShort && unresolved.length === 0;
  return { items: [...found.values()], complete: isComplete, unresolved, cutShort, read: [...parsed.values()] };
}

const referencesIn = memo((module: Module) =>
  cached((skipsTests: boolean) => cached((node: Node) => findReferences({ module, node }, skipsTests))),
);

/** The names and members that mean a function, a class or a variable. */
export function referencesOf({ module, node }: Site, { skipsTests = false }: UseOptions = {}): Uses {
  return referencesIn(module)(skipsTests)(node);
}
