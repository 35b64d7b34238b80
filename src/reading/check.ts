import type { Finding } from '../core/finding.ts';
import { withoutLayout } from '../syntax/fingerprint.ts';
import { enclosing } from '../syntax/nodes.ts';
import { placeOf } from '../syntax/place.ts';
import type { Code } from './code.ts';
import type { Topic } from './topics.ts';

const SAME_PLACE_LINES = 3;

export function isReported(file: string, line: number, known: Finding[]): boolean {
  return known.some((other) => other.file === file && Math.abs(other.line - line) <= SAME_PLACE_LINES);
}

/** Whatever the model put between backticks is code that it was shown. */
export function quotesHold(text: string, material: string): boolean {
  const shown = withoutLayout(material);
  return [...text.matchAll(/`([^`]+)`/g)].every(([, quote = '']) =>
    shown.includes(withoutLayout(quote).replace(/\(\)$/, '')),
  );
}

/** Whether the syntax tree shows that this kind of fault cannot be at this line. */
export function isRefuted({ name }: Topic, { program }: Code, line: number): boolean {
  if (!program || program.errors.length > 0) return false;
  const calls = program.all('call').filter((call) => call.line <= line && line <= call.endLine);
  if (name === 'slow-loop') {
    return !calls.some((call) => enclosing(call, 'loop') ?? /^(forEach|each|map)$/.test(call.name ?? ''));
  }
  if (name === 'injection') {
    const isFixed = (node: (typeof calls)[number]): boolean =>
      (['string', 'number', 'binary'] as string[]).includes(node.kind) && node.children.every(isFixed);
    return (
      calls.length > 0 && calls.every((call) => call.children.every((it) => it.role !== 'argument' || isFixed(it)))
    );
  }
  if (name === 'null-check') {
    const end = placeOf(program, line).function?.endLine ?? Infinity;
    const uses = (['member', 'index', 'call', 'unary'] as const).flatMap((kind) => program.all(kind));
    return !uses.some((node) => node.endLine >= line && node.line <= end && node.op !== '?.');
  }
  return false;
}
