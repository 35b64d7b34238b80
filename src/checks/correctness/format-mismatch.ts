import type { Node } from '../../languages/program.ts';
import type { Traits } from '../../languages/traits-type.ts';
import { traitsOf } from '../../languages/traits.ts';
import { originOf } from '../../semantic/definitions.ts';
import { argumentsOf, isCall, isLiteral, sidesOf, termsOf } from '../../semantic/expressions.ts';
import { calleeOf } from '../../semantic/functions.ts';
import { child, dottedName, receiverOf } from '../../syntax/nodes.ts';
import { codeOf, isC, matchAt, pieceOf, quote, sourceTool } from '../match.ts';
import { writtenTypeOf } from '../shared/c-library.ts';
import {
  type Counter,
  countBraces,
  countEmptyBraces,
  numberedParameters,
  percentCounter,
  scannedConversions,
} from '../shared/placeholders.ts';
import type { Match } from '../tool.ts';

interface Formatter {
  /** By its dotted name. */
  callee: RegExp;
  /** Of the format among the arguments. */
  position: number;
  count: Counter;
  /** With no further arguments, the text is left as it is. */
  isOptional?: boolean;
  /** An exception may follow the values. */
  takesError?: boolean;
}

const FORMATTERS: Partial<Record<Traits['family'], Formatter[]>> = {
  c: [
    { callee: /^printf$/, position: 0, count: percentCounter('m') },
    { callee: /^([fsd]printf|syslog)$/, position: 1, count: percentCounter('m') },
    { callee: /^snprintf$/, position: 2, count: percentCounter('m') },
  ],
  go: [
    { callee: /\.(S?[pP]rint|Error|Fatal|Panic|Debug|Info|Warn|Warning|Log)f$/, position: 0, count: percentCounter() },
    { callee: /\.(Fprint|Wrap)f$/, position: 1, count: percentCounter() },
  ],
  java: [
    { callee: /^String\.format$|\.printf$/, position: 0, count: percentCounter('n') },
    {
      callee: /(^|\.)log(ger)?\.(trace|debug|info|warn|error)$/i,
      position: 0,
      count: countEmptyBraces,
      takesError: true,
    },
  ],
  kotlin: [{ callee: /^(String\.format|Timber\.[vdiwe])$/, position: 0, count: percentCounter('n') }],
  csharp: [{ callee: /^[sS]tring\.Format$|\.AppendFormat$/, position: 0, count: countBraces }],
  php: [{ callee: /^s?printf$/, position: 0, count: percentCounter() }],
  python: [
    {
      callee: /(^|[._])log(ger|ging)?\.(debug|info|warn|warning|error|exception|critical)$/i,
      position: 0,
      count: (format) => (format.includes('{') ? undefined : percentCounter()(format)),
      isOptional: true,
    },
  ],
};
/** What `scanf` stores for each conversion. */
const STORED_TYPES: Record<string, string> = {
  '%f': 'float',
  '%lf': 'double',
  '%d': 'int',
  '%u': 'int',
  '%ld': 'long',
  '%lu': 'long',
  '%hd': 'short',
  '%hu': 'short',
};
const INSERT = /^\s*insert\s+into\s+[^\s(]+\s*\(([\w\s,`"]+)\)\s*values\s*\(([\w\s,?$:@]+)\)/i;
const SQL = /^\s*(select|insert|update|delete|with)\b/i;

/** The text of a literal, or of a sum of literals. */
function literalText(node: Node | undefined): string | undefined {
  const terms = node ? termsOf(node, node.program.language === 'php' ? '.' : '+') : [];
  const isText = terms.length > 0 && terms.every((term) => term.kind === 'string' && isLiteral(term));
  return isText ? terms.map(({ value }) => value).join('') : undefined;
}

/** In C, a macro such as `PRIu64` can stand among the literals of a format. */
function hasMacro(format: Node): boolean {
  const { text } = format.program;
  return (
    isC(format) &&
    (/\w/.test(codeOf(format).replace(/"(\\.|[^"\\])*"/g, '')) || /^\s*\w/.test(text.slice(format.end, format.end + 9)))
  );
}

function isSpread(value: Node): boolean {
  return (
    /^\*|^\.\.\.|\.\.\.$/.test(codeOf(value)) || /^\s*\.\.\./.test(value.program.text.slice(value.end, value.end + 9))
  );
}

function miscount(format: Node, wanted: number | undefined, values: Node[]): Match[] {
  if (wanted === undefined || wanted === values.length || values.some(isSpread)) return [];
  // One array can hold all the values.
  const [only, other] = values;
  if (
    only &&
    !other &&
    wanted > 1 &&
    /^(java|csharp)$/.test(format.program.language) &&
    (only.kind === 'list' || /\[\]|arg|param|values|array/i.test(`${codeOf(only)} ${writtenTypeOf(only)}`))
  )
    return [];
  // In Go, one call can give several.
  if (only?.kind === 'call' && !other && wanted > 1 && format.program.language === 'go') return [];
  const takes = `takes ${wanted} ${wanted === 1 ? 'value' : 'values'} and is given ${values.length}`;
  return [matchAt(format, { format, problem: takes })];
}

function formattingCall(call: Node): Match[] {
  const all = argumentsOf(call);
  const receiver = receiverOf(call);
  if (call.name === 'format' && call.program.language === 'python' && receiver) {
    const text = all.some(({ kind }) => kind === 'pair') ? undefined : literalText(receiver);
    return text === undefined ? [] : miscount(receiver, countBraces(text), all);
  }
  if (!all.some(({ kind }) => kind === 'string' || kind === 'binary')) return [];
  const name = dottedName(child(call, 'callee')) ?? `.${call.name}`;
  const formatter = FORMATTERS[traitsOf(call).family]?.find(({ callee }) => callee.test(name));
  const format = formatter && all[formatter.position];
  const text = literalText(format);
  if (
    !formatter ||
    !format ||
    text === undefined ||
    calleeOf(call) ||
    hasMacro(format) ||
    // Some loggers take a subject before the format.
    (!text.includes('%') && !!literalText(all[formatter.position + 1])?.includes('%'))
  )
    return [];
  const values = all.slice(formatter.position + 1).filter(({ kind }) => kind !== 'pair');
  const wanted = formatter.count(text);
  if (formatter.isOptional && values.length === 0 && !/%[sdr]\b/.test(text)) return [];
  return formatter.takesError && wanted === values.length - 1 ? [] : miscount(format, wanted, values);
}

/** Python's `"%s of %s" % (a, b)`. */
function percentOperator(node: Node): Match[] {
  const [format, given] = node.op === '%' ? sidesOf(node) : [];
  const text = literalText(format);
  if (!format || !given || text === undefined) return [];
  return given.syntax === 'tuple' || given.kind === 'string'
    ? miscount(format, percentCounter()(text), given.kind === 'list' ? given.children : [given])
    : [];
}

/** `%f` stores a float, and `%lf` a double. */
function scannedType(call: Node): Match[] {
  const [format, ...targets] = argumentsOf(call).slice(call.name === 'scanf' ? 0 : 1);
  const text = literalText(format);
  if (!format || text === undefined || hasMacro(format)) return [];
  const conversions = scannedConversions(text);
  if (conversions.length !== targets.length) return miscount(format, conversions.length, targets);
  return targets.flatMap((target, at) => {
    const written =
      target.op === '&' && target.children[0] ? `${writtenTypeOf(target.children[0])}*` : writtenTypeOf(target);
    const conversion = conversions[at]?.replace(/\d/g, '') ?? '';
    const stored = STORED_TYPES[conversion];
    const type = written.replace(/^(un)?signed |\s*\*$/g, '');
    if (!stored || !written.endsWith('*') || !Object.values(STORED_TYPES).includes(type) || type === stored) return [];
    return matchAt(format, {
      format,
      problem: `stores a ${stored} with \`${conversion}\`, but \`${quote(target)}\` points to a ${type}`,
    });
  });
}

