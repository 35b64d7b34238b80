import { C_COMMENT, QUOTED, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';
import { DIRECTIVE, directiveEdits } from '../c/directives.ts';
import { java } from '../java/index.ts';

export const csharp: Definition = {
  extensions: ['cs'],
  parsers: { c_sharp: 'tree-sitter-c-sharp' },
  grammar,
  patternContexts: java.patternContexts,
  lexicon: {
    comment: either(C_COMMENT, DIRECTIVE),
    string: either(/"""[^]*?"""+|@\$?"(?:[^"]|"")*"/, QUOTED),
    statements: 'semicolon',
  },
  // The grammar binds `?.` more loosely than any operator, and `.` as it should.
  hidden: /\?(?=\.\D)/g,
  respell: directiveEdits,
};
