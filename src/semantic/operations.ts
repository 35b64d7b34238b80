import type { Node } from '../languages/program.ts';
import { traitsOf } from '../languages/traits.ts';
import { sidesOf } from './expressions.ts';
import { typeOf } from './types.ts';

export type Constant = string | number | boolean | null;

const LONGEST_STRING = 4096;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '' };

/** A piece of a string literal's text, with its escapes decoded. */
export function decode(literal: Node, text: string): string {
  if (!text.includes('\\')) return text;
  const { family } = traitsOf(literal);
  const opening = literal.program.text.slice(literal.start, literal.start + 4);
  const isRaw =
    /^[bfu$]?[r@]/i.test(opening) ||
    /raw|nowdoc/.test(literal.syntax) ||
    (family === 'kotlin' && opening.startsWith('"""'));
  if (isRaw) return text;
  if ((family === 'php' || family === 'ruby') && opening.startsWith("'")) return text.replace(/\\([\\'])/g, '$1');
  return text.replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|([^]))/gi, (whole, ...parts: string[]) => {
    const [byte, unit, point, other = ''] = parts;
    const code = byte ?? unit ?? point;
    if (code) return String.fromCodePoint(parseInt(code, 16));
    const keepsBackslash = (family === 'python' || family === 'php') && !/[\\"']/.test(other);
    return ESCAPES[other] ?? (keepsBackslash ? whole : other);
  });
}

/** Whether a condition takes this value for true, in the language of a node. */
export function isTruthy(value: Constant, node: Node): boolean {
  const { falsy, family } = traitsOf(node);
  if (value === 0) return !falsy.includes('zero');
  if (value === '' || (value === '0' && family === 'php')) return !falsy.includes('emptyString');
  return value !== false && value !== null;
}

/** Undefined where languages differ: between types, and between null and `undefined`. */
export function areEqual(left: Constant, right: Constant, node: Node): boolean | undefined {
  const { family, looseScalars } = traitsOf(node);
  if (left === null && right === null) return family === 'javascript' && node.op?.length !== 2 ? undefined : true;
  if (left === null || right === null) return looseScalars ? undefined : false;
  return typeof left === typeof right ? left === right : undefined;
}

function isInteger(node: Node): boolean {
  if (node.kind === 'number') return /^(0x[\da-f]+|[\d_]+)[ul]*$/i.test(node.value ?? '');
  const sides = sidesOf(node);
  return sides.length > 0
    ? sides.every(isInteger)
    : /^u?(int|long|short)|^[iu](\d|size)/i.test(typeOf(node)?.name ?? '');
}

function divide(left: number, right: number, node: Node): number | undefined {
  const { integerDivision } = traitsOf(node);
  if (left % right === 0 || integerDivision === 'exact') return left / right;
  if (node.kind !== 'binary' || !isInteger(node)) return undefined;
  return integerDivision === 'floors' ? Math.floor(left / right) : Math.trunc(left / right);
}

function arithmetic(op: string, left: number, right: number, node: Node): number | undefined {
  const areWhole =
    Number.isInteger(left) && Number.isInteger(right) && left >= 0 && right >= 0 && left + right < 2 ** 31;
  switch (op) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '**':
      return left ** right;
    case '/':
      return divide(left, right, node);
    case '//':
      return Math.floor(left / right);
  }
  // With a negative operand, languages differ.
  if (!areWhole) return undefined;
  const bitwise: Record<string, number> = {
    '%': left % right,
    '&': left & right,
    '|': left | right,
    '^': left ^ right,
    '<<': left * 2 ** right,
    '>>': Math.floor(left / 2 ** right),
  };
  return bitwise[op];
}

function concatenate(left: Constant, right: Constant, op: string): string | undefined {
  const parts = [left, right];
  if (!parts.every((part) => typeof part === 'string' || Number.isInteger(part))) return undefined;
  // A character and a number add up to a number.
  const mayBeSum =
    op === '+' && typeof left !== typeof right && parts.some((part) => typeof part === 'string' && part.length === 1);
  const text = parts.join('');
  return mayBeSum || text.length > LONGEST_STRING ? undefined : text;
}

/** The result of a binary operator other than `&&`, `||` and `??`. */
export function applyOperator(op: string, left: Constant, right: Constant, node: Node): Constant | undefined {
  if (/^[!=]==?$/.test(op)) {
    const equal = areEqual(left, right, node);
    return equal === undefined ? undefined : equal === op.startsWith('=');
  }
  if (op === '.') return concatenate(left, right, op);
  if (typeof left === 'number' && typeof right === 'number') {
    const order: Record<string, boolean> = {
      '<': left < right,
      '<=': left <= right,
      '>': left > right,
      '>=': left >= right,
    };
    if (op in order) return order[op];
    const result = arithmetic(op, left, right, node);
    // Past this, a fixed-size integer may wrap around.
    const largest = traitsOf(node).integerDivision === 'truncates' ? 2 ** 31 - 1 : Number.MAX_SAFE_INTEGER;
    return result !== undefined && Math.abs(result) <= largest ? result : undefined;
  }
  if (typeof left === 'string' && typeof right === 'string' && /^(not )?in$/.test(op)) {
    return right.includes(left) === (op === 'in');
  }
  return op === '+' && !traitsOf(node).looseScalars ? concatenate(left, right, op) : undefined;
}

/** The result of a standard method of strings. */
export function applyMethod(name: string, text: string, [first, second]: Constant[], node: Node): Constant | undefined {
  // Some languages count bytes, and others characters.
  if (/[^\0-\x7f]/.test(text)) return undefined;
  if (first === undefined) {
    if (/^(len|length|size|strlen)$/i.test(name)) return text.length;
    if (/^(to_?)?(lower|down)(case)?(Invariant)?$|^strtolower$/i.test(name)) return text.toLowerCase();
    if (/^(to_?)?up(per)?(case)?(Invariant)?$|^strtoupper$/i.test(name)) return text.toUpperCase();
    if (/^(trim|strip)$/i.test(name)) return text.trim();
    if (/^(is_?empty|empty\?)$/i.test(name)) return text === '';
    return /^(to_?string|to_s|to_owned|intern|freeze)$/i.test(name) ? text : undefined;
  }
  if (typeof first === 'number') {
    if (name === 'charAt') return text[first];
    const isRange = name === 'substring' && first >= 0 && traitsOf(node).family !== 'csharp';
    return isRange && typeof second !== 'string' ? text.substring(first, Number(second ?? text.length)) : undefined;
  }
  if (typeof first !== 'string' || second !== undefined) return undefined;
  if (/^equals$/i.test(name)) return text === first;
  if (name === 'equalsIgnoreCase') return text.toLowerCase() === first.toLowerCase();
  if (/^(contains|includes|include\?)$/i.test(name)) return text.includes(first);
  if (/^starts?_?with\??$/i.test(name)) return text.startsWith(first);
  if (/^ends?_?with\??$/i.test(name)) return text.endsWith(first);
  if (/^indexOf$/i.test(name)) return text.indexOf(first);
  return name === 'concat' ? concatenate(text, first, '.') : undefined;
}
