import { C_COMMENT, QUOTED, editsAt, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const javascript: Definition = {
  extensions: ['js', 'jsx', 'mjs', 'cjs', 'es6'],
  interpreter: /\bnode\b/,
  parsers: { javascript: 'tree-sitter-javascript' },
  // Flow's annotations are close enough to TypeScript's.
  parserFor: (_path, text) => (text.slice(0, 1000).includes('@flow') ? 'tsx' : undefined),
  grammar,
  patternContexts: ['@', 'class C { @ }', 'x = { @ }', 'try {} @'],
  lexicon: {
    comment: C_COMMENT,
    string: either(
      QUOTED,
      /`(?:[^`\\$]|\\[^]|\$(?!\{)|\$\{(?:[^`{}]|`[^`]*`|\{[^{}]*\})*\})*`/,
      /(?<=[(,=:!&|?] ?)\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//,
    ),
    statements: 'newline',
  },
};

/** A template tag's type arguments, which the grammar takes for two comparisons. */
const TAG_TYPES = /<(?<=\w<)[\w{[\s](?:[^<>`]|<[^<>`]{0,200}>){0,400}>(?=`)/;

export const typescript: Definition = {
  ...javascript,
  extensions: ['ts', 'tsx', 'mts', 'cts'],
  interpreter: undefined,
  parsers: { typescript: 'tree-sitter-typescript', tsx: 'tree-sitter-typescript' },
  parserFor: (path) => (/\.tsx$/i.test(path) ? 'tsx' : undefined),
  misread: TAG_TYPES,
  respell: (outline, text) => [
    ...editsAt(outline, /(?<=\bexport )type(?= \*)/g),
    ...editsAt(outline, /(?=import)(?<=<\s{0,40}typeof )import\([^()]*\)/g, () => 'm'),
    ...editsAt(text, new RegExp(TAG_TYPES, 'g')).filter(({ start }) => outline[start] === '<'),
    // Call signatures with no semicolon between them.
    ...editsAt(
      outline,
      /(?=[ \t]<)(?<=[\w>\]}]\n(?:[ \t]*\n){0,40}[ \t]{0,40})[ \t](?=<\s*(?:const )?[A-Z]\w*(?: extends | =|,|>\())/g,
      () => ';',
    ),
  ],
};
