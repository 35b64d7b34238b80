import { roleOfFile } from '../change/role.ts';
import type { ChangedFile, DiffLine, Hunk } from '../change/types.ts';
import { hasProgramModel, languageOf, mayHoldCode } from '../languages/names.ts';
import { inScope } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';

/** The hunks of one file that are worth the model's time. */
export interface Selection {
  file: ChangedFile;
  hunks: Hunk[];
  risk: number;
}

/** Fewer equal lines than this can be chance. */
const MOVED_LINES = 3;
/** The start of a line says what it is. */
const START_CHARACTERS = 200;

const COMMENT = /^(\/\/|\/\*(?!.*\*\/\s*\S)|\*(\s|\/|$)|#(\s|$|#)|--\s|<!--(?!.*-->\s*\S))/;
const IMPORT =
  /^(import[\s{*"']|from \S+ import |(pub )?use [\w\\]+(::|\\)|using [\w.]+;|#include|package [\w.]+;?$|require(_relative)? ['"]|export [{*].* from |\} from ['"]|(const|var|let) [^=]+= require\([^)]*\);?$)/;
const STRING = /"[^"]*"|'[^']*'/g;
const SENSITIVE = /auth|login|passw|token|secur|crypt|permission|session|payment|billing|upload|admin/i;
const BRANCH = /\b(if|elif|elsif|unless|while|for|return|break|continue|case|catch|throw|raise|await)\b|&&|\|\|/;

const startOf = ({ text }: DiffLine): string => text.trim().slice(0, START_CHARACTERS);
const isCode = (line: DiffLine): boolean => startOf(line) !== '' && !COMMENT.test(startOf(line));

export const isChanged = ({ kind }: DiffLine): boolean => kind !== 'context';
export const isImport = (line: DiffLine): boolean => IMPORT.test(startOf(line));

export function firstChange(lines: DiffLine[]): number {
  return Math.max(1, lines.find(isChanged)?.newLine ?? 1);
}

export function isProgram({ path, after }: ChangedFile): boolean {
  const language = languageOf(path, after ?? '');
  return hasProgramModel(language) || language === 'shell' || mayHoldCode(path);
}

/** Riskiest first. It parses nothing, so it is quick on any change. `all` shows where code has moved. */
export function selectHunks(share: ChangedFile[], all: ChangedFile[], policy: Policy): Selection[] {
  const isMoved = movedTest(all);
  const selections = share.flatMap((file): Selection[] => {
    if (!isWorthReading(file, policy)) return [];
    const hunks = file.hunks.filter((hunk) => altersCode(file, hunk.lines.filter(isCode)) && !isMoved(hunk));
    const changed = hunks.flatMap(({ lines }) => lines.filter((line) => isChanged(line) && isCode(line)));
    // Imports are shown beside the code that uses them, but are nothing to read alone.
    return changed.every(isImport) ? [] : [{ file, hunks, risk: riskOf(file, changed) }];
  });
  return selections.sort((a, b) => b.risk - a.risk);
}

function isWorthReading(file: ChangedFile, policy: Policy): boolean {
  const { path, after } = file;
  if (after === null || !inScope(policy, path) || roleOfFile(file) !== 'source') return false;
  // Templates, queries and settings hold logic too. Data does not.
  return isProgram(file) || ![undefined, 'json'].includes(languageOf(path, after));
}

/** Whether the two sides differ in more than layout. */
export function altersCode(file: ChangedFile, lines: DiffLine[]): boolean {
  const side = (without: DiffLine['kind']): string[] =>
    lines.filter(({ kind, text }) => kind !== without && text.trim() !== '').map(({ text }) => text);
  const [before, after] = [side('added'), side('removed')];
  if (withoutLayout(before.join('')) !== withoutLayout(after.join(''))) return true;
  const strings = (texts: string[]): string =>
    texts.flatMap((text) => text.match(STRING) ?? []).reduce((all, string) => all + string.slice(1, -1), '');
  if (strings(before) !== strings(after)) return true;
  // In Python and YAML, indenting a line moves it into another block.
  const indent = (text = ''): number => text.length - text.trimStart().length;
  const reindented = before.length === after.length && before.some((text, at) => indent(text) !== indent(after[at]));
  return reindented && ['python', 'yaml', 'workflow'].includes(languageOf(file.path) ?? '');
}

/** Tells the hunks whose every line another hunk adds or removes. */
function movedTest(files: ChangedFile[]): (hunk: Hunk) => boolean {
  const hunksWith = { added: new Map<string, Set<Hunk>>(), removed: new Map<string, Set<Hunk>>() };
  for (const hunk of files.flatMap((file) => file.hunks)) {
    for (const { kind, text } of hunk.lines) {
      if (kind === 'context') continue;
      const key = withoutLayout(text);
      hunksWith[kind].set(key, (hunksWith[kind].get(key) ?? new Set()).add(hunk));
    }
  }
  return (hunk) => {
    const changed = hunk.lines.filter((line) => isChanged(line) && isCode(line));
    const isElsewhere = ({ kind, text }: DiffLine): boolean => {
      const hunks = hunksWith[kind === 'added' ? 'removed' : 'added'].get(withoutLayout(text));
      return hunks !== undefined && (hunks.size > 1 || !hunks.has(hunk));
    };
    return changed.length >= MOVED_LINES && changed.every(isElsewhere);
  };
}

/** For sorting only: programs before settings, and altered branches before new declarations. */
export function riskOf(file: ChangedFile, changed: DiffLine[]): number {
  const branches = changed.filter((line) => BRANCH.test(startOf(line)));
  const removes = (lines: DiffLine[]): boolean => lines.some(({ kind }) => kind === 'removed');
  const signs = [SENSITIVE.test(file.path), branches.length > 0, removes(changed), removes(branches)];
  return (isProgram(file) && !changed.every(isImport) ? signs.length + 1 : 0) + signs.filter(Boolean).length;
}
