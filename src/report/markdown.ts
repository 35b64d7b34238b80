import type { Finding } from '../core/finding.ts';
import type { Skip } from '../core/gap.ts';
import type { Report } from '../core/report.ts';
import { SEVERITIES, reaches } from '../core/severity.ts';
import { plural } from '../core/phrases.ts';
import { code, prose } from './escape.ts';
import { BADGE, caveatOf, evidenceOf, fold, linkTo, sourceMark } from './markdown-finding.ts';
import { chatWalkthroughBlocks, walkthroughBlocks } from './markdown-walkthrough.ts';
import {
  blockingSkips,
  coverageOf,
  countedFindings,
  isUnread,
  modelFellShort,
  needsAttention,
  verdictOf,
  dismissalAdviceOf,
} from './summary.ts';

/** What one push changed about the findings. */
export interface SinceLastPush {
  /** Fingerprints. */
  fresh: string[];
  fixed: Pick<Finding, 'file' | 'message'>[];
}

export interface MarkdownOptions {
  /** The address of the reviewed commit's files, such as `https://github.com/OWNER/REPO/blob/SHA`. */
  filesUrl?: string;
  progress?: SinceLastPush;
  /** Say how a maintainer lifts a block. */
  dismissible?: boolean;
  /** Markdown for the end of the last line. */
  footer?: string;
  /** Lists are cut short until the text fits. The verdict always stays. */
  maxBytes?: number;
}

/** A report, and the most items that any one list of it shows. */
interface Page extends MarkdownOptions {
  report: Report;
  limit: number;
}

/** WeCom, the strictest of the chat services, takes 4,096. */
const CHAT_BYTES = 3800;

export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  return fit(options.maxBytes, (limit) => blocksOf({ ...options, report, limit }));
}

/** A short report with no HTML and no folds. */
export function renderChatMessage(report: Report, filesUrl?: string): string {
  return fit(CHAT_BYTES, (limit) => {
    const page = { report, filesUrl, limit };
    const findings = list(page, countedFindings(report), (one) => `${BADGE[one.severity]} ${headline(page, one)}`);
    const blocks = [
      `${iconOf(report)} **${verdictOf(report)}**`,
      ...warningsOf(page),
      ...summaryOf(report),
      ...findings,
      ...chatWalkthroughBlocks(report, filesUrl, limit),
      coverageOf(report),
    ];
    // Chat services write mentions in angle brackets, and may obey them inside code.
    return blocks.map((block) => block.replaceAll('<', '<\u200b'));
  });
}

function fit(maxBytes: number | undefined, blocks: (limit: number) => string[]): string {
  for (let limit = maxBytes ? 1000 : Infinity; ; limit = Math.floor(limit * 0.7)) {
    const text = `${blocks(limit).join('\n\n')}\n`;
    if (!maxBytes || limit === 0 || Buffer.byteLength(text) <= maxBytes) return text;
  }
}

function blocksOf(page: Page): string[] {
  const { report } = page;
  const [icon, verdict] = [iconOf(report), verdictOf(report)];
  const footer = [coverageOf(report), prose(report.model.note ?? ''), page.footer].filter(Boolean).join(' ');
  const dismissalAdvice = page.dismissible ? dismissalAdviceOf(report).map((advice) => `> ${advice}`) : [];
  const rest = [
    ...warningsOf(page),
    ...summaryOf(report),
    ...progressOf(page),
    ...findingsOf(page),
    ...dismissalAdvice,
    ...walkthroughBlocks(report, page.filesUrl, page.limit),
    ...secondaryListsOf(page),
  ];
  if (icon === '✅' && !countedFindings(report).length) return [`${icon} **${verdict}.** ${footer}`, ...rest];
  return [`### ${icon} ${verdict}`, ...rest, `<sub>${footer}</sub>`];
}

function iconOf(report: Report): string {
  if (report.status === 'fail') return '❌';
  return needsAttention(report) ? '⚠️' : '✅';
}

function summaryOf({ walkthrough }: Report): string[] {
  return walkthrough?.summary ? [`**Summary by the model:** ${prose(walkthrough.summary)}`] : [];
}

/** What was not reviewed comes before what was found. */
function warningsOf(page: Page): string[] {
  const { report } = page;
  const skips = (title: string, items: Skip[]): string[] =>
    items.length ? [`**${title}**`, ...list(page, items, (skip) => skipLine(page, skip))] : [];
  return [
    ...(report.shard ? [`Shard ${report.shard.index}/${report.shard.count} only. The merge gives the verdict.`] : []),
    ...(modelFellShort(report) && report.coverage.hunks ? [`**${coverageOf(report)}**`] : []),
    ...list(page, report.problems, ({ message, remedy }) => `**${prose(message)}** ${prose(remedy)}`),
    ...skips('Not reviewed', blockingSkips(report)),
    ...skips('Not fully read', report.coverage.skipped.filter(isUnread)),
  ];
}

