import { C_COMMENT, QUOTED, editsAt, either, type Definition } from '../definition.ts';
import { grammar } from './grammar.ts';

export const kotlin: Definition = {
  extensions: ['kt', 'kts'],
  parsers: { kotlin: '@tree-sitter-grammars/tree-sitter-kotlin' },
  grammar,
  patternContexts: ['@\n', 'fun f() {\n@\n}\n', 'fun f() {\ntry {} @\n}\n'],
  lexicon: {
    comment: C_COMMENT,
    string: either(
      /"""[^]*?"""+|`[^`\n]+`/,
      /"(?<!\\")(?:[^"\\\n$]|\\.|\$(?!\{)|\$\{(?:[^{}]|\{[^{}]*\})*\})*"/,
      QUOTED,
    ),
    statements: 'newline',
  },
  respell: (outline) => [
    // Context parameters.
    ...editsAt(outline, /(?<![.\w])context ?\((?:[^()]|\([^()]*\))*\)(?=\s*(?:[@(]|[a-z]+ ))/g),
    // A guard becomes one more condition of its `when` entry.
    ...editsAt(
      outline,
      /(?=if )(?<=\n[ \t]*(?:!?i[sn] )?(?!else |return\b|throw )[\w.<>*?"]{1,100} )if(?= .*->)/g,
      () => ',',
    ),
    ...editsAt(outline, /(?=else)(?<=\n[ \t]*)else if(?= [^{}\n]*->)/g),
    // An explicit backing field becomes the property's first value.
    ...editsAt(outline, /(?=field)(?<=\bval \w{1,100}: [^=\n]{1,200}\n[ \t]*)field(?:: [^=\n]*)?(?= =)/g),
    // A primary constructor on a line of its own.
    ...[
      ...outline.matchAll(
        /\bclass \w+(?:<[^\n]*>)?(?=[ \t]*\n)(?<gap>(?:\s|@[\w.]+(?:\([^()]*\))?|private|internal|protected|public)*)constructor/dg,
      ),
    ].map(({ indices, groups }) => ({
      start: indices?.groups?.gap?.[0] ?? 0,
      text: ' '.repeat(groups?.gap?.length ?? 0),
    })),
    // An annotated accessor.
    ...editsAt(outline, /@[\w.]+(?:\([^()]*\))?(?=\s+(?:private |internal |protected )?[gs]et\b)/g),
    // A name that is also a modifier.
    ...editsAt(
      outline,
      /(?<![\w@])(?:suspend|open|inner|data|sealed|external|internal|operator|actual|expect|final|override)(?= ?[-+=!<>]?= |[.),]| [-+*/<>&|])/g,
      ([word]) => word.toUpperCase(),
    ),
    // Multi-dollar strings.
    ...editsAt(outline, /\${1,8}(?=")/g),
  ],
};
