import { folderOf } from '../../change/tree.ts';
import { type ModuleSystem, joinPath, namesMatching } from '../modules/system.ts';

const DECLARATION = /\b(?:class|interface|trait|enum) +(\w+)|^(?:<\?php)?[ \t]{0,4}function +&?(\w+)|^const +(\w+)/gm;

export const php: ModuleSystem = {
  files: /\.(php|phtml|inc)$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  beforeBase: /(?:\b(?:extends|implements)|[ \t]use)\s[^{;]*$/,
  namespaces: { nested: false, fileNames: (name) => [`${name}.php`] },
  visibleIn: ({ modifiers }, _name, path) => (modifiers.includes('private') ? path : undefined),

  locate: (specifier, from, tree) =>
    [joinPath(folderOf(from), specifier), joinPath(specifier)].find((path) => path && tree.has(path)),

  loadedBy({ name, children: [, argument] }) {
    const [start, end] = argument?.kind === 'binary' ? argument.children : [undefined, argument];
    const isRelative = !start || start.name === '__DIR__' || start.name === 'dirname';
    return name === 'include' && isRelative && end?.kind === 'string' ? end.value : undefined;
  },
};
