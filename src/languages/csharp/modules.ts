import { type Tree, folderOf, foldersAround } from '../../change/tree.ts';
import { memo } from '../../core/memo.ts';
import { type ModuleSystem, namesMatching } from '../modules/system.ts';

/** Types, and extension methods. */
const DECLARATION =
  /\b(?:class|interface|struct|enum|record) +(?!class\b|struct\b)(\w+)|\b(\w+)(?:<[^>(\n]{0,100}>)?\(\s*this /g;

const projectFolders = memo(
  (tree: Tree) => new Set(tree.paths.filter((path) => path.endsWith('.csproj')).map(folderOf)),
);

/** The `global using` lines of a file's project, which are kept in files with these names. */
function globalUsings(from: string, tree: Tree): string[] {
  const project = foldersAround(folderOf(from)).find((folder) => projectFolders(tree).has(folder)) ?? '';
  const files = tree.under(project).filter((path) => /(usings?|imports|globals?|program)\.cs$|\.csproj$/i.test(path));
  tree.load(files);
  return files.flatMap((path) =>
    namesMatching(tree.read(path) ?? '', /^global using (?:static )?([\w.]+);|<Using Include="([\w.]+)"/gm),
  );
}

export const csharp: ModuleSystem = {
  files: /\.cs(html)?$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  beforeBase: /\b(?:class|struct|interface|record)\s[^{;:]*:[^{;]*$/,
  namespaces: { nested: true, fileNames: (name) => [`${name}.cs`], implicit: globalUsings },
};
