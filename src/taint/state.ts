import { append } from '../core/groups.ts';
import { CLEAN, type Taint, type Value, anyOf, mapTaints } from './value.ts';
import type { Mask } from './vocabulary.ts';

/** The variables at one point of a function. A branch holds only what it changed. */
export class State {
  /** No path reaches this point. */
  ended = false;
  private readonly values = new Map<string, Value>();
  /** For each origin, the hazards that checks on the way here have ruled out. */
  private readonly checks = new Map<string, Mask>();

  constructor(private readonly outer?: State) {}

  get(key: string): Value | undefined {
    return this.values.get(key) ?? this.outer?.get(key);
  }

  set(key: string, value: Value): void {
    this.values.set(key, value);
  }

  private checkedFor(origin: string): Mask {
    return this.checks.get(origin) ?? this.outer?.checkedFor(origin) ?? 0;
  }

  check(origin: string, mask: Mask): void {
    this.checks.set(origin, this.checkedFor(origin) | mask);
  }

  /** A check on an object covers its properties. */
  checksOn({ key, fields }: Pick<Taint, 'key' | 'fields'>): Mask {
    let origin = key;
    return fields.reduce((mask, name) => mask | this.checkedFor((origin += `.${name}`)), this.checkedFor(key));
  }

  afterChecks(value: Value): Value {
    if (value.taints.every((taint) => !(this.checksOn(taint) & ~taint.cleaned)) && !value.fields) return value;
    return mapTaints(value, (taint) => ({ ...taint, cleaned: taint.cleaned | this.checksOn(taint) }));
  }

  /** Takes in a loop's body or a callback, which may not run at all. */
  joinOptional(branch: State): void {
    branch.ended = false;
    this.join([branch, new State(this)]);
  }

  /** Takes in branches of this state, which between them cover every way on. */
  join(branches: State[]): void {
    const live = branches.filter((branch) => !branch.ended);
    if (live.length === 0) this.ended = true;
    const values = new Map<string, Value[]>();
    const checks = new Map<string, Mask[]>();
    for (const branch of live) {
      for (const [key, value] of branch.values) append(values, key, branch.afterChecks(value));
      for (const [origin, mask] of branch.checks) append(checks, origin, mask);
    }
    for (const [key, written] of values) {
      const untouched = written.length < live.length ? live.find((branch) => !branch.values.has(key)) : undefined;
      this.set(key, anyOf([...written, untouched?.afterChecks(this.get(key) ?? CLEAN) ?? CLEAN]));
    }
    for (const [origin, masks] of checks) {
      if (masks.length === live.length)
        this.check(
          origin,
          masks.reduce((common, mask) => common & mask),
        );
    }
  }
}