/** A query whose `$n` leave a gap, or are not as many as the values that follow it. */
function queryParameters(call: Node): Match[] {
  const all = argumentsOf(call);
  const at = call.program.language === 'go' && /^(ctx|context)/i.test(all[0] ? codeOf(all[0]) : '') ? 1 : 0;
  const query = all[at] && originOf(all[at]);
  const text = literalText(query);
  const numbers = text && SQL.test(text) ? numberedParameters(text) : [];
  if (!query || !text || numbers.length === 0) return [];
  const highest = Math.max(...numbers);
  const distinct = new Set(numbers);
  if (highest > distinct.size) {
    const missing = [...distinct, 0].map((number) => number + 1).filter((number) => !distinct.has(number));
    const problem = `uses $${highest} but not $${Math.min(...missing)}, so the database refuses it`;
    return [matchAt(pieceOf(query, codeOf(query).indexOf(`$${highest}`), 1), { format: query, problem })];
  }
  const rest = all.slice(at + 1);
  const values = call.program.language === 'go' ? rest : rest[0]?.kind === 'list' ? rest[0].children : undefined;
  return values && !values.some((value) => /pgx\./.test(codeOf(value))) ? miscount(query, highest, values) : [];
}

/** An `INSERT` that names more or fewer columns than it has placeholders. */
function insertedValues(literal: Node): Match[] {
  const [, columns, values] = INSERT.exec(literal.value ?? '') ?? [];
  const [named, given] = [columns, values].map((list) => list?.split(',').length);
  if (named === given || literal.children.length > 0) return [];
  return [matchAt(literal, { format: literal, problem: `names ${named} columns and gives ${given} values` })];
}

export const formatMismatch = sourceTool(
  'format-mismatch',
  'The placeholders of a format or a query do not fit the values that it is given.',
  (program, code) => [
    ...code.all('call').flatMap((call) => {
      if (isC(call) && isCall(call, /^[fs]?scanf$/)) return scannedType(call);
      return isCall(call, /^(query|Query(Row)?|Exec)(Context)?$/) ? queryParameters(call) : formattingCall(call);
    }),
    ...code.all('string').flatMap(insertedValues),
    ...(program.language === 'python' ? code.all('binary').flatMap(percentOperator) : []),
  ],
);
