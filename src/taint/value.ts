import { memo } from '../core/memo.ts';
import { type Mask, type SourceKind, maskOf } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';

/** The sinks that take a path, and those that take an address. */
export const PATH = maskOf('path', 'upload');
export const ADDRESS = maskOf('url', 'redirect');

/** Stands in a text for a part that is not known. */
export const HOLE = '\0';
/** Stands in a text between the items of a list. */
export const GAP = '\x01';
/** The field name for any item of a list or any property of an object. */
export const ANY = '*';

/** The field name for an object's keys. */
export const KEYS = '#keys';

/** How sure it is that the data arrives: plainly, through code that probably passes it on, or through anything. */
export type Doubt = 0 | 1 | 2;

/** A function that was given the data and may have checked it. Its code is read when summaries are linked. */
export interface PendingCheck {
  call: Node;
  argument: Node;
  /** What the call gave on this path; `returns` where it only did not throw. */
  outcome: boolean | 'returns';
  /** What its name suggests, for when its code cannot be read. */
  guess: Mask;
  /** The fields read from the argument since. */
  fields: readonly string[];
}

/** What tests have shown about some data. */
export interface Checked {
  cleaned: Mask;
  /** The sinks that it is probably safe for. */
  doubted: Mask;
  pending: readonly PendingCheck[];
}

/** Data from one origin, on its way through the program. */
export interface Taint extends Checked {
  /** Besides the sources, these stand for a parameter's argument, a call's result, and what other functions wrote. */
  kind: SourceKind | 'argument' | 'result' | 'shared';
  origin: Node;
  /** The source is this property of the origin, as in `const { body: { name } } = req`. */
  property?: string;
  /** Which of a call's several results it stands for. */
  position?: string;
  /** It stands for what the call put into this argument or receiver, and not for the call's result. */
  filled?: Node;
  /** It is a list that was joined with this separator. */
  separator?: string;
  /** Equal for every mention of the same origin. */
  key: string;
  /** The properties read from the origin. */
  fields: readonly string[];
  /** Nothing but reading properties has happened to it. */
  direct: boolean;
  doubt: Doubt;
  /** A property was read from something made of it, so which part of it arrives is not known. */
  blurred?: boolean;
  /** A step on the way only probably passed it on. */
  guessed?: boolean;
  /** Escaping that came before has been undone. */
  decoded: boolean;
  /** It was parsed into an object of a declared class, whose fields may hold no text. */
  typed: boolean;
  /** The text before it, once it is part of a longer string or a list. */
  lead: string | undefined;
  /** The assignments, reads, calls and parameters that it passed. */
  trail: readonly Node[];
}

/** What is known about an expression. Never changed in place. */
export interface Value {
  taints: readonly Taint[];
  text?: string;
  /** Properties that were set by name; `taints` covers all others. */
  fields?: ReadonlyMap<string, Value>;
  /** A list whose positions are known. It has nothing else. */
  items?: readonly Value[];
  /** The data in its keys, once something was stored under a computed one. Until then, `taints` covers the keys too. */
  keys?: readonly Taint[];
}

export const CLEAN: Value = { taints: [] };
export const UNCHECKED: Checked = { cleaned: 0, doubted: 0, pending: [] };

// These bounds keep the cost of each expression constant.
const MAX_TAINTS = 16;
const MAX_PARTS = 24;
const MAX_TRAIL = 32;
const MAX_PENDING = 8;
const MAX_TEXT = 240;
const MAX_NESTING = 4;

const STAND_INS: Partial<Record<Taint['kind'], number>> = { argument: 1, result: 2, shared: 3 };

export function isSource(taint: Taint): boolean {
  return !STAND_INS[taint.kind];
}

export function fromOrigin(kind: Taint['kind'], origin: Node, key = `${kind}@${origin.start}`): Value {
  const plain = {
    fields: [],
    direct: true,
    doubt: 0 as const,
    decoded: false,
    typed: false,
    lead: undefined,
    trail: [],
  };
  return { taints: [{ kind, origin, key, ...plain, ...UNCHECKED }] };
}

