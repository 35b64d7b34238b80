import { isBuiltin } from 'node:module';
import { type Tree, folderOf, foldersAround } from '../../../change/tree.ts';
import { memo } from '../../../core/memo.ts';
import { inFolder, joinPath, manifests } from '../../modules/system.ts';
import { type Json, matchKey, objectOf, readJson, stringsOf } from './json.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.vue', '.svelte', '.json', '.d.ts'];
const BUILT = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs|types)(?:\/(?:esm|cjs|es|types|src))?\//;

function fileNamed(path: string, tree: Tree): string | undefined {
  // TypeScript's imports name the file that it will be compiled to.
  const sources = ['.$1ts', '.tsx'].map((extension) => path.replace(/\.([cm]?)jsx?$/, extension));
  return [path, ...sources, ...EXTENSIONS.map((extension) => path + extension)].find((each) => tree.has(each));
}

/** The file that a path means, with its extension or `index` left out. */
export function fileAt(path: string | undefined, tree: Tree, isFolder = false): string | undefined {
  if (path === undefined) return undefined;
  return (
    (isFolder ? undefined : fileNamed(path, tree)) ??
    firstFile(entriesOf(manifestIn(path, tree)), path, tree) ??
    fileNamed(inFolder(path, 'index'), tree)
  );
}

function manifestIn(folder: string, tree: Tree): Json {
  const path = inFolder(folder, 'package.json');
  return tree.has(path) ? readJson(path, tree) : {};
}

function entriesOf({ source, module, main, types }: Json): string[] {
  return stringsOf([source, module, main, types]);
}

/** A package's entries are usually built files, which the repository has as their sources. */
function firstFile(targets: string[], folder: string, tree: Tree): string | undefined {
  const sources = targets.flatMap((target) => {
    const bare = target.replace(/(\.d)?\.[cm]?[jt]s$/, '');
    return BUILT.test(target) ? [bare.replace(BUILT, 'src/'), bare.replace(BUILT, '')] : [];
  });
  const files = [...targets, ...sources].flatMap((target) => {
    const path = joinPath(folder, target);
    return (path && (fileNamed(path, tree) ?? fileNamed(`${path}/index`, tree))) || [];
  });
  return files.find((file) => !/\.d\.[cm]?ts$/.test(file)) ?? files[0];
}

/** The targets under every condition, in their order. */
function targetsOf(value: unknown, depth = 0): string[] {
  if (typeof value === 'string') return [value];
  const inner = depth < 8 && typeof value === 'object' && value !== null ? Object.values(value) : [];
  return inner.flatMap((each) => targetsOf(each, depth + 1));
}

function mappedFile(table: Json, key: string, folder: string, tree: Tree): string | undefined {
  const match = matchKey(table, key);
  const targets = targetsOf(match?.value).map((target) => target.replaceAll('*', () => match?.star ?? ''));
  return firstFile(targets, folder, tree);
}

const workspaces = memo((tree: Tree) => {
  const paths = manifests(tree, 'package.json').map(([path]) => path);
  // Where two have one name, the one nearer to the root is kept.
  paths.sort((a, b) => b.split('/').length - a.split('/').length);
  return new Map(paths.map((path) => [readJson(path, tree).name, folderOf(path)]));
});

/** The repository's own package that a specifier starts with. */
export function workspaceOf(specifier: string, tree: Tree): { folder: string; subpath: string } | undefined {
  const [, name, rest] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
  const folder = name && !isBuiltin(specifier) ? workspaces(tree).get(name) : undefined;
  return folder === undefined ? undefined : { folder, subpath: `.${rest}` };
}

/** The file that a specifier with no `./` means, by the repository's package.json files. */
export function packageFile(specifier: string, from: string, tree: Tree): string | undefined {
  const home = foldersAround(from).find((folder) => tree.has(inFolder(folder, 'package.json'))) ?? '';
  const own = manifestIn(home, tree);
  if (specifier.startsWith('#')) return mappedFile(objectOf(own.imports), specifier, home, tree);
  // No package can have these names, and frameworks set them up in files that are code or are generated.
  const [, lib, aliased] = /^(?:[@~]|\$(lib))(\/.*|$)/.exec(specifier) ?? [];
  if (aliased !== undefined) {
    const folders = lib ? ['src/lib'] : ['src', 'app', '.'];
    return folders.map((folder) => fileAt(joinPath(home, folder, aliased), tree)).find(Boolean);
  }

  const workspace = workspaceOf(specifier, tree);
  if (!workspace) return undefined;
  const { folder, subpath } = workspace;
  const { exports, name } = manifestIn(folder, tree);
  // An application may have the name of a package that it depends on.
  if (
    folder === home &&
    Object.hasOwn({ ...objectOf(own.dependencies), ...objectOf(own.devDependencies) }, `${name}`)
  ) {
    return undefined;
  }
  const bySubpath = Object.keys(objectOf(exports)).some((key) => key.startsWith('.'));
  return (
    mappedFile(bySubpath ? objectOf(exports) : { '.': exports }, subpath, folder, tree) ??
    fileAt(joinPath(folder, subpath), tree, subpath === '.') ??
    fileAt(joinPath(folder, 'src', subpath), tree)
  );
}
