import { C_COMMENT, QUOTED, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const java: Definition = {
  extensions: ['java'],
  parsers: { java: 'tree-sitter-java' },
  grammar,
  patternContexts: [
    '@',
    'class C { @ }',
    ...['@', '@;', 'Object o = @;', 'try {} @'].map((place) => `class C { void m() { ${place} } }`),
  ],
  lexicon: { comment: C_COMMENT, string: either(/"""[^]*?"""/, QUOTED), statements: 'semicolon' },
};
