import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import type { Finding } from '../../src/core/finding.ts';
import { shortHash } from '../../src/core/hash.ts';
import { type ReportParts, reportOf } from '../../src/review/report.ts';

export function aFinding(parts: Partial<Finding> = {}): Finding {
  return {
    file: 'src/export.js',
    line: 42,
    severity: 'CRITICAL',
    rule_id: 'security/command-injection',
    cwe: ['CWE-78'],
    message: 'req.query.name reaches a shell command',
    suggestion: 'Pass it as an argument to execFile.',
    wrong_if: 'name is checked against a fixed list',
    fingerprint: shortHash(JSON.stringify(parts)),
    source: 'rule',
    confidence: 1,
    evidence: { code: 'exec(name);' },
    ...parts,
  };
}

export function aReport(parts: Partial<ReportParts> = {}) {
  return reportOf({ fail_on: 'critical', coverage: { hunks: 3, rules: 3, model: 0, skipped: [] }, ...parts });
}

/** GitHub's Markdown, with no sanitising, so that any markup that got through shows. */
export function toHtml(markdown: string) {
  return micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
}
