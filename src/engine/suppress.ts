import type { Finding, Suppression } from '../core/finding.ts';
import type { FailOn } from '../core/severity.ts';
import { type Source, offsetOfLine } from '../syntax/source.ts';
import { isBlocking } from './file-policy.ts';
import { regionAt } from './region.ts';

interface IgnoreComment {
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

export type Ignored = Pick<Suppression, 'reason' | 'added'>;

/** The `ocr-ignore` that covers a line under one of these ids. New code under an old comment counts as a new comment. */
export function ignoredAt(
  source: Source,
  isAdded: (line: number) => boolean,
  ruleIds: string[],
  line: number,
  statementLine = line,
): Ignored | undefined {
  const comment = ruleIds.map((id) => ignoreCommentFor(source, id, line, statementLine)).find(Boolean);
  return comment && { reason: comment.reason, added: isAdded(comment.line) || isAdded(line) };
}

/** A finding whose comment is not honoured is in both lists. */
export function splitSuppressed<Item extends { finding: Finding; ignored?: Ignored }>(
  items: Item[],
  settings: { failOn: FailOn; trustAddedSuppressions: boolean },
): { standing: Item[]; suppressed: Suppression[] } {
  const suppressed: Suppression[] = [];
  const standing = items.filter(({ finding, ignored }) => {
    if (!ignored) return true;
    const honoured = isHonoured(ignored, isBlocking(finding.severity, settings), settings.trustAddedSuppressions);
    suppressed.push({ finding, ...ignored, honoured });
    return !honoured;
  });
  return { standing, suppressed };
}

/** A comment that the change adds lifts a block only with a reason, and only from a trusted author. */
function isHonoured({ reason, added }: Ignored, blocks: boolean, trusted: boolean): boolean {
  return !added || !blocks || (trusted && /\p{L}/u.test(reason));
}
