import { type Tree, folderOf, foldersAround } from '../../../change/tree.ts';
import { inFolder, joinPath } from '../../modules/system.ts';
import { type Json, matchKey, objectOf, readJson, stringsOf } from './json.ts';
import { workspaceOf } from './packages.ts';

interface Aliases {
  baseUrl?: string;
  /** With the folder of the file that has them. */
  paths?: { table: Json; folder: string };
}

function configAt(name: string, folder: string, tree: Tree): string | undefined {
  const workspace = name.startsWith('.') ? { folder, subpath: name } : workspaceOf(name, tree);
  const path = workspace && joinPath(workspace.folder, workspace.subpath);
  if (path === undefined) return undefined;
  return [path, `${path}.json`, inFolder(path, 'tsconfig.json')].find((each) => tree.has(each));
}

function aliasesOf(path: string, tree: Tree, seen = new Set<string>()): Aliases {
  const aliases: Aliases = {};
  if (seen.has(path) || seen.add(path).size > 20) return aliases;
  const [config, folder] = [readJson(path, tree), folderOf(path)];
  for (const name of stringsOf(config.extends)) {
    const base = configAt(name, folder, tree);
    if (base) Object.assign(aliases, aliasesOf(base, tree, seen));
  }
  const { baseUrl, paths } = objectOf(config.compilerOptions);
  if (typeof baseUrl === 'string') aliases.baseUrl = joinPath(folder, baseUrl);
  if (paths) aliases.paths = { table: objectOf(paths), folder };
  return aliases;
}

/** Whether a configuration has `strictNullChecks`. One that leaves it to files which are not there is taken to. */
export function checksNull(path: string, tree: Tree): boolean {
  const options: Json = {};
  const pending = new Set([path]);
  for (const each of pending) {
    const config = readJson(each, tree);
    for (const [name, value] of Object.entries(objectOf(config.compilerOptions))) options[name] ??= value;
    const bases = stringsOf(config.extends).map((name) => configAt(name, folderOf(each), tree));
    if (config.references || bases.includes(undefined)) options.strict ??= true;
    for (const base of bases.reverse()) if (base && pending.size < 20) pending.add(base);
  }
  return (options.strictNullChecks ?? options.strict) === true;
}

function pathsBy(config: string, specifier: string, tree: Tree): (string | undefined)[] {
  const { baseUrl, paths } = aliasesOf(config, tree);
  const match = paths && matchKey(paths.table, specifier);
  const targets = stringsOf(match?.value).map((pattern) => {
    const target = pattern.replace('*', () => match?.star ?? '');
    const own = target.replace(/^\$\{configDir\}/, '.');
    return joinPath(own === target ? (baseUrl ?? paths?.folder ?? '') : folderOf(config), own);
  });
  return baseUrl === undefined ? targets : [...targets, joinPath(baseUrl, specifier)];
}

/** Where `paths` and `baseUrl` say that a module may be, best first. */
export function aliasedPaths(specifier: string, folder: string, tree: Tree): (string | undefined)[] {
  const nearest = foldersAround(folder)
    .flatMap((each) => [inFolder(each, 'tsconfig.json'), inFolder(each, 'jsconfig.json')])
    .find((path) => tree.has(path));
  if (!nearest) return [];
  // A file that only lists references leaves the options to them.
  const referenced = [readJson(nearest, tree).references]
    .flat()
    .flatMap((reference) => stringsOf(objectOf(reference).path))
    .flatMap((name) => configAt(`./${name}`, folderOf(nearest), tree) ?? [])
    .filter((path) => folderOf(path) === folderOf(nearest));
  return [nearest, ...referenced].flatMap((config) => pathsBy(config, specifier, tree));
}
