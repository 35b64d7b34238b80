import type { Location, Log, Notification, ReportingDescriptor, Result } from 'sarif';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import type { Severity } from '../core/severity.ts';
import { hasBlockingGap } from '../review/gate.ts';
import { encodePath, printable } from './escape.ts';
import { coverageOf, countedFindings, verdictOf } from './summary.ts';

const LEVEL: Record<Severity, Result.level> = { CRITICAL: 'error', HIGH: 'error', MEDIUM: 'warning', LOW: 'note' };
/** Code scanning turns these scores back into the same four severities. */
const SECURITY_SCORE: Record<Severity, string> = { CRITICAL: '9.5', HIGH: '8.0', MEDIUM: '5.5', LOW: '2.0' };

/** SARIF 2.1.0, as JSON text. */
export function renderSarif(report: Report): string {
  const findings = countedFindings(report);
  // Reversed, so that each rule is left with its worst finding.
  const worstOfRule = new Map(findings.toReversed().map((finding) => [finding.rule_id, finding]));
  const rules = [...worstOfRule.values()].reverse().map((finding) => ruleOf(finding, report));
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'open-code-review', semanticVersion: report.tool_version, rules } },
        invocations: [{ executionSuccessful: !hasBlockingGap(report), toolExecutionNotifications: noticesOf(report) }],
        results: findings.map(resultOf),
        properties: { status: report.status, summary: `${verdictOf(report)}. ${coverageOf(report)}` },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function ruleOf(worst: Finding, report: Report): ReportingDescriptor {
  const rule = report.rules.find(({ id }) => id === worst.rule_id);
  const isSecurity = /^(security|secrets)\//.test(worst.rule_id) || (worst.source === 'import' && worst.cwe.length > 0);
  const tags = [...(isSecurity ? ['security'] : []), ...cweTags(rule?.cwe ?? worst.cwe)];
  const description = rule?.description || worst.rule_id;
  return {
    id: worst.rule_id,
    shortDescription: { text: description },
    fullDescription: { text: description },
    help: {
      text: `${description}. Each alert says how to fix it. If one is wrong, put a comment on its line: ocr-ignore: ${worst.rule_id} REASON`,
    },
    defaultConfiguration: { level: LEVEL[worst.severity] },
    properties: { tags, ...(isSecurity && { 'security-severity': SECURITY_SCORE[worst.severity] }) },
  };
}

function cweTags(cwes: string[]): string[] {
  return [...new Set(cwes.map((cwe) => `external/cwe/cwe-${cwe.replace(/\D/g, '').padStart(3, '0')}`))];
}

function resultOf(finding: Finding): Result {
  const { file, fix, evidence } = finding;
  const steps = (evidence.flow ?? []).map((step) => ({
    location: { ...locationOf({ file: step.file ?? file, line: step.line }), message: messageOf(step.note) },
  }));
  return {
    ruleId: finding.rule_id,
    level: LEVEL[finding.severity],
    message: messageOf(`${finding.message}${finding.source === 'model' ? ' (model)' : ''}`, finding.suggestion),
    locations: [locationOf(finding)],
    relatedLocations: finding.repeats?.map((repeat, id) => ({
      id,
      ...locationOf(repeat),
      message: messageOf(repeat.message),
    })),
    // Not primaryLocationLineHash: upload-sarif computes that itself, and warns about any other value.
    partialFingerprints: { 'openCodeReview/v1': finding.fingerprint },
    codeFlows: steps.length ? [{ threadFlows: [{ locations: steps }] }] : undefined,
    fixes: fix && [
      {
        artifactChanges: [
          {
            artifactLocation: { uri: encodePath(file) },
            replacements: [
              {
                deletedRegion: { startLine: fix.start_line, startColumn: 1, endLine: fix.end_line + 1, endColumn: 1 },
                insertedContent: { text: fix.text && `${fix.text}\n` },
              },
            ],
          },
        ],
      },
    ],
    properties: {
      severity: finding.severity,
      source: finding.source,
      confidence: finding.confidence,
      commit: finding.commit,
      wrong_if: finding.wrong_if,
      tags: cweTags(finding.cwe),
    },
  };
}

/** Code scanning opens an alert for every result, whatever its kind or suppressions, so these are not results. */
function noticesOf(report: Report): Notification[] {
  const note = (finding: Finding, label: string): Notification => ({
    level: 'note',
    message: messageOf(`${label}: ${finding.message}`),
    locations: [locationOf(finding)],
  });
  return [
    ...report.problems.map((problem): Notification => ({
      level: problem.blocking ? 'error' : 'warning',
      message: messageOf(problem.message, problem.remedy),
    })),
    ...report.coverage.skipped.map((skip): Notification => ({
      level: skip.blocking ? 'error' : 'note',
      message: messageOf(`Not reviewed: ${skip.reason}`),
      locations: [locationOf(skip)],
    })),
    ...report.findings.filter((one) => one.unmeasured).map((one) => note(one, "A model's guess")),
    ...report.suppressed.filter((one) => one.honoured).map((one) => note(one.finding, 'Suppressed in the code')),
    ...(report.dismissed ?? []).flatMap((one) => ('finding' in one ? note(one.finding, `Dismissed by ${one.by}`) : [])),
  ];
}

function locationOf({ file, line }: { file: string; line?: number }): Location {
  const region = line ? { startLine: line } : undefined;
  return { physicalLocation: { artifactLocation: { uri: encodePath(file) }, region } };
}

/** In a SARIF message, `[text](address)` is a link. */
function messageOf(...lines: string[]): { text: string } {
  const text = lines.filter(Boolean).map(printable).join('\n');
  return { text: text.replace(/\[([^[\]]*)\]\(/g, '\\[$1\\](') };
}
