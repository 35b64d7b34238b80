import type { Node } from '../languages/program.ts';
import type { Mask, SourceKind } from './vocabulary.ts';

/** Stands in a text for a part that is not known. */
export const HOLE = '\0';
/** Stands in a text between the items of a list. */
export const GAP = '\x01';

/** How sure it is that the data arrives: plainly, through code that probably passes it on, or through anything. */
export type Doubt = 0 | 1 | 2;

/** Data from one origin, on its way through the program. */
export interface Taint {
  /** An `argument` or a `shared` variable stands for whatever the callers, or the writers, put there. */
  kind: SourceKind | 'custom' | 'argument' | 'shared';
  origin: Node;
  /** Names the origin. */
  key: string;
  /** The properties read from the origin. */
  fields: readonly string[];
  /** Nothing but reading properties has happened to it. */
  direct: boolean;
  cleaned: Mask;
  doubt: Doubt;
  /** The text before it, once it is part of a longer string or a list. */
  lead: string | undefined;
  trail: readonly Node[];
}

/** What is known about an expression. Never changed in place. */
export interface Value {
  taints: readonly Taint[];
  text?: string;
  /** Properties that were set by name; `taints` covers all others. */
  fields?: ReadonlyMap<string, Value>;
}

export const CLEAN: Value = { taints: [] };

// These bounds keep the cost of each expression constant.
const MAX_TAINTS = 8;
const MAX_FIELDS = 24;
const MAX_TRAIL = 8;
const MAX_TEXT = 240;
const MAX_NESTING = 3;

export function fromOrigin(kind: Taint['kind'], origin: Node, key = `${kind}@${origin.start}`): Value {
  return {
    taints: [{ kind, origin, key, fields: [], direct: true, cleaned: 0, doubt: 0, lead: undefined, trail: [] }],
  };
}

export function identity(taint: Taint): string {
  return taint.fields.length === 0 ? taint.key : `${taint.key}.${taint.fields.join('.')}`;
}

function clip(text: string): string {
  return text.length > MAX_TEXT ? text.slice(0, MAX_TEXT / 2) + HOLE + text.slice(-MAX_TEXT / 2) : text;
}

export function isStandIn({ kind }: Taint): boolean {
  return kind === 'argument' || kind === 'shared';
}

function weakness(taint: Taint): number {
  return (taint.cleaned ? 8 : 0) + 2 * taint.doubt + (isStandIn(taint) ? 1 : 0);
}

export function distinct(taints: readonly Taint[]): readonly Taint[] {
  if (taints.length < 2) return taints;
  const kept = new Map<string, Taint>();
  for (const taint of taints) {
    const id = `${identity(taint)}:${taint.cleaned}:${taint.lead?.slice(-3)}`;
    if (taint.doubt < (kept.get(id)?.doubt ?? 3)) kept.set(id, taint);
  }
  return [...kept.values()].sort((a, b) => weakness(a) - weakness(b)).slice(0, MAX_TAINTS);
}

/** With those of its properties. */
export function allTaints(value: Value, depth = 0): readonly Taint[] {
  if (!value.fields || depth >= MAX_NESTING) return value.taints;
  return distinct([...value.taints, ...[...value.fields.values()].flatMap((inner) => allTaints(inner, depth + 1))]);
}

export function mapTaints(value: Value, change: (taint: Taint) => Taint | readonly Taint[], depth = 0): Value {
  if (!value.fields)
    return value.taints.length === 0 ? value : { ...value, taints: distinct(value.taints.flatMap(change)) };
  const fields = depth < MAX_NESTING ? [...value.fields] : [];
  return {
    ...value,
    taints: distinct(value.taints.flatMap(change)),
    fields: new Map(fields.map(([name, inner]) => [name, mapTaints(inner, change, depth + 1)])),
  };
}

