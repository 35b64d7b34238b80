import * as v from 'valibot';
import type * as Yaml from 'yaml';
import type { Hunk } from '../change/types.ts';
import { C_COMMENT, QUOTED } from '../languages/definition.ts';
import { DEFINITIONS } from '../languages/definitions.ts';
import { hasProgramModel } from '../languages/names.ts';
import { type Source, lineAt } from '../syntax/source.ts';
import { matchBrackets, outlineOf, withoutComments } from '../syntax/statements.ts';
import type { RevisionTool } from './tool.ts';

interface Fault {
  offset: number;
  problem: string;
}

/** The YAML parser is slow, and a file this large was written by a program. */
const LARGEST_YAML = 200_000;
/** It is data only once something has filled it in. */
const TEMPLATE = /(?<!\$)\{\{|\{%|<%/;

let yaml: typeof Yaml | undefined;

function isYaml({ language }: Source): boolean {
  return language === 'yaml' || language === 'workflow';
}

/** A Python line that opens a block, up to its end outside all brackets. */
function missingColon(outline: string, closers: Map<number, number>): Fault | undefined {
  let reached = 0;
  for (const { 1: keyword, index } of outline.matchAll(
    /[([{]|\\\n[ \t]*\w*|^[ \t]*(?:async )?(def|class|if|elif|else|for|while|with|try|except|finally)\b/gm,
  )) {
    if (index < reached) continue;
    reached = closers.get(index) ?? 0;
    if (!keyword) continue;
    let at = index;
    while (at < outline.length && outline[at] !== ':' && (outline[at] !== '\n' || outline[at - 1] === '\\'))
      at = (closers.get(at) ?? at) + 1;
    if (outline[at] !== ':') return { offset: index, problem: `\`${keyword}\` has no colon` };
  }
  return undefined;
}

/** Only what no version of the language allows: a grammar's own errors may be syntax that it has yet to learn. */
function faultInCode({ language, text }: Source): Fault | undefined {
  const lexicon = hasProgramModel(language) ? DEFINITIONS[language].lexicon : undefined;
  if (!lexicon) return undefined;
  const outline = outlineOf(text, lexicon);
  const { closers, strays } = matchBrackets(outline);
  const [offset] = strays;
  if (offset === undefined) return language === 'python' ? missingColon(outline, closers) : undefined;
  const bracket = outline.charAt(offset);
  return { offset, problem: `a \`${bracket}\` is never ${'([{'.includes(bracket) ? 'closed' : 'opened'}` };
}

function faultInJson({ path, text }: Source): Fault | undefined {
  // Many tools allow comments and trailing commas. Package managers do not.
  const isStrict = /(^|\/)(package|composer)\.json$/.test(path);
  const json = isStrict
    ? text
    : withoutComments(text, { comment: C_COMMENT, string: QUOTED }).replace(/,(?=\s*[\]}])/g, ' ');
  try {
    if (json.trim()) JSON.parse(json);
    return undefined;
  } catch (error) {
    // The message quotes the text, which may hold a secret.
    return { offset: Number(/position (\d+)/.exec(String(error))?.[1] ?? 0), problem: 'it is not valid JSON' };
  }
}

function faultInYaml({ text }: Source): Fault | undefined {
  if (text.length > LARGEST_YAML) return undefined;
  if (!yaml) throw new Error('The YAML parser is not loaded');
  const errors = yaml
    .parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false })
    .flatMap((document) => document.errors);
  // Other parsers accept a bracket or a quoted text that continues at too little an indent.
  const isLenient = errors.some(({ code, message }) => code === 'MISSING_CHAR' || /^Flow |^Comments/.test(message));
  return errors[0] && !isLenient ? { offset: errors[0].pos[0], problem: 'it is not valid YAML' } : undefined;
}

function faultIn(source: Source): Fault | undefined {
  const { language, text } = source;
  if (hasProgramModel(language)) return faultInCode(source);
  if (TEMPLATE.test(text)) return undefined;
  if (language === 'json') return faultInJson(source);
  return isYaml(source) ? faultInYaml(source) : undefined;
}

/** An unclosed bracket is noticed far from the edit that left it open. */
function nearestChange(hunks: Hunk[], line: number, last: number): number {
  const changed = hunks.flatMap(({ lines }) =>
    lines.filter(({ kind }) => kind !== 'context').map(({ newLine }) => Math.min(newLine, last)),
  );
  return changed.reduce(
    (best, each) => (Math.abs(each - line) < Math.abs(best - line) ? each : best),
    changed[0] ?? line,
  );
}

export const syntaxError: RevisionTool = {
  name: 'syntax-error',
  description: 'Finds code, JSON or YAML that parsed before the change and cannot now. Captures `$problem`.',
  args: v.strictObject({}),
  async prepare(source) {
    if (isYaml(source)) yaml ??= await import('yaml');
  },
  compare({ file, before, after }) {
    if (file.partial || before.language !== after.language) return [];
    // The parser must agree, since brackets are counted without knowing every kind of string.
    if (hasProgramModel(after.language) && !after.program?.errors.length) return [];
    // Each branch of a conditional may open the same block.
    const isDirective = ({ kind, text }: Hunk['lines'][number]): boolean =>
      kind !== 'context' && /^\s*#\s*(?:if|el|endif|define)/.test(text);
    if (after.language !== 'python' && file.hunks.some(({ lines }) => lines.some(isDirective))) return [];
    const fault = faultIn(after);
    if (!fault || faultIn(before)) return [];
    const line = nearestChange(file.hunks, lineAt(after, fault.offset), lineAt(after, after.text.trimEnd().length));
    return [{ line, captures: { problem: fault.problem }, certainty: 'likely' }];
  },
};
