import { roleOf } from '../../change/role.ts';
import { type Tree, baseNameOf, folderOf, foldersAround, nearestFirst } from '../../change/tree.ts';
import { groupBy } from '../../core/groups.ts';
import { memo } from '../../core/memo.ts';
import { type ModuleSystem, inFolder, joinPath } from '../modules/system.ts';

const PROJECT_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'manage.py'];

/** Standard modules whose names projects also give to their own files. */
const STANDARD = new Set(
  `abc array ast asyncio base64 calendar code collections copy csv datetime decimal email enum functools glob hashlib html
  http io json locale logging math operator os parser pickle platform queue random re secrets select signal socket ssl
  statistics string subprocess sys time token types typing uuid warnings xml`.split(/\s+/),
);

function isPackage(folder: string, tree: Tree): boolean {
  return tree.has(inFolder(folder, '__init__.py'));
}

/** A package is its folder, with or without an `__init__.py`. */
function submodule(folder: string, name: string, tree: Tree): string | undefined {
  const path = inFolder(folder, name);
  if (isPackage(path, tree)) return path;
  const file = [`${path}.py`, `${path}.pyi`].find((each) => tree.has(each));
  return file ?? (tree.under(path).some((each) => each.endsWith('.py')) ? path : undefined);
}

function descend(folder: string | undefined, names: string[], tree: Tree): string | undefined {
  return names.reduce((outer, name) => (outer === undefined ? outer : submodule(outer, name, tree)), folder);
}

/** The folders that may be on a file's module path, nearest first. */
function rootsOf(path: string, tree: Tree): string[] {
  const folders = foldersAround(folderOf(path));
  const outermostPackage = folders.findLastIndex((folder) => folder && isPackage(folder, tree));
  return folders
    .filter(
      (folder, index) => index > outermostPackage || PROJECT_FILES.some((name) => tree.has(inFolder(folder, name))),
    )
    .flatMap((folder) => [folder, inFolder(folder, 'src')]);
}

/** The outermost packages anywhere in the repository, by name. */
const topPackages = memo((tree: Tree) => {
  const paths = tree.named('__init__.py').filter((path) => roleOf(path) === 'source');
  const outermost = paths.map(folderOf).filter((folder) => {
    const outer = foldersAround(folderOf(folder));
    return folder && !outer.some((each) => each && isPackage(each, tree));
  });
  return groupBy(outermost, baseNameOf);
});

export const python: ModuleSystem = {
  files: /\.pyi?$/,
  submodule,
  beforeBase: /\bclass \w+[^(:\n]*\([^)]*$/,
  // `import a.b` binds `a`, which is its value.
  partsOf: ({ module = '', op, value = '' }) => (op ? [module, op] : [value]),
  filesOf: (location, tree) => [location, inFolder(location, '__init__.py')].filter((path) => tree.has(path)),

  locate(specifier, from, tree) {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const names = specifier.split('.').filter(Boolean);
    if (dots > 0) return descend(joinPath(folderOf(from), '../'.repeat(dots - 1)), names, tree);
    const [first = ''] = names;
    if (STANDARD.has(first)) return undefined;
    const elsewhere = nearestFirst(topPackages(tree).get(first) ?? [], from).map(folderOf);
    const found = [...rootsOf(from, tree), ...elsewhere].flatMap((root) => descend(root, names, tree) ?? []);
    // An installed package comes before a plain folder of its name.
    const isModule = (location: string): boolean =>
      location !== from && (tree.has(location) || isPackage(location, tree));
    return found.find(isModule) ?? found.find((location) => location !== from);
  },
};
