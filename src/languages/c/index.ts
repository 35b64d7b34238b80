import { C_COMMENT, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';
import { DIRECTIVE, directiveEdits } from './directives.ts';
import { macroEdits } from './macros.ts';

const FUNCTION = ['@', 'void f() { @ }', 'void f() { @; }'];

export const c: Definition = {
  extensions: ['c', 'h'],
  parsers: { c: 'tree-sitter-c' },
  grammar,
  // Alone, `f($A)` is a declaration.
  patternContexts: FUNCTION,
  lexicon: {
    comment: either(C_COMMENT, DIRECTIVE),
    string: either(
      /\b(?:u8|[LuU])?R"(?<fence>[^\s()]{0,16})\([^]*?(?:\)\k<fence>"|$)/,
      /"(?<!\\")(?:[^"\\\n]|\\[^])*"|(?<![\da-f])'(?:[^'\\\n]|\\.){1,8}'/,
    ),
    statements: 'semicolon',
  },
  // `else` is taken for a type, and a class or namespace after a macro for a function.
  misread: /^[ \t]*#.*\n[ \t]*else\b|\b(?:class|struct) [A-Z_]{3,} \w+\s*[{:]|^[A-Z_]{4,}\s+namespace\b/m,
  respell: (outline, text) => [...macroEdits(outline), ...directiveEdits(outline, text)],
};

export const cpp: Definition = {
  ...c,
  extensions: ['cc', 'cpp', 'cxx', 'c++', 'hh', 'hpp', 'hxx', 'ipp'],
  parsers: { cpp: 'tree-sitter-cpp' },
  patternContexts: [...FUNCTION, 'void f() { try {} @ }'],
};
