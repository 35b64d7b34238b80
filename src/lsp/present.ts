import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type CodeAction, CodeActionKind, type Diagnostic, DiagnosticSeverity, Range } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { cleanText, withLineFeeds } from '../change/text.ts';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import type { Severity } from '../core/severity.ts';
import { oneLine, prose } from '../report/escape.ts';
import { BADGE, caveatOf, evidenceOf } from '../report/markdown-finding.ts';
import { blockingSkips } from '../report/summary.ts';
import { offsetOfLine, sourceOf } from '../syntax/source.ts';

const SOURCE = 'ocr';
const UNMEASURED = 'A guess from a model whose accuracy is not known';

const LEVELS: Record<Severity, DiagnosticSeverity> = {
  CRITICAL: DiagnosticSeverity.Error,
  HIGH: DiagnosticSeverity.Warning,
  MEDIUM: DiagnosticSeverity.Information,
  LOW: DiagnosticSeverity.Hint,
};

/** Puts findings into the protocol's terms, for one version of a document. */
export class Presenter {
  private readonly source: ReturnType<typeof sourceOf>;

  /** `root` is the repository's, which the paths of other files start from. */
  constructor(
    private readonly document: TextDocument,
    private readonly root = '.',
  ) {
    const text = document.getText();
    const clean = cleanText(text);
    // Where CR ends this file's lines, LF takes its place, which keeps every offset.
    this.source = sourceOf('', withLineFeeds(clean) === clean ? text : text.replace(/\r(?!\n)/g, '\n'), true);
  }

  /** A line without its indentation. Lines are counted as the review does: the protocol ends one at every lone CR. */
  rangeOf(line: number): Range {
    const text = this.source.lines[line - 1] ?? '';
    const start = offsetOfLine(this.source, line);
    return this.between(start + Math.max(0, text.search(/\S/)), start + text.trimEnd().length);
  }

  diagnostic(finding: Finding): Diagnostic {
    const { uri } = this.document;
    const isElsewhere = (file?: string): file is string => file !== undefined && file !== finding.file;
    const steps = finding.evidence.flow?.filter(({ file, line }) => isElsewhere(file) || line !== finding.line);
    return {
      range: this.rangeOf(finding.line),
      severity: finding.unmeasured ? DiagnosticSeverity.Hint : LEVELS[finding.severity],
      source: SOURCE,
      code: finding.rule_id,
      message: oneLine(finding.unmeasured ? `${UNMEASURED}: ${finding.message}` : finding.message),
      relatedInformation: steps?.map(({ file, line, note, code }) => {
        const location = isElsewhere(file)
          ? { uri: pathToFileURL(join(this.root, file)).href, range: Range.create(line - 1, 0, line, 0) }
          : { uri, range: this.rangeOf(line) };
        return { location, message: oneLine(note || code) };
      }),
      data: { fingerprint: finding.fingerprint },
    };
  }

  /** A file that could not be read must not look clean. */
  gaps(report: Report): Diagnostic[] {
    const problems = report.problems
      .filter(({ blocking }) => blocking)
      .map((it) => ({ reason: `${it.message} ${it.remedy}`, line: 1 }));
    return [...problems, ...blockingSkips(report)].map(({ reason, line = 1 }) => {
      const message = oneLine(`Not reviewed: ${reason}`);
      return {
        range: this.rangeOf(line),
        severity: DiagnosticSeverity.Warning,
        source: SOURCE,
        code: 'not-reviewed',
        message,
      };
    });
  }

  /** `versioned` lets the editor refuse the edit once the text has moved on. */
  action(finding: Finding, versioned: boolean): CodeAction | undefined {
    const { fix } = finding;
    if (!fix) return undefined;
    const { uri, version } = this.document;
    const { text } = this.source;
    const start = Math.max(offsetOfLine(this.source, fix.start_line), text.startsWith('\uFEFF') ? 1 : 0);
    const end = offsetOfLine(this.source, fix.end_line + 1);
    const ending = /\r?\n$/.exec(text.slice(start, end))?.[0] ?? '';
    const newText =
      fix.text && fix.text.replaceAll('\n', /\r?\n|\r(?=[^\n]*$)/.exec(this.document.getText())?.[0] ?? '\n');
    const edits = [{ range: this.between(start, newText ? end - ending.length : end), newText }];
    return {
      title: oneLine(`Fix ${finding.rule_id}: ${finding.suggestion || finding.message}`),
      kind: CodeActionKind.QuickFix,
      isPreferred: finding.source === 'rule',
      diagnostics: [this.diagnostic(finding)],
      edit: versioned
        ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
        : { changes: { [uri]: edits } },
    };
  }

  private between(start: number, end: number): Range {
    return Range.create(this.document.positionAt(start), this.document.positionAt(end));
  }
}

export function hoverText(finding: Finding): string {
  const blocks = [
    `**${BADGE[finding.severity]}** ${prose(finding.message)}`,
    finding.unmeasured && `${UNMEASURED}.`,
    prose(finding.suggestion),
    ...caveatOf(finding),
    // Editors show HTML as text, or drop it.
    ...evidenceOf(finding).map((block) => block.replace(/^<sub>(.*)<\/sub>$/, '$1')),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
