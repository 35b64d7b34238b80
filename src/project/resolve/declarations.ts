import { folderOf, nearestFirst } from '../../change/tree.ts';
import { append } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import type { Node, Program } from '../../languages/program.ts';
import { declaringClass, unitOf } from '../../semantic/scopes.ts';
import { child } from '../../syntax/nodes.ts';
import { parseType } from '../../syntax/types.ts';
import { cached } from '../cache.ts';
import { MOST } from '../limits.ts';
import { isOwnCode, pathsDeclaring } from '../search.ts';
import type { Module, Site } from '../types.ts';

// For the languages in which a name is found by its namespace, whatever file it is in.

export function dotted(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('.');
}

export function segmentsOf(name: string): string[] {
  return name.split(/\.|::|\\/).filter(Boolean);
}

/** A method's class, where the method is written outside it: in Go, in C++, or as a Kotlin extension. */
export function receiverName(method: Node): string | undefined {
  const type = child(child(method, 'object'), 'type')?.value;
  return type && parseType(type).name;
}

/** The namespace and the classes around a node. */
export function scopeNameOf(node: Node, withClasses = true): string {
  const parts: (string | undefined)[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) {
    const counts = outer.kind === 'namespace' || (outer.kind === 'class' && withClasses);
    if (counts && outer.name) parts.unshift(...segmentsOf(outer.module ?? ''), outer.name);
  }
  const heading = node.program.all('namespace').findLast((each) => each.start < node.start && !child(each, 'body'));
  return dotted(heading?.name, ...parts);
}

function declaredName(node: Node): string | undefined {
  return node.kind === 'assign' ? child(node, 'target')?.name : node.name?.replace(/<[^]*/, '');
}

export const qualifiedNameOf = memo((node: Node): string => {
  const isMethod = node.kind === 'function' && node.program.language === 'cpp';
  const qualifier = isMethod ? receiverName(node) : node.module;
  const scope = qualifier?.startsWith('::') ? '' : scopeNameOf(node);
  return dotted(scope, ...segmentsOf(qualifier ?? ''), declaredName(node));
});

function isShared(node: Node): boolean {
  if (unitOf(node).kind !== 'file' || !declaredName(node)) return false;
  if (node.kind === 'class')
    return node.op === 'alias' || !/^c(pp)?$/.test(node.program.language) || !!child(node, 'body');
  if (node.kind === 'function') return !declaringClass(node);
  const isConstant = node.program.language === 'ruby' && /^[A-Z]/.test(declaredName(node) ?? '');
  return child(node, 'target')?.kind === 'name' && (isConstant || (node.declares && !declaringClass(node)));
}

/** Classes at any depth, and the functions and constants outside them. */
const declarationsIn = memo((program: Program) => {
  const byName = new Map<string, Node[]>();
  for (const kind of ['class', 'function', 'assign'] as const) {
    for (const node of program.all(kind)) if (isShared(node)) append(byName, qualifiedNameOf(node), node);
  }
  return byName;
});

function sitesIn(module: Module | undefined, qualified: string, from: Module): Site[] {
  if (!module) return [];
  const name = segmentsOf(qualified).at(-1) ?? '';
  return (declarationsIn(module.program).get(qualified) ?? [])
    .filter((node) => [undefined, from.path].includes(module.system.visibleIn?.(node, name, module.path)))
    .map((node) => ({ module, node }));
}

/** The files that may declare a name, nearest first. With `word`, only those that have it too. */
function candidates(qualified: string, from: Module, word = ''): { named: string[]; others: () => string[] } {
  const { tree } = from.project;
  const { fileNames, foldersOf } = from.system.namespaces ?? {};
  const segments = segmentsOf(qualified);
  const [name = '', namespace] = [segments.at(-1), dotted(...segments.slice(0, -1))];
  const likely = (paths: readonly string[]): string[] => {
    const found: string[] = [];
    for (const path of nearestFirst(paths, from.path)) {
      if (path !== from.path && [...segments, word].every((each) => tree.read(path)?.includes(each))) found.push(path);
      if (found.length === MOST.candidates) break;
    }
    return found;
  };
  const files = (fileNames?.(name) ?? []).flatMap((each) => tree.named(each)).filter((path) => isOwnCode(path, tree));
  tree.load(files);
  const others = (): string[] => {
    const isOwn = namespace === (from.program.all('namespace')[0]?.name ?? '');
    const folders = foldersOf && new Set([...foldersOf(namespace, tree), ...(isOwn ? [folderOf(from.path)] : [])]);
    return likely([...(folders ?? [undefined])].flatMap((folder) => pathsDeclaring(name, from, folder).items));
  };
  return { named: likely(files), others };
}

/** What is declared under a qualified name: the nearest class, or every function. */
export const declarationsOf = memo((from: Module) =>
  cached((qualified: string): Site[] => {
    const isEnough = ({ node }: Site): boolean => node.kind !== 'function' || !!child(node, 'body');
    const found = sitesIn(from, qualified, from);
    if (found.some(isEnough)) return found;
    const { named, others } = candidates(qualified, from);
    for (const paths of [() => named, () => others().filter((path) => !named.includes(path))]) {
      for (const path of paths()) {
        found.push(...sitesIn(from.project.module(path), qualified, from));
        if (found.some(({ node }) => node.kind !== 'function')) return found;
      }
    }
    return found;
  }),
);

/** Every declaration of a qualified name in the files that have a word, as for a class that is reopened. */
export function declarationsWith(qualified: string, word: string, from: Module): Site[] {
  const paths = candidates(qualified, from, word).others();
  return [from, ...paths.map((path) => from.project.module(path))].flatMap((module) =>
    sitesIn(module, qualified, from),
  );
}