export function doubting(taint: Taint, doubt: Doubt): Taint {
  return taint.doubt >= doubt ? taint : { ...taint, doubt };
}

export function identity({ key, fields }: Pick<Taint, 'key' | 'fields'>): string {
  return fields.length === 0 ? key : `${key}.${fields.join('.')}`;
}

/** Keeps both ends of what is too long. */
function ends<Item>(items: readonly Item[], most: number): readonly Item[] {
  return items.length > most ? [...items.slice(0, most / 2), ...items.slice(-most / 2)] : items;
}

function clip(text: string): string {
  return text.length > MAX_TEXT ? text.slice(0, MAX_TEXT / 2) + HOLE + text.slice(-MAX_TEXT / 2) : text;
}

function weakness(taint: Taint): number {
  return (taint.cleaned ? 16 : 0) + 4 * taint.doubt + (STAND_INS[taint.kind] ?? 0);
}

/** Of the taints that share one, only the surest is kept. */
const outlineOf = memo((taint: Taint): string => {
  const { origin, kind, cleaned, doubted, lead, pending } = taint;
  const place = kind === 'result' ? origin.start : '';
  return `${identity(taint)} ${place} ${cleaned} ${doubted} ${lead?.slice(-4)} ${pending.map(({ call }) => call.start)}`;
});

function distinct(taints: readonly Taint[]): readonly Taint[] {
  if (taints.length < 2) return taints;
  const kept = new Map<string, Taint>();
  for (const taint of taints) {
    const id = outlineOf(taint);
    if (taint.doubt < (kept.get(id)?.doubt ?? 3)) kept.set(id, taint);
  }
  const all = [...kept.values()];
  return all.length > MAX_TAINTS ? all.sort((a, b) => weakness(a) - weakness(b)).slice(0, MAX_TAINTS) : all;
}

export function bothChecked(one: Checked, other: Checked): Checked {
  const isNew = ({ call, argument, outcome }: PendingCheck): boolean =>
    !one.pending.some((it) => it.call === call && it.argument === argument && it.outcome === outcome);
  return {
    cleaned: one.cleaned | other.cleaned,
    doubted: one.doubted | other.doubted,
    pending:
      other.pending.length > 0 ? ends([...one.pending, ...other.pending.filter(isNew)], MAX_PENDING) : one.pending,
  };
}

/** A list as one value, with its items side by side. */
export function flat(value: Value): Value {
  return value.items ? sideBySide(value.items, GAP) : value;
}

/** With those of its items and properties. */
export function allTaints(value: Value): readonly Taint[] {
  if (!value.fields) return flat(value).taints;
  return distinct([...value.taints, ...[...value.fields.values()].flatMap(allTaints)]);
}

export function mapTaints(value: Value, change: (taint: Taint) => Taint): Value {
  if (value.items) return { ...value, items: value.items.map((item) => mapTaints(item, change)) };
  if (!value.fields && !value.keys && value.taints.length === 0) return value;
  const fields = value.fields && new Map([...value.fields].map(([name, inner]) => [name, mapTaints(inner, change)]));
  return { ...value, taints: value.taints.map(change), fields, keys: value.keys?.map(change) };
}

function covers(whole: Value, part: Value): boolean {
  const isSameShape = whole.fields === part.fields && whole.items === part.items && whole.keys === part.keys;
  const hasText = part.text === undefined || part.text === whole.text;
  return isSameShape && hasText && part.taints.every((taint) => whole.taints.includes(taint));
}

