import { hasProgramModel, samplePath, type Language } from '../../languages/names.ts';
import { embeddingsOf } from '../../languages/templates/index.ts';
import { grammarOf } from '../../syntax/parse.ts';
import { type Source, regionsOf } from '../../syntax/source.ts';
import type * as AstGrep from './ast-grep.ts';
import type { SpanMatch } from './pattern.ts';

let engine: typeof AstGrep | undefined;

async function loadEngine(): Promise<typeof AstGrep> {
  return (engine ??= await import('./ast-grep.ts'));
}

/** A file that lacks one of the pattern's words cannot match, and is not worth loading the matcher for. */
function dialectFor(pattern: string, { path, language, text, document }: Source): AstGrep.Dialect | undefined {
  const words = pattern.replace(/\$+[A-Z_][A-Z\d_]*/g, ' ').match(/\w+/g) ?? [];
  if (!hasProgramModel(language) || !words.every((word) => text.includes(word))) return undefined;
  const part = document && embeddingsOf(path, document.text).find((each) => each.language === language);
  return { language, grammar: part?.parser ?? grammarOf(path, language, document ? '' : text) };
}

/** Must precede `findAst` on this source. */
export async function prepareAst(pattern: string, source: Source): Promise<void> {
  for (const region of regionsOf(source)) {
    const dialect = dialectFor(pattern, region);
    if (dialect) await (await loadEngine()).register(dialect);
  }
}

export function findAst(pattern: string, source: Source): SpanMatch[] {
  const dialect = dialectFor(pattern, source);
  // Reading `program` applies the limit on time, which the matcher lacks.
  if (!dialect || !source.program) return [];
  if (!engine) throw new Error('The code pattern matcher is not loaded');
  return engine.findAll(pattern, dialect, source);
}

/** What is wrong with a pattern. Only a thorough check loads the grammars. */
export async function checkAstPattern(
  pattern: string,
  languages: Language[] | undefined,
  thorough: boolean,
): Promise<string | undefined> {
  if (!languages) return 'An ast pattern needs languages';
  const code = pattern.replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g, '');
  const balanced = ['()', '[]', '{}'].every(
    ([open = '', close = '']) => code.split(open).length === code.split(close).length,
  );
  for (const language of languages) {
    if (!hasProgramModel(language)) return `${language} is read as text, so it takes pattern, not ast`;
    if (balanced && !thorough) continue;
    const dialect = { language, grammar: grammarOf(samplePath(language), language, '') };
    const { register, readingsOf } = await loadEngine();
    await register(dialect);
    if (readingsOf(pattern, dialect).length === 0) return `Bad pattern: it is not one piece of ${language} code`;
  }
  return undefined;
}
