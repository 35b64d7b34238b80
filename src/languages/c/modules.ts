import { baseNameOf, folderOf, nearestFirst } from '../../change/tree.ts';
import { type ModuleSystem, joinPath, namesMatching } from '../modules/system.ts';

/** A type with a body, a typedef's name, or a function that starts at the left margin and has a body. */
const DECLARATION =
  /\b(?:struct|class|union|enum) +(?:[A-Z_]+ +)?(\w+)(?: final)?\s*[:{]|^(?:\}|typedef [^;{(\n]{1,200}?)[ *]*\b(\w+);|^(?:[A-Za-z_][^\n(;=]{0,200}?)??\b(\w+) ?\([^;{}]{0,1000}\{/gm;

/** C and C++. The linker joins a call to its definition by name, so includes only matter for headers. */
export const c: ModuleSystem = {
  files: /\.(c|h|cc|cpp|cxx|hh|hpp|hxx|ipp)$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  beforeBase: /\b(?:class|struct)\s[^{;:]*:[^{;]*$/,
  namespaces: { nested: true, fileNames: () => [] },

  /** The build's include folders are not known, so any header whose path ends in the specifier will do. */
  locate(specifier, from, tree) {
    const beside = joinPath(folderOf(from), specifier);
    if (beside && tree.has(beside)) return beside;
    const endings = tree.named(baseNameOf(specifier)).filter((path) => `/${path}`.endsWith(`/${specifier}`));
    return nearestFirst(endings, from)[0];
  },

  visibleIn({ modifiers, parent }, _name, path) {
    const isMember = parent?.parent?.kind === 'class';
    return modifiers.includes('static') && !isMember && !/\.[hi]\w*$/.test(path) ? path : undefined;
  },
};
