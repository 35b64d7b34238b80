import { child, textOf } from '../syntax/nodes.ts';
import type { Node, Program } from '../languages/program.ts';
import { CLEAN, GAP, HOLE, type Value, constant, derived, either, element, joined, mapTaints } from './value.ts';

const PLACEHOLDER = /%[-+#\d.]*(?:\(\w+\))?[a-z]|\{[\w:!?.]*\}/gi;
/** A number's place, or one that quotes what it is given. */
const SAFE_PLACEHOLDER = /^%.*[dfxqIL]$/;

/** A string literal, with the values of the expressions inside it. */
export function interpolated(program: Program, node: Node, evaluate: (inner: Node) => Value): Value {
  const whole = node.value ?? '';
  if (node.children.length === 0) return constant(whole);
  const parts: Value[] = [];
  let at = 0;
  for (const inner of node.children.toSorted((a, b) => a.start - b.start)) {
    const written = textOf(program, inner);
    const start = Math.max(at, holeAt(whole, written, at));
    parts.push(constant(whole.slice(at, start).replace(/^\}|[$#]?\{\s*$/g, '')), evaluate(inner));
    at = start + written.length;
  }
  return joined([...parts, constant(whole.slice(at).replace(/^\}/, ''))]);
}

/** Where an interpolated expression stands in its string, passing over the same word in the text around it. */
function holeAt(whole: string, written: string, from: number): number {
  const braced = whole.indexOf(`{${written}`, from);
  return braced >= 0 && !written.startsWith('$') ? braced + 1 : whole.indexOf(written, from);
}

/** Puts the values in a format string's places. */
export function formatted(template: Value, values: readonly Value[]): Value {
  const [first = '', ...between] = template.text?.split(PLACEHOLDER) ?? [];
  const parts = (template.text?.match(PLACEHOLDER) ?? []).flatMap((place, index) => {
    const name = /[a-z_]\w+/i.exec(place)?.[0] ?? '';
    const named = values.find((value) => value.fields?.has(name))?.fields?.get(name);
    const value = named ?? values[index] ?? (values.length === 1 ? element(values[0] ?? CLEAN) : CLEAN);
    return [SAFE_PLACEHOLDER.test(place) ? CLEAN : value, constant(between[index] ?? '')];
  });
  // A database driver's `format` escapes what it puts in place of each `?`.
  const unplaced = parts.length === 0 && !template.text?.includes('?') ? values : [];
  return either(joined([constant(first), ...parts, ...unplaced]), derived([template]));
}

export function listJoined(list: Value, separator = ' '): Value {
  const spelled = mapTaints(list, (taint) => ({
    ...taint,
    direct: false,
    lead: (taint.lead ?? HOLE + separator).replaceAll(GAP, separator),
  }));
  return { ...spelled, text: list.text?.replaceAll(GAP, separator) };
}

/** Text after text, or items after a list. */
export function appended(first: Value, ...rest: Value[]): Value {
  return joined([first, ...rest], first.text?.includes(GAP) ? GAP : '');
}

/** The tag gets the text and the values apart, so it can escape them. */
export function isTaggedTemplate(call: Node): boolean {
  const template = child(call, 'argument');
  return template?.syntax === 'template_string' && template.end === call.end;
}