function progressOf({ progress }: Page): string[] {
  const changes = [
    ...(progress?.fresh.length ? [`**${progress.fresh.length} new**`] : []),
    ...(progress?.fixed.length ? [`**${progress.fixed.length} fixed**`] : []),
  ];
  return changes.length ? [`Since the last push: ${changes.join(', ')}.`] : [];
}

function findingsOf(page: Page): string[] {
  const counted = countedFindings(page.report);
  return SEVERITIES.flatMap((severity) => {
    const findings = counted.filter((finding) => finding.severity === severity);
    if (!findings.length) return [];
    const items = list(page, findings, (finding) => findingLine(page, finding));
    if (reaches(severity, page.report.fail_on)) return [`**${BADGE[severity]}** · fails the check`, ...items];
    if (reaches(severity, 'high')) return [`**${BADGE[severity]}**`, ...items];
    return [fold(`${BADGE[severity]} (${findings.length})`, items)];
  });
}

function findingLine(page: Page, finding: Finding): string {
  const fresh = page.progress?.fresh.includes(finding.fingerprint) ? ' 🆕' : '';
  const advice = [prose(finding.suggestion), fingerprintLabel(page, finding)].filter(Boolean).join(' ');
  return `${headline(page, finding)}${fresh}${advice && `<br>↳ ${advice}`}`;
}

/** The fingerprint is shown outside the folded evidence only where it is needed to lift a block. */
function fingerprintLabel({ dismissible, report }: Page, finding: Finding): string {
  return dismissible && reaches(finding.severity, report.fail_on) ? `<sub>${code(finding.fingerprint)}</sub>` : '';
}

function headline(page: Page, finding: Finding): string {
  return `${linkTo(finding, page.filesUrl)} ${prose(finding.message)}${sourceMark(finding)}`;
}

function skipLine(page: Page, skip: Skip): string {
  const label = page.dismissible && skip.blocking && skip.fingerprint ? ` <sub>${code(skip.fingerprint)}</sub>` : '';
  return `${linkTo(skip, page.filesUrl)} ${prose(skip.reason)}${label}`;
}

function secondaryListsOf(page: Page): string[] {
  const { report } = page;
  const folded = <T>(title: string, items: T[], line: (item: T) => string): string[] =>
    items.length ? [fold(`${title} (${items.length})`, list(page, items, line))] : [];
  const skipped = report.coverage.skipped.filter((skip) => !skip.blocking && !isUnread(skip));
  const guesses = report.findings.filter((finding) => finding.unmeasured);
  return [
    ...list(page, report.dismissed ?? [], (one) => {
      const subject = 'finding' in one ? headline(page, one.finding) : skipLine(page, { ...one.skip, blocking: false });
      return `Dismissed by **${prose(one.by)}**: ${prose(one.reason)}<br>${subject}`;
    }),
    ...list(page, report.suppressed, ({ finding, reason, added, honoured }) => {
      const effect = honoured
        ? `Suppressed by ${added ? 'a comment in this change' : 'an existing comment'}`
        : 'A suppression in this change does not count';
      return `${effect}: ${prose(reason) || 'no reason given'}<br>${headline(page, finding)}`;
    }),
    ...evidenceFold(page),
    ...folded('Fixed', page.progress?.fixed ?? [], ({ file, message }) => `${code(file)} ${prose(message)}`),
    ...folded("Not counted: a model's guesses", guesses, (one) => headline(page, one)),
    ...folded('Skipped', skipped, (skip) => skipLine(page, skip)),
  ];
}

function evidenceFold(page: Page): string[] {
  const findings = countedFindings(page.report).slice(0, page.limit);
  const blocks = findings.flatMap((finding) => [
    '---',
    headline(page, finding),
    ...evidenceOf(finding),
    ...caveatOf(finding),
  ]);
  return blocks.length ? [fold('Evidence', blocks)] : [];
}

function list<T>({ limit }: Page, items: T[], line: (item: T) => string): string[] {
  const lines = items.slice(0, limit).map(line);
  if (items.length > limit) lines.push(`… and ${plural(items.length - limit, 'other')}, which the JSON report lists.`);
  return lines.length ? [lines.map((text) => `- ${text}`).join('\n')] : [];
}
