import { C_COMMENT, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const rust: Definition = {
  extensions: ['rs'],
  parsers: { rust: 'tree-sitter-rust' },
  grammar,
  patternContexts: ['@', 'fn f() { @ }', 'fn f() { @; }'],
  // These macros take expressions, which the grammar would read as bare tokens.
  hidden: /!(?<=\b(?:format|format_args|e?print(?:ln)?|write(?:ln)?|panic)!)(?=\()/g,
  lexicon: {
    comment: C_COMMENT,
    string: /\bb?r(?<hashes>#*)"[^]*?(?:"\k<hashes>|$)|"(?<!\\")(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'/,
    statements: 'semicolon',
  },
};
