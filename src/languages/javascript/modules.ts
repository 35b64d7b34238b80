import { folderOf } from '../../change/tree.ts';
import { type ModuleSystem, joinPath, namesMatching } from '../modules/system.ts';
import { exportsOf } from './modules/exports.ts';
import { fileAt, packageFile } from './modules/packages.ts';
import { aliasedPaths } from './modules/tsconfig.ts';

const DECLARATION = /^(?:(?:async )?function\*? ?|(?:class|var|let|const) )([\w$]+)/gm;

function isScript(text: string): boolean {
  return !/^[ \t]*(import|export)\b(?!:)|^(?![ \t]*(\/\/|\*)).*\b(require\(|exports\b)/m.test(text);
}

/** JavaScript and TypeScript, as Node, the compiler and the bundlers resolve them. */
export const javascript: ModuleSystem = {
  files: /\.([cm]?[jt]s|[jt]sx|vue|svelte)$/,
  exportsOf,
  isScript,
  declaredNames: (text) => (isScript(text) ? namesMatching(text, DECLARATION) : []),
  beforeBase: /\b(?:extends|implements)\s[^{;]*$/,

  borrowedGrammars: (tree) => [
    ...(tree.has('.flowconfig') ? ['.tsx'] : []),
    ...(tree.paths.some((path) => /\.(vue|svelte)$/.test(path)) ? ['.js', '.ts'] : []),
  ],

  locate(written, from, tree) {
    const specifier = written.replace(/\?.*/, '');
    if (/^\.\.?(\/|$)/.test(specifier)) {
      return fileAt(joinPath(folderOf(from), specifier), tree, /(^|\/)\.*$/.test(specifier));
    }
    for (const path of aliasedPaths(specifier, folderOf(from), tree)) {
      const file = fileAt(path, tree);
      if (file) return file;
    }
    return packageFile(specifier, folderOf(from), tree);
  },
};
