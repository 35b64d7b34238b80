import { type Tree, baseNameOf, folderOf } from '../../change/tree.ts';
import { memo } from '../../core/memo.ts';
import { type ModuleSystem, inFolder, joinPath, manifests, namesMatching } from '../modules/system.ts';

const CRATE_ROOT = /(^|\/)(lib|main|build)\.rs$/;

/** The file that has this one's `mod` line. */
function parentOf(path: string, tree: Tree): string | undefined {
  if (CRATE_ROOT.test(path)) return undefined;
  const module = path.replace(/(\/mod)?\.rs$/, '');
  const folder = folderOf(module);
  const declares = (text: string): boolean => namesMatching(text, /\bmod (\w+);/g).includes(baseNameOf(module));
  const owners = [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => inFolder(folder, name))];
  const present = owners.filter((owner) => owner !== path && tree.has(owner));
  return present.find((owner) => declares(tree.read(owner) ?? '')) ?? present[0];
}

function crateOf(path: string, tree: Tree): string {
  const parent = parentOf(path, tree);
  return parent ? crateOf(parent, tree) : path;
}

/** Each library's root file, by the name that `use` gives it. */
const libraries = memo((tree: Tree) => {
  const entries = manifests(tree, 'Cargo.toml').map(([path, text]) => {
    const field = (table: string, key: string): string | undefined => {
      const section = text.split(/^\[/m).find((each) => each.startsWith(`${table}]`)) ?? '';
      return new RegExp(`^${key} *= *"(.*?)"`, 'm').exec(section)?.[1];
    };
    const name = field('lib', 'name') ?? field('package', 'name')?.replaceAll('-', '_');
    return [name, joinPath(folderOf(path), field('lib', 'path') ?? 'src/lib.rs') ?? ''] as const;
  });
  return new Map(entries.filter(([, root]) => tree.has(root)));
});

export const rust: ModuleSystem = {
  files: /\.rs$/,
  importsByName: true,
  beforeBase: /\b(?:impl|trait)\b[^{;()]*$/,

  /** Of a path's first name. */
  locate(name, from, tree) {
    if (name === 'crate') return crateOf(from, tree);
    return name === 'super' ? parentOf(from, tree) : libraries(tree).get(name);
  },

  submodule(path, name, tree) {
    if (name === 'super') return parentOf(path, tree);
    const ownsFolder = baseNameOf(path) === 'mod.rs' || !parentOf(path, tree);
    const inner = inFolder(ownsFolder ? folderOf(path) : path.slice(0, -'.rs'.length), name);
    return [`${inner}.rs`, `${inner}/mod.rs`].find((each) => each !== path && tree.has(each));
  },

  /** The types that a file gives methods to. */
  declaredNames: (text) =>
    namesMatching(text, /^[ \t]*(?:unsafe )?impl\b([^{;]{0,300})/gm).flatMap((head) => head.match(/\w+/g) ?? []),
};
