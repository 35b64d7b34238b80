import type { Finding, Step } from '../../core/finding.ts';
import type { Severity } from '../../core/severity.ts';
import { placeOf } from '../../syntax/place.ts';
import { fillCaptures } from '../captures.ts';
import type { Rule } from '../policy/types.ts';
import { maskSecrets, maskedLine } from '../secrets/mask.ts';
import type { Source } from '../tool.ts';
import { fingerprintOf } from './identity.ts';
import { doubtOf } from './search.ts';
import type { Located } from './sides.ts';

const CONFIDENCE = [1, 0.8, 0.5];

function cut(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** Puts a match into words. Whatever it quotes is masked first and cut short after, so no part of a secret is left. */
export function describe(
  rule: Rule,
  { candidate, identity }: Located,
  severity: Severity,
  source: Source,
): { finding: Finding; question?: string } {
  const { line, captures, trigger, tools } = candidate;
  const raw = source.lines[line - 1] ?? '';
  const code = maskedLine(source.text, source.lines, line);
  // A capture may hold a secret, or a piece of one, without the context that marks it as one.
  const quote = (text: string): string =>
    code !== raw && raw.includes(text) && !code.includes(text) ? '[secret]' : maskSecrets(text);
  const fill = (template: string): string =>
    fillCaptures(template, captures, (text) => cut(quote(text).replace(/\s+/g, ' ').trim(), 160));
  const mask = (steps: Step[] | undefined): Step[] | undefined =>
    steps?.map((step) => ({ line: step.line, code: cut(quote(step.code), 300), note: maskSecrets(step.note) }));

  const place = source.program && placeOf(source.program, line);
  const message = fill(trigger.message ?? rule.message ?? rule.description);
  const finding: Finding = {
    file: source.path,
    line,
    severity,
    rule_id: rule.id,
    cwe: rule.cwe ?? [],
    message,
    suggestion: fill(rule.suggestion ?? ''),
    wrong_if: fill(rule.wrong_if ?? ''),
    fingerprint: fingerprintOf(rule.id, identity),
    source: 'rule',
    confidence: CONFIDENCE[doubtOf(candidate)] ?? 1,
    evidence: {
      code: cut(code.trim(), 300),
      function: place?.functionName,
      ast_path: place?.astPath,
      flow: mask(candidate.flow),
      removed: mask(candidate.removed),
      tools: tools.length > 0 ? tools : undefined,
    },
  };
  if (rule.ask) return { finding, question: fill(rule.ask) };
  if (candidate.certainty !== 'suspected') return { finding };
  return { finding, question: fill(maskSecrets(candidate.question ?? `Is this true of the code: ${message}?`)) };
}
