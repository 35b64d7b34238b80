import { type Edit, applyEdits, blank, editsAt } from '../definition.ts';

// A macro is known by its capitals, and by standing where the language allows no name.
const MACRO = String.raw`\b(?<![.>:])(?:_{0,2}[A-Z][A-Z\d_]{2,}|_(?:In|Out|Inout)_\w*|__(?:cdecl|stdcall|forceinline|ptr32))\b`;
/** They hold no call, so nothing that runs is lost with them. */
const ARGUMENTS = String.raw`(?:\([^(){};]*\))`;
const KEYWORD = String.raw`(?:static|extern|inline|explicit|virtual|constexpr|friend|template|typedef|namespace|class|struct|enum|union|using|void|unsigned|auto|return|if|for|while|switch)\b`;
const TYPE = String.raw`(?:const )?[A-Za-z_][\w:]*(?:<[^;(){}]{0,200}>)?`;
const NO_TYPE = String.raw`(?:static|extern|const|inline|typedef|return|else|do|case|throw|virtual|explicit|constexpr|volatile|friend|new|struct|enum|union)`;
const GAP = String.raw`\s{1,200}`;

/** The match itself is tested first, which is far quicker than looking behind every place. */
function after(behind: string, match: string, ahead: string): string {
  return `(?=${match})(?<=${behind})${match}(?=${ahead})`;
}

type Rewrite = [pattern: string, replace?: (match: RegExpExecArray) => string];

/** In order: each sees what the earlier ones left. By default the match is blanked. */
const REWRITES: Rewrite[] = [
  [String.raw`\b\w+_TRY\b(?=\s*\{)`, () => 'try'],
  [String.raw`\b\w+_CATCH\b(?=\([^()]*\)\s*\{)`, () => 'catch'],
  // Between a type and its name: `void CALLBACK f(`, `(WINAPI *f)(`, `class API A {`.
  [
    after(
      String.raw`\b(?!${NO_TYPE}\b)\w+[ \t]+|\w ?\*+ ?`,
      `${MACRO}${ARGUMENTS}?`,
      String.raw`\s+[A-Za-z_][\w:]*\s*\(`,
    ),
  ],
  [after(String.raw`\(`, MACRO, String.raw`(?:\s*\*\s*\w*| \w+)\)\s*\(`)],
  [after(String.raw`\b(?:class|struct) `, `${MACRO}${ARGUMENTS}?`, String.raw`\s+\w+\s*(?:final\b|[{:])`)],
  [after(String.raw`\bclass `, MACRO, String.raw` \w+;`)],
  // Lines of their own, between statements.
  [
    after(
      String.raw`(?:^|[;{}]\s{0,4000}\n|\n[ \t]*\n)[ \t]*`,
      String.raw`(?:${MACRO} *${ARGUMENTS}?[ \t]*\n\s*){1,20}`,
      String.raw`$|\}|${KEYWORD}|(?:case|default)\b|\w+ ?[^\w\s(]|\w+ \w|${MACRO}`,
    ),
  ],
  // Before a declaration: `API int f()`, `CONSTEXPR A(int a) : b(a)`.
  [String.raw`(?:${MACRO}${ARGUMENTS}?\s+){1,4}(?=${KEYWORD}|~|operator \w)`],
  [
    String.raw`${MACRO}(?=\s+${TYPE}(?:\s+|\s*[*&]+\s*)(?!${MACRO}\()[A-Za-z_][\w:]*\s*[(=;,[)])(?!\s+const\s+\w+\s*[=;,[)])`,
  ],
  [String.raw`${MACRO}(?=\s+\w+\([^(){};]*\)(?:\s*noexcept)?\s*:(?!:))`],
  // After a declarator: `void f() LOCKS(mu);`, `int a GUARDED_BY(mu);`.
  [
    after(
      String.raw`\b(?!(?:if|while|for|return|else)\b)\w+ ?\((?:[^()]|\([^()]*\)){0,400}\)(?: const)?${GAP}`,
      `${MACRO}${ARGUMENTS}?`,
      String.raw`\s*(?:[;{=:]|const\b|override\b|${MACRO})`,
    ),
  ],
  [after(String.raw`[\w>*&] (?!${NO_TYPE}\b)[a-z_]\w*${GAP}`, `${MACRO}${ARGUMENTS}`, String.raw`\s*[;=]`)],
  [after(String.raw`\bif `, MACRO, String.raw` ?\(`)],
  // Beside a string: `"%" PRIx64`.
  [after(String.raw`"\s{0,40}`, String.raw`(?:(?:${MACRO}|PRI\w+)${ARGUMENTS}?\s*){1,20}`, '["),;]')],
  [String.raw`${MACRO}(?=\s+")`],
  // A type as an argument: `container_of(p, struct a, b)`, `va_arg(list, char *)`.
  [
    after(
      String.raw`(?:[=(,!?;{]|\breturn)\s{0,200}(?!sizeof|offsetof)\b\w+\((?:[^();]{0,100}, ?)?`,
      String.raw`\b(?:(?:struct|const|unsigned|enum) \w+[ *]*|\w+ ?\*+)`,
      '[,)]',
    ),
    () => 'T',
  ],
  // Around a type or a whole head: `API(int) f(`, `UNUSED(static int f(int a)) {`.
  [after('\\n', String.raw`${MACRO}\([\w *]+\)`, String.raw`\s+\w+\((?!\s*\)\s*;)`), unwrapped],
  [after('\\n', String.raw`${MACRO}\(\w+ [\w *]+\([^()]*\)\)`, String.raw`\s*[;{]`), unwrapped],
  // What follows is valid C++ that the parser lacks.
  [String.raw`(?<=->|\w\.)\*(?=\(?[A-Za-z_])`],
  [after(String.raw`\(`, String.raw`\b\w+::`, String.raw`\*\w*\)`)],
  [after(String.raw`\bnew [\w:]+ ?`, String.raw`\*{1,4}`, String.raw`\[`)],
  [String.raw`\b__declspec\((?:[^()]|\([^()]*\))*\)`],
  [String.raw` = \{\}(?=[,)])`],
];

function unwrapped([written]: RegExpExecArray): string {
  const inside = written.indexOf('(') + 1;
  return ' '.repeat(inside) + written.slice(inside, -1);
}

/** A template's parameters are never lowered, and their macros are the commonest cause of errors. */
function templateHeads(outline: string): Edit[] {
  return [...outline.matchAll(/\btemplate ?</g)].flatMap(({ index }) => {
    let [angles, parentheses] = [0, 0];
    for (const { 0: token, index: at } of outline.slice(index, index + 2000).matchAll(/->|[<>();]/g)) {
      if (token === ';') break;
      if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
      else if (parentheses === 0 && token === '<') angles++;
      else if (parentheses === 0 && token === '>' && --angles === 0)
        return { start: index, text: blank(outline.slice(index, index + at + 1)) };
    }
    return [];
  });
}

/** Takes out the macros that stand for attributes or for nothing. */
export function macroEdits(outline: string): Edit[] {
  let [text, edits] = [outline, [] as Edit[]];
  const apply = (more: Edit[]): void => void ([text, edits] = [applyEdits(text, more), edits.concat(more)]);
  for (const [pattern, replace] of REWRITES) apply(editsAt(text, new RegExp(pattern, 'g'), replace));
  apply(templateHeads(text));
  return edits;
}
