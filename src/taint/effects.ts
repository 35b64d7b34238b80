import { patternOf, safeWhenCaptured } from '../frameworks/characters.ts';
import { type Effect, maskOf } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import { constantOf } from '../semantic/constants.ts';
import { originOf } from '../semantic/definitions.ts';
import { concatenated, formatted, isList, listJoined, replaced } from './text.ts';
import {
  ANY,
  CLEAN,
  GAP,
  KEYS,
  type Value,
  anyOf,
  anywhereInList,
  derived,
  either,
  field,
  flat,
  listOf,
  mapTaints,
  sideBySide,
  survivesDecoding,
  withField,
  withKey,
} from './value.ts';

/** A call of a library's function, with the operands that its pattern selects. */
export interface Operands {
  nodes: (Node | undefined)[];
  values: Value[];
  /** Gives its callback this, and tells what that returns. Undefined where it has none. */
  callback(input: Value): Value | undefined;
  /** The items that its callback accepts. */
  accepted(items: Value): Value;
  /** Gives the first operand a new value, and returns that. */
  update(value: Value): Value;
}

function keyIn(node: Node | undefined): string {
  return String((node && constantOf(node)) ?? ANY);
}

function withItems(list: Value, added: Value[]): Value {
  return list.items ? listOf([...list.items, ...added]) : sideBySide([list, ...added], GAP);
}

function passes({ values }: Operands): Value {
  const [first = CLEAN] = values;
  return { ...derived(values), text: values.length === 1 ? flat(first).text : undefined };
}

function replace(
  { nodes: [, pattern], values: [subject = CLEAN, , put = CLEAN], callback }: Operands,
  all: boolean,
): Value {
  const everywhere = all || !!(pattern && originOf(pattern).op?.includes('g'));
  return replaced(subject, pattern, callback(derived([subject], 1)) ?? put, everywhere);
}

function captured(text: Value, written: Node | undefined): Value {
  const pattern = patternOf(written);
  return derived([text], 1, pattern === undefined ? 0 : safeWhenCaptured(pattern));
}

function remove({ nodes, values: [container = CLEAN], update }: Operands): Value {
  const key = nodes[1] && constantOf(nodes[1]);
  const { items, fields } = container;
  if (items) update(typeof key === 'number' ? listOf(items.toSpliced(key, 1)) : flat(container));
  else if (fields && typeof key === 'string') update(withField(container, [key], CLEAN));
  return field(container, keyIn(nodes[1]));
}

/** A list of unknown length whose items are like this one. */
function many(item: Value): Value {
  const hasParts = item.fields || item.items || item.taints.some(({ direct }) => direct);
  return hasParts ? { taints: [], fields: new Map([[ANY, item]]) } : anywhereInList(item);
}

export const EFFECT_OF: Record<Effect, (operands: Operands) => Value> = {
  same: ({ values }) => anyOf(values),
  passes,
  decodes: (operands) =>
    mapTaints(passes(operands), (taint) => ({ ...taint, decoded: true, cleaned: survivesDecoding(taint.cleaned) })),
  captures: ({ nodes: [, pattern], values: [value = CLEAN] }) => captured(value, pattern),
  capturesInto: ({ nodes: [, , pattern], values: [, value = CLEAN], update }) => {
    update(captured(value, pattern));
    return CLEAN;
  },
  concat: ({ values }) => concatenated(values),
  format: ({ values: [template = CLEAN, ...values] }) => formatted(template, values),
  replace: (operands) => replace(operands, true),
  replaceFirst: (operands) => replace(operands, false),
  path: ({ values }) => (values.length === 1 ? (values[0] ?? CLEAN) : sideBySide(values, '/')),
  rootedPath: ({ values }) => {
    const path = sideBySide(values, '/');
    const isRooted = /^\/+\0$/.test(path.text ?? '');
    return isRooted ? derived([path], 0, maskOf('path')) : path;
  },
  join: ({ nodes: [first], values: [one = CLEAN, other = CLEAN] }) =>
    // Python's separator comes first.
    first?.kind === 'string' || (isList(other) && !isList(one))
      ? listJoined(other, one.text)
      : listJoined(one, other.text),
  list: ({ values }) => (values.length === 1 && values[0]?.items ? values[0] : listOf(values)),
  map: ({ values }) => anyOf([{ taints: [], fields: new Map() }, ...values]),
  extended: ({ values: [list = CLEAN, ...added] }) => withItems(list, added),
  get: ({ nodes, values: [container = CLEAN, , otherwise = CLEAN] }) =>
    // An empty default would hide that a setting's text comes before the data.
    either(field(container, keyIn(nodes[1])), otherwise.text === '' ? CLEAN : otherwise),
  element: ({ values: [container = CLEAN], callback }) => {
    callback(field(container, ANY));
    return field(container, ANY);
  },
  keys: ({ values: [object = CLEAN] }) => many(field(object, KEYS)),
  entries: ({ values: [object = CLEAN] }) => many(listOf([field(object, KEYS), field(object, ANY)])),
  add: ({ values: [list = CLEAN, ...added], update }) => {
    update(withItems(list, added));
    return CLEAN;
  },
  addAll: ({ values, update }) =>
    update(
      sideBySide(
        values.filter(({ items }) => items?.length !== 0),
        GAP,
      ),
    ),
  prepend: ({ values: [list = CLEAN, ...added], update }) => {
    update(list.items ? listOf([...added, ...list.items]) : sideBySide([...added, list], GAP));
    return CLEAN;
  },
  append: ({ values, update }) => update(sideBySide(values)),
  put: ({ nodes, values: [container = CLEAN, key = CLEAN, value = CLEAN], update }) =>
    update(withKey(withField(container, [keyIn(nodes[1])], value), key)),
  remove,
  fill: ({ values: [, ...given], update }) => {
    update(anyOf(given));
    return CLEAN;
  },
  print: ({ values: [, template = CLEAN, ...values], update }) => {
    update(formatted(template, values));
    return CLEAN;
  },
  appendFormat: ({ values: [builder = CLEAN, template = CLEAN, ...values], update }) => {
    const text = formatted(template, values);
    update(sideBySide([builder, text]));
    return text;
  },
  each: ({ values: [container = CLEAN], callback }) => {
    callback(field(container, ANY));
    return container;
  },
  transform: ({ values: [container = CLEAN], callback }) => many(callback(field(container, ANY)) ?? container),
  filter: ({ values: [container = CLEAN], callback, accepted }) => {
    callback(field(container, ANY));
    return accepted(flat(container));
  },
  then: ({ values: [value = CLEAN], callback }) => callback(value) ?? value,
};
