import { C_COMMENT, QUOTED, editsAt, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const go: Definition = {
  extensions: ['go'],
  parsers: { go: 'tree-sitter-go' },
  grammar,
  // Alone, `f($A)` is a conversion.
  patternContexts: ['@\n', 'func f() {\n@\n}\n', 'var _ = @\n'],
  lexicon: { comment: C_COMMENT, string: either(/`[^`]*`/, QUOTED), statements: 'newline' },
  // `new` takes a value since Go 1.26, and the parser wants a type.
  respell: (outline) =>
    editsAt(outline, /\bnew(?=\((?!\s*(?:\*?\[|map\[|chan\b|func\b|struct\b|interface\b)))/g, () => 'New'),
};
