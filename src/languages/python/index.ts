import { type Definition, QUOTED, either } from '../definition.ts';
import { grammar } from './grammar.ts';

export const python: Definition = {
  extensions: ['py', 'pyw', 'pyi'],
  interpreter: /\bpython/,
  parsers: { python: 'tree-sitter-python' },
  grammar,
  patternContexts: ['@'],
  slowComments: /^[ \t]*#.*(?:\n\s*#.*){100,}/gm,
  lexicon: { comment: /#.*/, string: either(/"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''/, QUOTED) },
};
