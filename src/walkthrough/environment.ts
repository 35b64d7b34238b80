import { baseNameOf } from '../change/tree.ts';
import type { WalkthroughItem } from '../core/report.ts';
import { wordPattern } from '../project/search.ts';
import { type OpenFile, basePlace, groupsOf, headPlace, isComment } from './file.ts';
import { names, quoted } from './wording.ts';

const READS =
  /(?:\b(?:process|meta|Bun)\.env(?:\.|\[["'])|(?:\b(?:[gG]et_?[eE]nv\w*|LookupEnv|GetEnvironmentVariable|env|env!|env::var(?:_os)?|environ\.get|ENV\.fetch|env\.(?:get|str|bool|int|list))\( *|(?:\benviron|\bENV|\$_ENV)\[)["'])([A-Z][A-Z\d_]+)\b(?!(?:["']\])? *=(?!=))/g;
/** A file that checks `process.env` against a schema reads the schema's keys. */
const HAS_SCHEMA = /[pP]arse\(process\.env\)|\b(createEnv|cleanEnv)\(/;
const SCHEMA_KEY = /^\s+([A-Z][A-Z\d_]+): [\w.]+(?:\(|$)/g;
const DESTRUCTURED = /(?<=[{,] ?)([A-Z][A-Z\d_]+)\b(?=[^{}]{0,300}\} = process\.env\b)/g;
const WORKFLOW_SECRET = /\bsecrets\.(?!GITHUB_TOKEN\b)([A-Z][A-Z\d_]+)/g;
const SAMPLE_SETTING = /^(?:# ?|export )?([A-Z][A-Z\d_]+)=/g;
const SAMPLE_FILE = /(^|\/)\.env\.(example|sample|template|dist)[\w.]*$/;
const MOST_NAMES = 200;

interface Use {
  open: OpenFile;
  name: string;
  side: 'added' | 'removed';
  line: number;
}

function usesIn(open: OpenFile): Use[] {
  const { file, after } = open;
  const isSample = SAMPLE_FILE.test(file.path);
  const inCode = HAS_SCHEMA.test(after.text) ? [READS, DESTRUCTURED, SCHEMA_KEY] : [READS, DESTRUCTURED];
  const patterns = isSample ? [SAMPLE_SETTING] : after.language === 'workflow' ? [WORKFLOW_SECRET] : inCode;
  return file.hunks.flatMap(({ lines }) =>
    lines.flatMap(({ kind, text, oldLine, newLine }) => {
      if (kind === 'context' || (!isSample && isComment(text))) return [];
      return patterns
        .flatMap((pattern) => [...text.matchAll(pattern)])
        .map(([, name = '']) => ({
          open,
          name,
          side: kind,
          line: kind === 'added' ? newLine : oldLine,
        }));
    }),
  );
}

function statementOf(uses: [Use, ...Use[]]): string {
  const [{ open, side }] = uses;
  const list = names(uses, 4);
  const subject = `${quoted(baseNameOf(open.file.path))} ${side === 'added' ? 'now' : 'no longer'}`;
  if (SAMPLE_FILE.test(open.file.path)) return `${subject} lists ${list}`;
  const isSecret = open.after.language === 'workflow';
  return `${subject} reads ${isSecret ? `the secret${uses.length > 1 ? 's' : ''} ` : ''}${list}`;
}

/** The variables that the changed files read for the first time, and those that they have stopped reading. */
export function environmentItems(files: OpenFile[]): WalkthroughItem[] {
  const [code, samples] = [
    files.filter(({ role }) => role === 'source'),
    files.filter(({ file, role }) => role !== 'source' && SAMPLE_FILE.test(file.path)),
  ];
  const all = [...code, ...samples];
  const uses = groupsOf(all.flatMap(usesIn), ({ name }) => name)
    .slice(0, MOST_NAMES)
    .flatMap(([use]) => {
      const word = wordPattern(use.name);
      const isKnown = ({ before, after }: OpenFile): boolean => word.test((use.side === 'added' ? before : after).text);
      return (code.includes(use.open) ? code : all).some(isKnown) ? [] : use;
    });
  return groupsOf(uses, ({ open, side }) => `${side} ${open.file.path}`).map((group) => {
    const [{ open, side, line }] = group;
    return { kind: 'environment', ...(side === 'added' ? headPlace : basePlace)(open, line), text: statementOf(group) };
  });
}
