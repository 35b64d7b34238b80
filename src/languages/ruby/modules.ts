import { folderOf, foldersAround } from '../../change/tree.ts';
import { type ModuleSystem, joinPath, namesMatching } from '../modules/system.ts';

const DECLARATION = /^[ \t]*(?:class|module) +(?:\w*::)*(\w+)|^def +(\w+[?!]?)|^[ \t]*([A-Z]\w*) *=[^=]/gm;

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

export const ruby: ModuleSystem = {
  files: /\.(rb|rake|erb)$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  beforeBase: /(?:<|\b(?:include|prepend|extend))[ (]*[\w:]*$/,
  namespaces: { nested: true, fileNames: (name) => [`${snakeCase(name)}.rb`] },

  locate(specifier, from, tree) {
    const file = specifier.replace(/(\.rb)?$/, '.rb');
    const folders = file.startsWith('.')
      ? [folderOf(from)]
      : foldersAround(folderOf(from)).map((each) => `${each}/lib`);
    return folders.map((folder) => joinPath(folder, file)).find((path) => path && tree.has(path));
  },

  loadedBy({ name, children: [callee, argument] }) {
    if (callee?.kind !== 'name' || argument?.kind !== 'string') return undefined;
    return name === 'require' ? argument.value : name === 'require_relative' ? `./${argument.value}` : undefined;
  },
};
