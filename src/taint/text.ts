import { defendedBy, patternOf, safeWithout, safeWithoutMatches } from '../frameworks/characters.ts';
import { type Mask, maskOf } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { textOf } from '../syntax/nodes.ts';
import {
  ANY,
  CLEAN,
  GAP,
  HOLE,
  type Value,
  constant,
  derived,
  either,
  field,
  flat,
  mapTaints,
  sideBySide,
} from './value.ts';

const PLACEHOLDER = /%(?:\d+\$)?[-+#\d.]*(?:\(\w+\))?[a-z]|\{[\w:!?.]*\}/gi;
/** A number's place, or one that quotes what it is given. */
const SAFE_PLACEHOLDER = /^%.*[dfxqIL]$/;

/** A string literal, with the values of the expressions inside it. */
export function interpolated(node: Node, valueOf: (inner: Node) => Value): Value {
  const whole = node.value ?? '';
  if (node.children.length === 0) return constant(whole);
  const parts: Value[] = [];
  let at = 0;
  for (const inner of node.children.toSorted((a, b) => a.start - b.start)) {
    const written = textOf(node.program, inner);
    const start = Math.max(at, holeAt(whole, written, at));
    parts.push(constant(whole.slice(at, start).replace(/^\}|[$#]?\{\s*$/g, '')), valueOf(inner));
    at = start + written.length;
  }
  return sideBySide([...parts, constant(whole.slice(at).replace(/^\}/, ''))]);
}

/** Where an interpolated expression stands in its string, passing over the same word in the text around it. */
function holeAt(whole: string, written: string, from: number): number {
  const braced = whole.indexOf(`{${written}`, from);
  return braced >= 0 && !written.startsWith('$') ? braced + 1 : whole.indexOf(written, from);
}

/** Puts the values in a format string's places. */
export function formatted(template: Value, given: readonly Value[]): Value {
  const values = (given.length === 1 && given[0]?.items) || given;
  const [first = '', ...between] = template.text?.split(PLACEHOLDER) ?? [];
  const parts = (template.text?.match(PLACEHOLDER) ?? []).flatMap((place, index) => {
    const name = /[({]([a-z_]\w*)/i.exec(place)?.[1] ?? '';
    const named = values.find((value) => value.fields?.has(name))?.fields?.get(name);
    const numbered = /^\{(\d+)/.exec(place)?.[1] ?? Number(/^%(\d+)\$/.exec(place)?.[1] ?? index + 1) - 1;
    const value = named ?? values[Number(numbered)] ?? (values.length === 1 ? field(values[0] ?? CLEAN, ANY) : CLEAN);
    return [SAFE_PLACEHOLDER.test(place) ? CLEAN : value, constant(between[index] ?? '')];
  });
  // A database driver's `format` escapes what it puts in place of each `?`.
  const unplaced = parts.length === 0 && !template.text?.includes('?') ? values : [];
  return either(sideBySide([constant(first), ...parts, ...unplaced]), derived([template]));
}

export function listJoined(list: Value, separator = ' '): Value {
  if (list.items) return sideBySide(list.items, separator);
  const spelled = mapTaints(derived([list]), (taint) => ({
    ...taint,
    separator,
    lead: (taint.lead ?? HOLE + separator).replaceAll(GAP, separator),
  }));
  return { ...spelled, text: list.text?.replaceAll(GAP, separator) };
}

export function isList(value: Value): boolean {
  return !!value.items || !!value.text?.includes(GAP);
}

/** Text after text, or a list after a list. */
export function concatenated(parts: readonly Value[]): Value {
  if (!parts.some(isList)) return sideBySide(parts);
  const filled = parts.filter(({ items }) => items?.length !== 0);
  return sideBySide(filled, GAP);
}

/** What replacing every match of this pattern, or every one of these strings, makes a text safe for. */
function removing(pattern: Node): { cleaned: Mask; doubted: Mask } {
  const written = originOf(pattern);
  const words = (/^(list|map)$/.test(written.kind) ? written.children : [written]).map(constantOf);
  const sought = patternOf(written) ?? words.join('|');
  const isPlain = written.kind !== 'regex' && !/[[\\|]./.test(sought);
  const cleaned =
    isPlain || words.length > 1 ? safeWithout((character) => words.includes(character)) : safeWithoutMatches(sought);
  const leavesSubstitution = /^\[[;&|]+\]$/.test(sought) ? maskOf('shell', 'program') : 0;
  return {
    // Inside single quotes, a shell reads nothing but the closing quote.
    cleaned: cleaned | (sought === "'" ? maskOf('shell') : 0) | (sought === '..' ? maskOf('path') : 0),
    // Taking out `../` or one tag is known not to be enough.
    doubted: /script/i.test(sought) ? 0 : defendedBy(sought) & ~maskOf('path', 'upload') & ~leavesSubstitution,
  };
}

/** A pattern that repeats at the start takes out all that is there, such as each `../` of a normalised path. */
function removingStart(pattern: Node): { cleaned: Mask; doubted: Mask } {
  const sought = patternOf(pattern) ?? '';
  return { cleaned: 0, doubted: /^\^.*([+*]|\{2,\})$/.test(sought) ? defendedBy(sought) : 0 };
}

export function replaced(subject: Value, pattern: Node | undefined, inserted: Value, everywhere: boolean): Value {
  const isKnown = !!pattern && (patternOf(pattern) !== undefined || /^(list|map)$/.test(originOf(pattern).kind));
  const { cleaned = 0, doubted = 0 } = !isKnown ? {} : everywhere ? removing(pattern) : removingStart(pattern);
  const { text } = flat(subject);
  // A slash that becomes the system's own separator still separates.
  const separates =
    inserted.text === undefined ? !!pattern && constantOf(pattern) === '/' : /^[\\/]+$/.test(inserted.text);
  const kept = derived([subject], isKnown ? 0 : 1, separates ? cleaned & ~maskOf('path', 'upload') : cleaned, doubted);
  return either({ ...kept, text }, sideBySide([constant(text ?? HOLE), derived([inserted], 1)]));
}
