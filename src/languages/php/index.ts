import { editsAt, type Edit, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

/** Square brackets in place of a match's first and last characters. */
const bracketed = ({ index, 0: { length } }: RegExpExecArray): Edit[] => [
  { start: index, text: '[' },
  { start: index + length - 1, text: ']' },
];

/** `<?= a, b ?>` becomes `<?=[a, b]?>`. */
function echoedLists(outline: string, text: string): Edit[] {
  return [...text.matchAll(/(?<=<\?=)\s(?:[^?]|\?(?!>)){1,2000}\s(?=\?>)/g)].flatMap((match) => {
    let code = outline.slice(match.index, match.index + match[0].length);
    while (/[([][^()[\]]*[)\]]/.test(code)) code = code.replace(/[([][^()[\]]*[)\]]/g, '');
    return code.includes(',') && !code.includes(';') ? bracketed(match) : [];
  });
}

/** Before PHP 8, `$text{0}` was `$text[0]`. */
function bracedOffsets(outline: string, text: string): Edit[] {
  const inCode = outline.matchAll(/(?<=(?:\$|->)\w{1,80} ?|[\]}])\{[^{};\n]{1,200}\}/g);
  const inStrings = text.matchAll(/(?<=\{\$\w{1,80})\{[^{};\n]{1,200}\}(?=\})/g);
  return [...inCode, ...inStrings].flatMap(bracketed);
}

/** The parser takes a keyword for one even as a key or a property in a string, as in `"$row[class]"`. */
function keywordsInStrings(outline: string, text: string): Edit[] {
  const starts = editsAt(text, /(?<=\$\w{1,80}(?:\[|->))[a-z]/gi, () => '_');
  return starts.filter(({ start }) => outline.startsWith('__', start - 1));
}

/** Classes whose names have since become keywords. */
const LATER_KEYWORD = /(?<=\b(?:class|new|extends) )(?:match|enum)\b/gi;

export const php: Definition = {
  extensions: ['php', 'phtml', 'inc'],
  interpreter: /\bphp\b/,
  parsers: { php: 'tree-sitter-php' },
  grammar,
  patternContexts: ['<?php @', '<?php @;', '<?php class C { @ }', '<?php try {} @'],
  opening: '<?php',
  lexicon: {
    comment: /(?:\/\/|#(?!\[))(?:[^?\n]|\?(?!>))*|\/\*[^]*?\*\/|(?:^|\?>)[^]*?(?:<\?(?:php|=)?|$)/,
    string:
      /"(?<!\\")(?:[^"\\]|\\[^])*"|'(?<!\\')(?:[^'\\]|\\[^])*'|<<<["']?(?<label>\w+)[^]*?(?:\n[ \t]*\k<label>\b|$)/,
    statements: 'semicolon',
  },
  respell: (outline, text) => [
    ...echoedLists(outline, text),
    ...bracedOffsets(outline, text),
    ...keywordsInStrings(outline, text),
    ...editsAt(outline, LATER_KEYWORD, ([word]) => '_'.repeat(word.length)),
    // The parser takes a name such as `e12` for a number.
    ...editsAt(outline, /(?<![\w$]|\b\d{1,20}\.)e(?=\d+\b)/gi, () => '_'),
    ...editsAt(text, /<\?xml\b(?:[^<>]*\?>)?/g),
  ],
};