export function either(a: Value, b: Value): Value {
  if (a === b || b === CLEAN) return a;
  if (a === CLEAN) return b;
  // Most joins meet a value that the other side only added to.
  if (covers(a, b)) return a;
  if (covers(b, a)) return b;
  if (a.items && a.items.length === b.items?.length)
    return { taints: [], items: a.items.map((item, at) => either(item, b.items?.[at] ?? CLEAN)) };
  const [one, other] = [flat(a), flat(b)];
  const merged: Value = {
    taints: distinct([...one.taints, ...other.taints]),
    text: (one.text?.length ?? -1) >= (other.text?.length ?? -1) ? one.text : other.text,
    keys: (a.keys ?? b.keys) && distinct([...field(a, KEYS).taints, ...field(b, KEYS).taints]),
  };
  if (!a.fields && !b.fields) return merged;
  const names = new Set([...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])]);
  return [...names].reduce((map, name) => withField(map, [name], either(field(a, name), field(b, name))), {
    ...merged,
    fields: new Map(),
  } as Value);
}

export function anyOf(values: readonly Value[]): Value {
  return values.reduce(either, CLEAN);
}

/** Something computed from these values. */
export function derived(values: readonly Value[], doubt: Doubt = 0, cleaned: Mask = 0, doubted: Mask = 0): Value {
  const taints = values.flatMap(allTaints).map((taint) => ({
    ...taint,
    direct: false,
    doubt: Math.max(taint.doubt, doubt) as Doubt,
    guessed: taint.guessed || doubt > 0,
    cleaned: taint.cleaned | cleaned,
    doubted: taint.doubted | doubted,
  }));
  return taints.length === 0 ? CLEAN : { taints: distinct(taints) };
}

/** The values one after another, as in a string or, with GAP between them, a list. */
export function sideBySide(parts: readonly Value[], separator = ''): Value {
  let text = '';
  const taints: Taint[] = [];
  for (const [index, written] of parts.entries()) {
    const part = flat(written);
    if (index > 0) text += separator;
    for (const taint of allTaints(part))
      taints.push({ ...taint, direct: false, lead: clip(text + (taint.lead ?? '')) });
    text = clip(text + (part.text ?? HOLE));
  }
  return { taints: distinct(taints), text };
}

/** A list that holds this item at a position that is not known. */
export function anywhereInList(item: Value): Value {
  return { taints: sideBySide([CLEAN, item], GAP).taints };
}

export function constant(text: string): Value {
  return { taints: [], text: clip(text) };
}

/** Objects inside objects are kept apart only so deep. */
function shallow(value: Value, depth: number): Value {
  if (!value.fields && !value.items) return value;
  if (depth <= 1) return derived([value], value.fields ? 1 : 0);
  if (value.items) return { ...value, items: value.items.map((item) => shallow(item, depth - 1)) };
  return {
    ...value,
    fields: new Map([...(value.fields ?? [])].map(([name, inner]) => [name, shallow(inner, depth - 1)])),
  };
}

export function listOf(items: readonly Value[]): Value {
  if (items.length > MAX_PARTS) return sideBySide(items, GAP);
  return { taints: [], items: items.map((item) => shallow(item, MAX_NESTING - 1)) };
}

function deeper(taint: Taint, name: string): Taint {
  const { lead, fields, pending } = taint;
  if (lead?.includes(GAP)) return { ...taint, lead: lead.slice(lead.lastIndexOf(GAP) + 1) || undefined };
  // What is computed from text, such as its words, has keys of its own unless it was parsed.
  if (name === KEYS && !taint.direct && !taint.decoded) return { ...taint, doubt: 2 };
  const isProperty = name !== ANY && !/^\d/.test(name);
  // What unknown code made of the data has properties, so it is a record that the data only helped to find.
  if (isProperty && taint.doubt === 1 && (taint.direct ? /(^|_)id$/i.test(name) : taint.guessed))
    return { ...taint, doubt: 2 };
  if (!taint.direct || fields.length >= MAX_NESTING) return isProperty ? { ...taint, blurred: true } : taint;
  const checks = pending.map((check) => ({ ...check, fields: [...check.fields, name] }));
  return { ...taint, fields: [...fields, name], pending: checks };
}

