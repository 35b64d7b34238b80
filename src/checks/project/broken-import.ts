import ignore from 'ignore';
import { type Tree, baseNameOf, folderOf, foldersAround } from '../../change/tree.ts';
import { inFolder, joinPath } from '../../languages/modules/system.ts';
import type { Node } from '../../languages/program.ts';
import { type Absence, absenceAt } from '../../project/absence.ts';
import type { Module, Site } from '../../project/index.ts';
import { locate } from '../../project/resolve/imports.ts';
import { wordPattern } from '../../project/search.ts';
import { importsOf, moduleLoadedBy } from '../../semantic/names.ts';
import { child, enclosing } from '../../syntax/nodes.ts';
import { matchAt } from '../match.ts';
import type { Match } from '../tool.ts';
import { earlierModule, isWritten, moduleTool } from './change.ts';
import { hintFor, meantBy } from './spelling.ts';
import { namesIn } from './undefined-member.ts';

const BUILT =
  /(^|[/._-])(dist|build|out|lib|target|gen|generated|node_modules|vendor|pb2?|version|pkg|wasm)([/._-]|$)|(^|\/)[.$+]/i;

const FEWEST_FILES = 10;
/** A file of the same name that is never what an import means. */
const COMPANION = /\.(test|spec|stories|s?css|less|mdx?|snap)\b/;

export function specifierOf(node: Node): string | undefined {
  return node.kind === 'call' ? moduleLoadedBy(node) : node.module;
}

export function importNodes({ program }: Module): Node[] {
  return [...importsOf(program).map(({ node }) => node), ...program.all('export').filter(({ module }) => module)];
}

/** An import that is tried may be meant to fail. */
export function isTried(node: Node): boolean {
  return !!enclosing(node, 'try') || (node.kind === 'call' && !!enclosing(node, 'if'));
}

function isIgnored(path: string, tree: Tree): boolean {
  return foldersAround(folderOf(path)).some((folder) => {
    const patterns = ignore({ allowRelativePaths: true }).add(tree.read(inFolder(folder, '.gitignore')) ?? '');
    const inner = path.slice(folder ? folder.length + 1 : 0);
    return ['', '/', '.js', '.ts', '.json', '.py'].some((ending) => patterns.ignores(inner + ending));
  });
}

/** The build may make it, or it may be there under another extension or behind a link. */
function mayExist(path: string, tree: Tree): boolean {
  const start = path.replace(/\.[cm]?[jt]sx?$/, '');
  const isVariant = (other: string): boolean =>
    other.startsWith(`${start}.`) && !COMPANION.test(other.slice(start.length));
  if (tree.filesIn(folderOf(path)).some(isVariant) || tree.under(path).length > 0) return true;
  if (tree.links.some((link) => path.startsWith(link) || link.startsWith(start))) return true;
  const present = foldersAround(folderOf(path)).find((folder) => tree.under(folder).length > 0);
  return BUILT.test(start.slice(present?.length)) || isIgnored(path, tree);
}

/** Where a relative import leads, if no file can be there. */
function missingPath({ module, node }: Site): string | undefined {
  const specifier = specifierOf(node) ?? '';
  const { tree } = module.project;
  if (!specifier.startsWith('.') || !tree.complete || locate(module)(specifier) !== undefined) return undefined;
  const relative = module.system.exportsOf
    ? specifier.replace(/\?.*/, '')
    : specifier.replace(
        /^\.(\.*)(.*)/,
        (_, dots: string, names: string) => '../'.repeat(dots.length) + names.replaceAll('.', '/'),
      );
  const path = joinPath(folderOf(module.path), relative);
  return path && !mayExist(path, tree) ? path : undefined;
}

/** The names that an import takes and its module lacks. */
export function absentNames(site: Site): (Absence & { node: Node })[] {
  const { module, node } = site;
  const pattern =
    node.kind === 'call'
      ? child(node.parent?.kind === 'await' ? node.parent.parent : node.parent, 'target')
      : undefined;
  const location = locate(module)(specifierOf(node) ?? '');
  const text = location === undefined ? undefined : (module.project.tree.read(location) ?? '');
  // Most imports can be seen to be sound without parsing their module.
  const isDeclared = (name = ''): boolean =>
    new RegExp(`^(export [a-z *]*|(async )?def |class )${wordPattern(name).source}`, 'm').test(text ?? '');
  return (pattern?.kind === 'map' ? pattern.children : node.kind === 'call' ? [] : [node]).flatMap((each) => {
    const absence =
      text === undefined || isDeclared(each.op ?? each.name) ? undefined : absenceAt({ module, node: each });
    const folder = absence?.holder.module.path.endsWith('__init__.py')
      ? folderOf(absence.holder.module.path)
      : undefined;
    const isSubmodule =
      absence && folder !== undefined && mayExist(inFolder(folder, absence.name), module.project.tree);
    // A package's types are declared apart from its JavaScript.
    const mayBeType =
      module.program.language === 'typescript' &&
      absence?.holder.module.program.language === 'javascript' &&
      /^[A-Z]/.test(absence.name);
    return absence?.holder.node.kind === 'file' && !isSubmodule && !mayBeType ? { ...absence, node: each } : [];
  });
}

/** A handful of files may be part of a program whose rest is elsewhere. */
export function isFragment({ project, system }: Module): boolean {
  return project.tree.paths.filter((path) => system.files.test(path)).length < FEWEST_FILES;
}

function wasResolved({ module, node }: Site): boolean {
  const earlier = earlierModule(module);
  return !!earlier && locate(earlier)(specifierOf(node) ?? '') !== undefined;
}

function isSaidToBeBuilt({ module, node }: Site): boolean {
  const above = module.source.lines.slice(Math.max(0, node.line - 3), node.line - 1);
  return above.some((line) => /^\s*(\/\/|#).*\bgenerated\b/i.test(line));
}

function search(module: Module): Match[] {
  const stem = (path: string): string => baseNameOf(path).replace(/\.\w+$/, '');
  return importNodes(module).flatMap((node) => {
    const site = { module, node };
    if (isTried(node) || isSaidToBeBuilt(site)) return [];
    // This takes no parsing, so it is asked of every import: the change may have moved either file.
    const path = missingPath(site);
    if (path) {
      const meant = meantBy(stem(path), module.project.tree.filesIn(folderOf(path)).map(stem));
      if (!meant && isFragment(module) && !wasResolved(site)) return [];
      const fault = `\`${specifierOf(node)}\` is not a file of the repository`;
      return matchAt(node, { fault, advice: hintFor(meant, 'Correct the path, or commit the file.') });
    }
    const isNew = isWritten({ module, node: (node.kind === 'call' && node.parent) || node });
    return (isNew ? absentNames(site) : []).map(({ name, holder, node: taken }) => {
      const advice = hintFor(meantBy(name, namesIn(holder)), 'Export it, or correct the import.');
      return matchAt(taken, { fault: `${holder.module.path} does not export \`${name}\``, advice });
    });
  });
}

export const brokenImport = moduleTool(
  'broken-import',
  'An import names a file that is not there, or a name that its module lacks.',
  search,
);
