import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { hunksBetween } from '../change/hunks.ts';
import { cleanText } from '../change/text.ts';
import type { Finding } from '../core/finding.ts';
import type { Report } from '../core/report.ts';
import { separately } from '../core/repeats.ts';
import { Redactor } from '../secrets/redact.ts';
import { failedReport, reportOf } from '../review/report.ts';
import { type Base, baseOf, watch } from './base.ts';
import { type Asking, type Settings, check } from './check.ts';
import { Presenter } from './present.ts';

const SETTLE_MS = 2;

/** The review of one version of a document. */
export interface View {
  version: number;
  report: Report;
  presenter: Presenter;
}

/** Keeps the review of one open document up to date. Edits that arrive during a review are reviewed together. */
export class OpenFile {
  private base?: Promise<Base | undefined>;
  private unwatch?: () => void;
  private view!: Promise<View>;
  private queued = false;
  private closed = false;
  /** What the model found, and in which text. */
  private asked?: { text: string; against: string; findings: Finding[] };

  constructor(
    private readonly document: TextDocument,
    private readonly settings: Settings,
    private readonly publish: (view: View) => void,
  ) {}

  /** The review of the text as it stands. */
  async current(): Promise<View> {
    const awaited = this.view;
    const view = await awaited;
    return awaited === this.view ? view : this.current();
  }

  edited(): void {
    if (this.queued) return;
    this.queued = true;
    this.view = this.reviewAfter(this.view);
  }

  /** HEAD, the policy or the file's place in git may have changed. */
  refresh(): void {
    this.base = undefined;
    this.edited();
  }

  close(): void {
    this.closed = true;
    this.unwatch?.();
  }

  /** Undefined for a file that is not reviewed at all. */
  async ask(asking: Asking): Promise<Report | undefined> {
    const base = await this.findBase();
    if (!base) return undefined;
    const text = this.document.getText();
    let certain = new Set<string>();
    const onRuleFindings = (found: Finding[]): unknown => (certain = new Set(found.map((it) => it.fingerprint)));
    const report = await check(base, text, this.settings, { ...asking, onRuleFindings });
    const findings = report.findings.filter(({ fingerprint }) => !certain.has(fingerprint));
    this.asked = { text, against: groundsOf(report), findings };
    this.edited();
    await this.view;
    return report;
  }

  private findBase(): Promise<Base | undefined> {
    return (this.base ??= baseOf(fileURLToPath(this.document.uri)));
  }

  private async reviewAfter(earlier: Promise<View> | undefined): Promise<View> {
    await earlier;
    // The keystrokes that piled up meanwhile arrive one by one. A review of each would fall ever further behind.
    for (let seen; seen !== this.document.version; await sleep(SETTLE_MS)) seen = this.document.version;
    this.queued = false;
    const { uri, languageId, version } = this.document;
    const text = this.document.getText();
    const report = await this.reportOn(text).catch((error) =>
      new Redactor([]).data(failedReport(error, this.settings.failOn)),
    );
    const root = (await this.base?.catch(() => undefined))?.repository.root;
    const view = {
      version,
      report,
      presenter: new Presenter(TextDocument.create(uri, languageId, version, text), root),
    };
    if (!this.closed && version === this.document.version) this.publish(view);
    return view;
  }

  private async reportOn(text: string): Promise<Report> {
    const base = await this.findBase();
    if (!base || this.closed) return reportOf({ fail_on: this.settings.failOn });
    this.unwatch ??= watch(base.repository, this.settings.policyPath, () => this.refresh());
    const report = await check(base, text, this.settings);
    const { asked } = this;
    const fromModel = asked?.against === groundsOf(report) ? carried(asked.findings, asked.text, text) : [];
    // An editor underlines every place of a cause.
    return { ...report, findings: [...report.findings.flatMap(separately), ...fromModel] };
  }
}

function groundsOf({ range, policy }: Report): string {
  return `${range.base} ${policy?.hash}`;
}

/** The findings with no edit near them, on the lines where they now stand. */
function carried(findings: Finding[], before: string, after: string): Finding[] {
  const hunks = findings.length > 0 ? hunksBetween(cleanText(before), cleanText(after)) : [];
  if (hunks.length === 0) return findings;
  return findings.flatMap((finding) => {
    const above = hunks.filter(({ oldStart }) => oldStart <= finding.line);
    if (above.some(({ oldStart, oldLines }) => finding.line < oldStart + oldLines)) return [];
    const line = above.reduce((moved, { oldLines, newLines }) => moved + newLines - oldLines, finding.line);
    // The fix and the steps hold for the earlier text only.
    return { ...finding, line, fix: undefined, evidence: { ...finding.evidence, flow: undefined } };
  });
}
