import { offsetOfLine } from '../syntax/source.ts';
import type { Source } from '../syntax/source.ts';
import { regionAt } from './region.ts';

export interface IgnoreComment {
  line: number;
  reason: string;
}

const DIRECTIVE = /\bocr-ignore:?[ \t]+([\w./-]+(?:[ \t]*,[ \t]*[\w./-]+)*)(.*)/i;
const OPENS_COMMENT = /^\s*(\/\/|#|\{?\/\*|\*|--|<!--|;)/;

/** The comment that addresses this rule: on the line itself, or alone above it or above its statement. */
export function ignoreCommentFor(
  source: Source,
  ruleId: string,
  line: number,
  statementLine = line,
): IgnoreComment | undefined {
  const lines = [line];
  for (const start of new Set([line, statementLine])) {
    for (let above = start - 1; OPENS_COMMENT.test(source.lines[above - 1] ?? '') && above >= start - 5; above--) {
      lines.push(above);
    }
  }
  for (const each of lines) {
    const found = DIRECTIVE.exec(source.lines[each - 1] ?? '');
    if (!found?.[1]?.split(',').some((id) => id.trim().toLowerCase() === ruleId.toLowerCase())) continue;
    if (source.program && regionAt(source, offsetOfLine(source, each) + found.index) !== 'comments') continue;
    const reason = (found[2] ?? '').slice(0, 300).trim();
    return { line: each, reason: reason.replace(/^[-:– ]+|\*\/\}?$|-->$/g, '').trim() };
  }
  return undefined;
}

/** A comment that the change adds lifts a block only with a reason, and only from a trusted author. */
export function isHonoured(
  { reason, added }: { reason: string; added: boolean },
  blocks: boolean,
  trusted: boolean,
): boolean {
  return !added || !blocks || (trusted && /\p{L}/u.test(reason));
}
