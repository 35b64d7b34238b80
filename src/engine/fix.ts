import type { Fix } from '../core/finding.ts';
import { variantOf } from '../project/index.ts';
import { type Source, lineAt, offsetOfLine } from '../syntax/source.ts';
import type { SpanMatch } from '../policy/triggers/pattern.ts';

export function applyFix(text: string, fix: Fix): string {
  const lines = text.split('\n');
  return [...lines.slice(0, fix.start_line - 1), ...(fix.text ? [fix.text] : []), ...lines.slice(fix.end_line)].join(
    '\n',
  );
}

/** The fix that puts this text in the place of a match, or of its line where it has no extent. */
export function replacing(source: Source, match: SpanMatch, replacement: string): Fix {
  const text = source.lines[match.line - 1] ?? '';
  const lineStart = offsetOfLine(source, match.line);
  const { start, end } = match.span ?? {
    start: lineStart + Math.max(0, text.search(/\S/)),
    end: lineStart + text.length,
  };
  const endLine = lineAt(source, Math.max(start, end - 1));
  const rest = source.text.slice(end, offsetOfLine(source, endLine + 1)).replace(/\n$/, '');
  const result = source.text.slice(lineStart, start) + replacement + rest;
  return { start_line: match.line, end_line: endLine, text: /^[\s;]*$/.test(result) ? '' : result };
}

/** The file with the fix applied, unless that changes nothing or breaks its syntax. */
export function fixedSource(source: Source, fix: Fix): Source | undefined {
  if (fix.start_line < 1 || fix.end_line < fix.start_line || fix.end_line > source.lines.length) return undefined;
  const fixed = variantOf(source, applyFix(source.text, fix));
  const broken = (fixed.program?.errors.length ?? 0) > (source.program?.errors.length ?? 0);
  return broken || fixed.text === source.text ? undefined : fixed;
}
