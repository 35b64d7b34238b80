import type { Answer } from '../core/answer.ts';
import type { Finding, Step } from '../core/finding.ts';
import { oneLine, printable } from './escape.ts';
import { fileHeading } from './summary.ts';
import { type TextView, codeRow, fixRows, placeLabel, severityLabel, wrap } from './text.ts';

export function percent(probability: number): string {
  return `${(probability * 100).toFixed(1)}%`;
}

/** Whole and unwrapped, since it is the record of what was sent. */
function quoted(text: string, { style }: TextView): string[] {
  return text.split('\n').map((line) => `    ${style.dim('│')} ${printable(line)}`);
}

function stepRows(steps: Step[], ownFile: string, view: TextView): string[] {
  return steps.flatMap(({ line, code, note }, at) => {
    const file = fileHeading(steps, at, ownFile);
    return [
      ...(file ? [`  ${placeLabel({ file }, view)}`] : []),
      codeRow(' ', line, code, view),
      ...(note ? [view.style.dim(wrap(note, ' '.repeat(14), view))] : []),
    ];
  });
}

function answerRows(answer: Answer, view: TextView): string[] {
  const settings = Object.entries(answer.settings ?? {}).map(([name, value]) => `${name} ${value}`);
  const needed = answer.threshold === undefined ? '' : `, where ${percent(answer.threshold)} is needed`;
  const facts = [
    `Model: ${answer.model}, ${answer.model_hash}`,
    ...(settings.length > 0 ? [`Settings: ${settings.join(', ')}`] : []),
    `Cost: ${answer.prompt_tokens} tokens read, ${answer.output_tokens} written, ${answer.seconds.toFixed(1)} s`,
  ];
  return [
    wrap(answer.question, '  ', view),
    ...(answer.format === undefined
      ? [`  Probability of yes: ${percent(answer.probability)}${needed}`]
      : ['  Answer:', ...quoted(answer.text ?? '', view)]),
    ...facts.map((fact) => `  ${oneLine(fact)}`),
    ...(answer.tool_calls ?? []).flatMap(({ tool, argument, result }) => [
      `  Tool call: ${oneLine(`${tool}(${argument})`)}`,
      ...quoted(result, view),
    ]),
    `  Prompt: ${oneLine(`${answer.prompt_version}, ${answer.prompt_hash}`)}`,
    ...(answer.system ? [...quoted(answer.system, view), ''] : []),
    ...quoted(answer.prompt, view),
  ];
}

/** Everything that a report holds about one finding. */
export function renderEvidence(finding: Finding, description: string | undefined, view: TextView): string {
  const { evidence, cwe } = finding;
  const section = (title: string, rows: string[]): string[] =>
    rows.length > 0 ? [[view.style.bold(title), ...rows].join('\n')] : [];
  const prose = (...texts: (string | undefined)[]): string[] =>
    texts.flatMap((text) => (text ? [wrap(text, '  ', view)] : []));
  const answers = evidence.answers ?? [];
  const decided =
    answers.length > 0
      ? `The model decided, with a confidence of ${percent(finding.confidence)}.`
      : finding.source === 'import'
        ? 'Another tool reported it.'
        : 'Code alone decided; no model took part.';
  return [
    [
      `${severityLabel(finding.severity, view)} ${placeLabel(finding, view)} ${view.style.dim(printable(finding.fingerprint))}`,
      ...prose(finding.message),
      ...(evidence.code ? [codeRow('>', finding.line, evidence.code, view)] : []),
    ].join('\n'),
    ...section('Rule', prose(finding.rule_id + (cwe.length > 0 ? ` (${cwe.join(', ')})` : ''), description, decided)),
    ...section('AST path', prose(evidence.ast_path)),
    ...section('Flow', stepRows(evidence.flow ?? [], finding.file, view)),
    ...section('Removed, with its lines in the base', stepRows(evidence.removed ?? [], finding.file, view)),
    ...section('Tools', prose(evidence.tools?.join(', '))),
    ...answers.flatMap((answer, at) => section(`Question ${at + 1}`, answerRows(answer, view))),
    ...section('Fix', [...prose(finding.suggestion), ...fixRows(finding, view)]),
    ...section('Wrong if', prose(finding.wrong_if)),
    ...section(
      'If it is wrong',
      prose(`Put a comment on the line, or above it: ocr-ignore: ${finding.rule_id} REASON`),
    ),
  ].join('\n\n');
}