/** A property, an item by its position, or with ANY any one of them. */
export function field(value: Value, name: string): Value {
  const isPosition = /^\d+$/.test(name);
  if (name === KEYS && value.keys) return { taints: value.keys };
  if (value.items)
    return name === KEYS ? CLEAN : isPosition ? (value.items[Number(name)] ?? CLEAN) : anyOf(value.items);
  const known = value.fields?.get(name) ?? (isPosition ? value.fields?.get(ANY) : undefined);
  if (known) return known;
  const others = value.taints.length > 0 ? { taints: value.taints.map((taint) => deeper(taint, name)) } : CLEAN;
  if (name !== ANY || !value.fields) return others;
  // The key may never be that of the property which holds the data.
  const any = anyOf([...value.fields.values()]);
  return either(others, value.fields.size > 1 ? mapTaints(any, (taint) => doubting(taint, 1)) : any);
}

export function withField(value: Value, [name, ...rest]: readonly string[], assigned: Value): Value {
  if (name === undefined) return assigned;
  const inner = shallow(rest.length > 0 ? withField(field(value, name), rest, assigned) : assigned, MAX_NESTING - 1);
  if (value.items?.[Number(name)]) return { ...value, items: value.items.with(Number(name), inner) };
  if (value.items?.length) return sideBySide([value, inner], GAP);
  const isFull = (value.fields?.size ?? 0) >= MAX_PARTS && !value.fields?.has(name);
  // A key that is not known may be any, so the old content stays.
  if (name === ANY || isFull) {
    const taints = distinct([...value.taints, ...derived([inner], 1).taints]);
    return { ...flat(value), taints, keys: field(value, KEYS).taints };
  }
  return { taints: value.taints, text: value.text, keys: value.keys, fields: new Map(value.fields).set(name, inner) };
}

/** A map that has gained a computed key. */
export function withKey(map: Value, key: Value): Value {
  if (map.items || key.taints.length === 0) return map;
  return { ...map, keys: distinct([...field(map, KEYS).taints, ...key.taints]) };
}

/** One of a Go function's several results, which may come from a call whose code has not been read yet. */
export function resultAt(results: Value, position: string): Value {
  const at = (taint: Taint): Taint => (taint.kind === 'result' && taint.direct ? { ...taint, position } : taint);
  return results.items?.[Number(position)] ?? { ...results, taints: results.taints.map(at) };
}

export function passing(value: Value, node: Node): Value {
  return mapTaints(value, (taint) => ({ ...taint, trail: ends([...taint.trail, node], MAX_TRAIL) }));
}

/** What a stand-in becomes, given one taint of the value that it stood for. */
export function substituted(standIn: Taint, actual: Taint, between: readonly Node[]): Taint {
  const undone = standIn.decoded ? { ...actual, cleaned: survivesDecoding(actual.cleaned) } : actual;
  return {
    ...actual,
    ...bothChecked(undone, standIn),
    direct: actual.direct && standIn.direct,
    doubt: Math.max(actual.doubt, standIn.doubt) as Doubt,
    decoded: actual.decoded || standIn.decoded,
    blurred: actual.blurred || standIn.blurred,
    guessed: actual.guessed || standIn.guessed,
    typed: actual.typed || standIn.typed,
    lead:
      standIn.lead === undefined
        ? actual.lead
        : clip(standIn.lead + (actual.lead ?? '').replaceAll(GAP, standIn.separator ?? GAP)),
    separator: actual.separator ?? standIn.separator,
    trail: ends([...actual.trail, ...between, ...standIn.trail], MAX_TRAIL),
  };
}

/** A value that is safe for a shell too was restricted, and not merely escaped. */
export function survivesDecoding(cleaned: Mask): Mask {
  return cleaned & maskOf('shell') ? cleaned : cleaned & maskOf('nosql', 'custom');
}
