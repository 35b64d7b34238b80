import type { Finding } from '../core/finding.ts';
import type { Severity } from '../core/severity.ts';
import { type Identity, fingerprintOf } from '../engine/identity.ts';
import { MASK, maskSecrets } from '../secrets/mask.ts';
import type { Source } from '../syntax/source.ts';
import type { ToolResult } from './sarif.ts';

const SECRET_WEAKNESSES = ['CWE-259', 'CWE-321', 'CWE-798'];
const SECRET_WORDS = /secret|gitleaks|trufflehog|hard.?coded|api.?key|credential|private.?key/i;

function isAboutSecret({ ruleId, description, message, cwe }: ToolResult): boolean {
  return (
    cwe.some((each) => SECRET_WEAKNESSES.includes(each)) || SECRET_WORDS.test(`${ruleId} ${description} ${message}`)
  );
}

/** Another tool knows secrets that we do not, and does not say where on the line they are. */
function withoutWordsOf(line: string, message: string): string {
  const words = new Set(line.match(/[^\s'"`=:,;()]{4,}/g));
  return message.replace(/[^\s'"`=:,;()]{4,}/g, (word) => (words.has(word.replace(/\.$/, '')) ? MASK : word));
}

export function findingOf(
  result: ToolResult,
  severity: Severity,
  source: Source,
  line: number,
  identity: Identity,
): Finding {
  const code = source.lines[line - 1] ?? '';
  const isSecret = isAboutSecret(result);
  return {
    file: source.path,
    line,
    severity,
    rule_id: result.ruleId,
    cwe: result.cwe,
    message: isSecret ? withoutWordsOf(code, result.message) : result.message,
    suggestion: result.helpUri ? `See ${result.helpUri}` : '',
    wrong_if: '',
    // A hash of the line would let a weak password be guessed.
    fingerprint: fingerprintOf(result.ruleId, isSecret ? { ...identity, safeCode: '' } : identity),
    source: 'import',
    confidence: 1,
    evidence: { code: isSecret ? MASK : maskSecrets(code).slice(0, 1000), function: identity.function || undefined },
  };
}
