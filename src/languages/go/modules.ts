import { type Tree, folderOf, foldersAround } from '../../change/tree.ts';
import { memo } from '../../core/memo.ts';
import { type ModuleSystem, inFolder, joinPath, manifests, namesMatching } from '../modules/system.ts';

type Prefixes = [importPath: string, folder: string | undefined][];

/** A go.mod's own module, and those that it replaces with folders. */
function prefixesOf(path: string, text: string): Prefixes {
  const folder = folderOf(path);
  const own = namesMatching(text, /^module[ \t]+"?([^\s"]+)/gm).map((name): Prefixes[0] => [name, folder]);
  const replaced = text.matchAll(/^(?:replace)?[ \t]+(\S+)(?: v\S+)? => (\.\S*)/gm);
  return [
    ...own,
    ...Array.from(replaced, ([, name = '', target = '']): Prefixes[0] => [name, joinPath(folder, target)]),
  ];
}

const allPrefixes = memo((tree: Tree) => manifests(tree, 'go.mod').flatMap((entry) => prefixesOf(...entry)));

function filesOf(folder: string, tree: Tree): string[] {
  return tree.filesIn(folder).filter((path) => path.endsWith('.go'));
}

export const go: ModuleSystem = {
  files: /\.go$/,
  filesOf,
  homeOf: folderOf,

  locate(specifier, from, tree) {
    const nearest = foldersAround(folderOf(from))
      .map((folder) => inFolder(folder, 'go.mod'))
      .find((path) => tree.has(path));
    const prefixes = [...(nearest ? prefixesOf(nearest, tree.read(nearest) ?? '') : []), ...allPrefixes(tree)];
    return prefixes
      .filter(([name]) => specifier === name || specifier.startsWith(`${name}/`))
      .sort(([a], [b]) => b.length - a.length)
      .map(([name, folder]) => (folder === undefined ? folder : joinPath(folder, specifier.slice(name.length))))
      .find((folder) => folder !== undefined && filesOf(folder, tree).length > 0);
  },

  declaredNames(text) {
    const groups = namesMatching(text, /^(?:type|var|const) \(\n((?:(?:[\t /].*)?\n)*)/gm);
    const lists = [
      ...namesMatching(text, /^(?:func(?: \([^)\n]*\))?|type|var|const) (\w+(?:, \w+)*)/gm),
      ...groups.flatMap((group) => namesMatching(group, /^(?:\t| {2,4})(\w+(?:, \w+)*)/gm)),
    ];
    return lists.flatMap((list) => list.split(', '));
  },

  visibleIn: (_declaration, name, path) => (/^\p{Lu}/u.test(name) ? undefined : folderOf(path)),
};
