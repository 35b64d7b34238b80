import type { Finding, Step } from '../core/finding.ts';
import type { Severity } from '../core/severity.ts';
import { clip, code, codeBlock, encodePath, printable, prose } from './escape.ts';
import { type Place, fileHeading, placeName } from './summary.ts';

export const BADGE: Record<Severity, string> = {
  CRITICAL: '🔴 Critical',
  HIGH: '🟠 High',
  MEDIUM: '🟡 Medium',
  LOW: '⚪ Low',
};

const MOST_STEPS = 12;
const LONGEST_CODE = 200;

/** `filesUrl` is the address of the reviewed commit's files, if they have one. */
export function linkTo(place: Place, filesUrl?: string, name = placeName(place)): string {
  const label = code(name);
  if (!filesUrl) return label;
  // Without `plain`, GitHub shows these files rendered, and a rendered file has no lines.
  const query = /\.(md|mdx|rst|adoc|csv|tsv|ipynb)$/i.test(place.file) ? '?plain=1' : '';
  const folder = place.commit ? filesUrl.replace(/[^/]*$/, () => encodePath(place.commit ?? '')) : filesUrl;
  return `[${label}](${folder}/${encodePath(place.file)}${place.line ? `${query}#L${place.line}` : ''})`;
}

/** What follows a finding that is not from one of our rules. */
export function sourceMark({ source, rule_id }: Finding): string {
  return { rule: '', model: ' _(model)_', import: ` (${code(rule_id)})` }[source];
}

export function fold(title: string, blocks: string[]): string {
  return [`<details><summary>${title}</summary>`, ...blocks, '</details>'].join('\n\n');
}

/** Markdown blocks that show how a finding arose. */
export function evidenceOf(finding: Finding): string[] {
  const { flow, removed, code: line } = finding.evidence;
  const steps = flow?.length ? flow : line ? [{ line: finding.line, code: line, note: '' }] : [];
  const origin = { rule: 'rule', model: `model, confidence ${finding.confidence.toFixed(2)}`, import: 'imported rule' }[
    finding.source
  ];
  const facts = [`${origin} ${code(finding.rule_id)}`, ...finding.cwe.map(prose), code(finding.fingerprint)];
  return [
    ...(steps.length ? [listing(steps, finding.file)] : []),
    ...(removed?.length ? ['Removed by this change:', listing(removed, finding.file)] : []),
    `<sub>${facts.join(' · ')}</sub>`,
  ];
}

export function caveatOf(finding: Finding): string[] {
  return finding.wrong_if ? [`**Wrong if** ${prose(finding.wrong_if)}`] : [];
}

function listing(steps: Step[], ownFile: string): string {
  // The first steps and the last are the cause and the fault.
  const shown = steps.length > MOST_STEPS ? [...steps.slice(0, MOST_STEPS - 1), ...steps.slice(-1)] : steps;
  const width = Math.max(...shown.map((step) => String(step.line).length));
  const row = (label: number | '', text: string): string =>
    printable(`${String(label).padStart(width)} │ ${clip(text, LONGEST_CODE)}`);
  const lines = shown.flatMap((step, at) => {
    const heading = fileHeading(shown, at, ownFile);
    return [
      ...(heading ? [printable(heading)] : []),
      ...(!heading && step.line === shown[at - 1]?.line ? [] : [row(step.line, step.code.trim())]),
      ...(step.note ? [row('', `  ↑ ${step.note}`)] : []),
    ];
  });
  return codeBlock(lines.join('\n'));
}
