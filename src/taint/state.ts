import {
  ANY,
  type Checked,
  type Taint,
  type Value,
  allTaints,
  bothChecked,
  either,
  identity,
  mapTaints,
} from './value.ts';

/** A variable or a field, as one function sees it. */
export interface Slot {
  name: string;
  isField: boolean;
  /** What it holds until the function writes it. */
  initial: Value;
}

/** What tests have shown, by the identity of the data. */
export type Checks = ReadonlyMap<string, Checked>;

/** Older tests are forgotten past this many. */
const MAX_CHECKS = 256;

export function commonChecks(one: Checks, other: Checks): Checks {
  if (one === other) return one;
  const common = new Map<string, Checked>();
  for (const [id, a] of one) {
    const b = other.get(id);
    if (!b) continue;
    const pending = a.pending.filter((it) =>
      b.pending.some(({ call, outcome }) => call === it.call && outcome === it.outcome),
    );
    common.set(id, {
      cleaned: a.cleaned & b.cleaned,
      doubted: (a.cleaned | a.doubted) & (b.cleaned | b.doubted),
      pending,
    });
  }
  return common;
}

/** A test of an object covers its properties. */
export function withChecks<Data extends Checked & Pick<Taint, 'key' | 'fields'>>(data: Data, checks: Checks): Data {
  let result = data;
  for (let depth = 0; depth <= data.fields.length; depth++) {
    const found = checks.get(identity({ key: data.key, fields: data.fields.slice(0, depth) }));
    if (!found) continue;
    const pending = found.pending.map((check) => ({ ...check, fields: data.fields.slice(depth) }));
    result = { ...result, ...bothChecked(result, { ...found, pending }) };
  }
  return result;
}

/** What is known at one point of a function. Copies share their tables until one is written. */
export class State {
  private owned = false;

  constructor(
    public checks: Checks = new Map(),
    private values = new Map<Slot, Value>(),
  ) {}

  copy(): State {
    this.owned = false;
    return new State(this.checks, this.values);
  }

  get(slot: Slot): Value {
    return this.values.get(slot) ?? slot.initial;
  }

  written(): Iterable<[Slot, Value]> {
    return this.values;
  }

  set(slot: Slot, value: Value): void {
    if (value === this.get(slot)) return;
    if (!this.owned) this.values = new Map(this.values);
    this.owned = true;
    this.values.set(slot, value);
  }

  check(id: string, checked: Checked): void {
    const known = this.checks.get(id);
    this.checks = new Map([...this.checks].slice(-MAX_CHECKS)).set(id, known ? bothChecked(known, checked) : checked);
  }

  afterChecks(value: Value): Value {
    if (this.checks.size === 0) return value;
    return mapTaints(value, (taint) => (taint.decoded ? taint : withChecks(taint, this.checks)));
  }

  /** Takes in another path to the same point. */
  join(other: State): void {
    this.checks = commonChecks(this.checks, other.checks);
    if (other.values === this.values) return;
    const mine = this.values;
    for (const [slot, value] of mine) {
      const theirs = other.get(slot);
      if (theirs !== value) this.set(slot, either(value, theirs));
    }
    for (const [slot, value] of other.values) if (!mine.has(slot)) this.set(slot, either(slot.initial, value));
  }

  /** A loop that tested each item of a list in every round has tested the list. */
  keepItemChecks(round: State): void {
    for (const [id, checked] of round.checks) {
      if (id.includes(`.${ANY}`)) this.check(id.endsWith(ANY) ? id.slice(0, -2) : id, checked);
    }
  }

  /** Grows while a loop still spreads data. */
  size(): number {
    let count = 0;
    for (const value of this.values.values()) count += new Set(allTaints(value).map(({ key }) => key)).size;
    return count;
  }
}