export function either(a: Value, b: Value, depth = 0): Value {
  if (a === b || b === CLEAN) return a;
  if (a === CLEAN) return b;
  const merged: Value = {
    taints: distinct([...a.taints, ...b.taints]),
    text: (a.text?.length ?? -1) >= (b.text?.length ?? -1) ? a.text : b.text,
  };
  if ((!a.fields && !b.fields) || depth >= MAX_NESTING) return merged;
  const names = [...new Set([...(a.fields?.keys() ?? []), ...(b.fields?.keys() ?? [])])].slice(0, MAX_FIELDS);
  return { ...merged, fields: new Map(names.map((name) => [name, either(field(a, name), field(b, name), depth + 1)])) };
}

export function anyOf(values: readonly Value[]): Value {
  return values.reduce((merged, value) => either(merged, value), CLEAN);
}

/** Something computed from these values. */
export function derived(values: readonly Value[], doubt: Doubt = 0, cleaned: Mask = 0): Value {
  const taints = values.flatMap((value) => allTaints(value));
  if (taints.length === 0) return CLEAN;
  const changed = (taint: Taint): Taint => ({
    ...taint,
    direct: false,
    doubt: Math.max(taint.doubt, doubt) as Doubt,
    cleaned: taint.cleaned | cleaned,
  });
  return { taints: distinct(taints.map(changed)) };
}

/** The values side by side, as in a string or, with GAP between them, a list. */
export function joined(parts: readonly Value[], separator = ''): Value {
  let text = '';
  const taints: Taint[] = [];
  for (const [index, part] of parts.entries()) {
    if (index > 0) text += separator;
    for (const taint of allTaints(part))
      taints.push({ ...taint, direct: false, lead: clip(text + (taint.lead ?? '')) });
    text = clip(text + (part.text ?? HOLE));
  }
  return { taints: distinct(taints), text };
}

export function constant(text: string): Value {
  return { taints: [], text: clip(text) };
}

/** Any one item of a list, or any property of an object. */
export function element(value: Value): Value {
  const taints = allTaints(value).map((taint) => {
    const own = taint.lead?.slice(taint.lead.lastIndexOf(GAP) + 1);
    return { ...taint, direct: false, lead: own || undefined };
  });
  return taints.length === 0 ? CLEAN : { taints };
}

export function field(value: Value, name: string): Value {
  const known = value.fields?.get(name);
  if (known || value.taints.length === 0) return known ?? CLEAN;
  const deeper = (taint: Taint): Taint =>
    taint.direct && taint.fields.length < MAX_NESTING ? { ...taint, fields: [...taint.fields, name] } : taint;
  return { taints: value.taints.map(deeper) };
}

export function withField(value: Value, [name, ...deeper]: readonly string[], assigned: Value): Value {
  if (name === undefined) return assigned;
  if ((value.fields?.size ?? 0) >= MAX_FIELDS && !value.fields?.has(name)) return either(value, derived([assigned], 1));
  if (value === CLEAN && assigned === CLEAN) return CLEAN;
  return { ...value, fields: new Map(value.fields).set(name, withField(field(value, name), deeper, assigned)) };
}

export function passing(value: Value, node: Node): Value {
  return mapTaints(value, (taint) => ({ ...taint, trail: [...taint.trail.slice(1 - MAX_TRAIL), node] }));
}

/** What a stand-in becomes once it is known what it stood for. */
export function substituted(standIn: Taint, actual: Value): Taint[] {
  return allTaints(standIn.fields.reduce(field, actual)).map((taint) => ({
    ...taint,
    direct: taint.direct && standIn.direct,
    cleaned: taint.cleaned | standIn.cleaned,
    doubt: Math.max(taint.doubt, standIn.doubt) as Doubt,
    lead: standIn.lead === undefined ? taint.lead : clip(standIn.lead + (taint.lead ?? '')),
    trail: [...taint.trail, ...standIn.trail].slice(-MAX_TRAIL),
  }));
}
