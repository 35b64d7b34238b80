import { editsAt, type Edit, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

/** `<?= a, b ?>` becomes `<?=[a, b]?>`. */
function echoedLists(outline: string, text: string): Edit[] {
  return [...text.matchAll(/(?<=<\?=)\s(?:[^?]|\?(?!>)){1,2000}\s(?=\?>)/g)].flatMap(({ index, 0: { length } }) => {
    let code = outline.slice(index, index + length);
    while (/[([][^()[\]]*[)\]]/.test(code)) code = code.replace(/[([][^()[\]]*[)\]]/g, '');
    if (!code.includes(',') || code.includes(';')) return [];
    return [
      { start: index, text: '[' },
      { start: index + length - 1, text: ']' },
    ];
  });
}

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
  respell: (outline, text) => [...echoedLists(outline, text), ...editsAt(text, /<\?xml\b[^<>]*\?>/g)],
};
