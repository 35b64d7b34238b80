import type { Finding, Step } from '../core/finding.ts';
import type { Severity } from '../core/severity.ts';
import { placeOf } from '../syntax/place.ts';
import { fillCaptures } from '../policy/captures.ts';
import type { Rule } from '../policy/types.ts';
import { maskerOf } from '../secrets/mask.ts';
import type { Source } from '../syntax/source.ts';
import { roleOf } from '../change/role.ts';
import { shortHash } from '../core/hash.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { type Identity, fingerprintOf } from './identity.ts';
import type { Candidate } from './conditions.ts';
import { doubtOf } from '../core/certainty.ts';
import type { Located } from './sides.ts';

const CONFIDENCE = [1, 0.8, 0.5];

/** Far more than is shown, so that a secret which starts in view is whole when it is masked. */
const LONGEST_QUOTE = 5000;

/** A team's rule for its own kind of credential must not repeat one either. */
function teamSecretMasker(rule: Rule, matched = ''): (text: string) => string {
  const isAboutSecrets = /secret|token|passw|credential|\bkeys?\b|CWE-798/i.test(
    `${rule.id} ${rule.description} ${rule.cwe}`,
  );
  const words = isAboutSecrets && rule.origin === 'policy' ? matched.match(/[\w+/-]{12,}/g) : null;
  return words ? maskerOf(words.filter((word) => /\d/.test(word))) : (text) => text;
}

/** A weak password is known by its name, because its hash would let anyone guess it. */
function secretIdentity(
  { digest, guessable }: NonNullable<Candidate['secret']>,
  { name = '' }: Candidate['captures'],
): Pick<Identity, 'scope' | 'safeCode'> {
  return { scope: '', safeCode: guessable ? name : digest };
}

/** As version 0.1.0 made it, for its dismissals. It did not tell private keys apart, and it hashed passwords. */
function legacyFingerprint(rule: Rule, { candidate, identity }: Located, source: Source): string | undefined {
  if (identity.code !== identity.safeCode || rule.id === 'security/private-key') return undefined;
  // It read the tokens outside source code as lines of text, except in JavaScript and TypeScript tests.
  const role = roleOf(source.path, source.text);
  const isScriptTest = role === 'test' && /script$/.test(source.language ?? '');
  const wasText = rule.id === 'security/secret-token' && role !== 'source' && !isScriptTest;
  if (!wasText) return shortHash(rule.id, identity.function, identity.code);
  return shortHash(rule.id, '', withoutLayout(source.lines[candidate.line - 1] ?? ''));
}

function cut(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** Puts a match into words. Whatever it quotes is masked first and cut short after, so no part of a secret is left. */
export function describe(
  rule: Rule,
  match: Located,
  severity: Severity,
  source: Source,
  mask: (text: string) => string,
): { finding: Finding; question?: string } {
  const { candidate, identity } = match;
  const { line, captures, trigger, tools, secret } = candidate;
  const maskTeamSecret = teamSecretMasker(rule, captures[0]);
  const quote = (text: string): string => maskTeamSecret(mask(text.trimStart().slice(0, LONGEST_QUOTE)));
  const fill = (template: string): string =>
    fillCaptures(template, captures, (text) => cut(quote(text).replace(/\s+/g, ' ').trim(), 160));
  const quoteSteps = (steps: Step[] | undefined): Step[] | undefined =>
    steps?.map((step) => ({ ...step, code: cut(quote(step.code), 300), note: quote(step.note) }));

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
    fingerprint: fingerprintOf(rule.id, secret ? secretIdentity(secret, captures) : identity),
    legacy_fingerprint: legacyFingerprint(rule, match, source),
    source: 'rule',
    confidence: CONFIDENCE[doubtOf(candidate)] ?? 1,
    evidence: {
      code: cut(quote(source.lines[line - 1] ?? '').trim(), 300),
      function: place?.functionName,
      ast_path: place?.astPath,
      flow: quoteSteps(candidate.flow),
      removed: quoteSteps(candidate.removed),
      tools: tools.length > 0 ? tools : undefined,
    },
  };
  if (rule.ask) return { finding, question: fill(rule.ask) };
  if (candidate.certainty !== 'suspected') return { finding };
  return { finding, question: fill(quote(candidate.question ?? `Is this true of the code: ${message}?`)) };
}
