import { type ModuleSystem, namesMatching } from '../modules/system.ts';

/** Types, and Kotlin's top-level functions and properties. */
const DECLARATION =
  /\b(?:class|interface|enum|record|object|typealias) +(?!class\b)(\w+)|^(?:[a-z]+ ){0,4}(?:fun|va[lr]) (?:<[^\n(]{0,200}?> )?(?:[\w.<>?*, ]{1,200}\.)?(\w+)/gm;

/** Java and Kotlin. */
export const java: ModuleSystem = {
  files: /\.(java|kt)$/,
  declaredNames: (text) => namesMatching(text, DECLARATION),
  namespaces: { nested: false, fileNames: (name) => [`${name}.java`, `${name}.kt`] },
  visibleIn: ({ modifiers }, _name, path) => (modifiers.includes('private') ? path : undefined),
};
