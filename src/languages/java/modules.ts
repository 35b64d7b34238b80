import { type Tree, baseNameOf, folderOf } from '../../change/tree.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import { type ModuleSystem, namesMatching } from '../modules/system.ts';

/** Types, and Kotlin's top-level functions and properties. */
const DECLARATION =
  /\b(?:class|interface|enum|record|object|typealias) +(?!class\b)(\w+)|^(?:[a-z]+ ){0,4}(?:fun|va[lr]) (?:<[^\n(]{0,200}?> )?(?:[\w.<>?*, ]{1,200}\.)?(\w+)/gm;

const foldersByName = memo((tree: Tree) => groupBy(new Set(tree.paths.map(folderOf)), baseNameOf));

/** Kotlin projects often leave out the folders that all of their packages share. */
function foldersOf(namespace: string, tree: Tree): string[] {
  const path = `/${namespace.replaceAll('.', '/')}`;
  const isShortened = (folder: string): boolean => path.endsWith(/\/kotlin(\/.+)/.exec(folder)?.[1] ?? ' ');
  const named = foldersByName(tree).get(baseNameOf(path)) ?? [];
  return named.filter((folder) => `/${folder}`.endsWith(path) || isShortened(folder));
}

/** Java and Kotlin. */
export const java: ModuleSystem = {
  files: /\.(java|kt|jsp)$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  namespaces: { nested: false, foldersOf, fileNames: (name) => [`${name}.java`, `${name}.kt`] },
  beforeBase: /\b(?:extends|implements)\s[^{;]*$|(?:\b(?:class|object|interface)\b[^\n({]*|\)\s*):[^{=;]*$/,
  visibleIn: ({ modifiers }, _name, path) => (modifiers.includes('private') ? path : undefined),
};
