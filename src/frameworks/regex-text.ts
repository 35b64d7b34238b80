import type { Node } from '../languages/program.ts';
import { assignmentsOf, bindingOf } from '../semantic/bindings.ts';
import { bounded } from '../semantic/bounded.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { argumentsOf } from '../semantic/expressions.ts';
import { decode } from '../semantic/operations.ts';
import { child, receiverOf, textOf } from '../syntax/nodes.ts';

/** Stands for a piece that is not known. No input holds it, so nothing that is found depends on that piece. */
export const UNKNOWN = '…';

const LONGEST = 10_000;

/** What a name or a property was given, if only once. */
export function writtenFor(node: Node): Node {
  const origin = originOf(node);
  const binding = bindingOf(origin);
  const [only, other] = binding ? assignmentsOf(binding) : [];
  if (only?.value && !other && only.kind === 'assignment' && only.path.length === 0) return only.value;
  const object = origin.kind === 'member' ? child(origin, 'object') : undefined;
  const entries = object ? writtenFor(object) : undefined;
  const entry = entries?.kind === 'map' ? entries.children.find(({ name }) => name === origin.name) : undefined;
  return child(entry, 'value') ?? origin;
}

function interpolated(literal: Node, isRaw = false): string {
  const { text } = literal.program;
  const written = literal.value ?? '';
  const isPython = literal.program.language === 'python';
  const piece = (raw: string): string => {
    const decoded = isRaw ? raw : decode(literal, raw);
    return isPython ? decoded.replace(/([{}])\1/g, '$1') : decoded;
  };
  const start = literal.start + textOf(literal.program, literal).indexOf(written);
  let [result, from] = ['', start];
  for (const part of literal.children) {
    const before = text.slice(from, part.start);
    const opening = /[$#]?\{$/.exec(before.slice(-2))?.[0] ?? '';
    // Only these languages write a sign before the brace.
    const sign = isPython || literal.program.language === 'csharp' ? Math.min(1, opening.length) : opening.length;
    result += piece(before.slice(0, before.length - sign)) + patternIn(part);
    from = sign ? text.indexOf('}', part.end) + 1 : part.end;
  }
  return result + piece(text.slice(from, start + written.length));
}

function formatted(template: Node | undefined, values: Node[], placeholder: RegExp): string {
  let next = 0;
  return patternIn(template).replace(placeholder, (whole, key?: string) => {
    if (key === undefined) return whole.charAt(0);
    const named = values.find(({ kind, name }) => kind === 'pair' && name === key);
    return patternIn(named ? child(named, 'value') : values[key === '' ? next++ : Number(key)]);
  });
}

const PERCENT = /%%|%\(?(\w*?)\)?[sd]/g;
const BRACES = /\{\{|\}\}|\{(\w*)\}/g;

function fromCall(call: Node): string {
  const [receiver, given] = [receiverOf(call), argumentsOf(call)];
  const isPython = call.program.language === 'python';
  if (call.name === 'raw' && given[0]) return interpolated(given[0], true);
  if (call.name === 'encode') return patternIn(receiver);
  if (call.name === 'format' && isPython) return formatted(receiver, given, BRACES);
  if (/^(format|sprintf)$/.test(call.name ?? '')) return formatted(given[0], given.slice(1), PERCENT);
  const [list, separator] = isPython ? [given[0], receiver] : [receiver, given[0]];
  const items = call.name === 'join' && list && separator ? writtenFor(list) : undefined;
  return items?.kind === 'list' && !items.op ? items.children.map(patternIn).join(patternIn(separator)) : UNKNOWN;
}

function assembled(node: Node): string {
  const [left, right] = node.children;
  if (node.kind === 'regex') return left ? UNKNOWN : (node.value ?? '');
  if (node.syntax === 'concatenated_string' || (node.kind === 'binary' && /^[+.]$/.test(node.op ?? '')))
    return node.children.map(patternIn).join('');
  if (node.kind === 'string') return interpolated(node);
  if (node.kind === 'binary' && node.op === '%' && right)
    return formatted(left, /^(list|map)$/.test(right.kind) ? right.children : [right], PERCENT);
  if (node.kind === 'call') return fromCall(node);
  if (node.kind === 'member' && node.name === 'source') return patternIn(child(node, 'object'));
  return writtenFor(node) === node ? UNKNOWN : patternIn(writtenFor(node));
}

const textOfPattern = bounded<Node, string>(UNKNOWN, (node) => {
  const text = String(constantOf(node) ?? assembled(node));
  return text.length < LONGEST ? text : UNKNOWN;
});

/** The text of a pattern that is put together from constants, other patterns and unknown pieces. */
export function patternIn(node: Node | undefined): string {
  return textOfPattern(node);
}
