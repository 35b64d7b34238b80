/** A base class whose constructor returns its argument, so that a subclass adds its private fields to that object. */
const Existing = function (target: object): object {
  return target;
} as unknown as new (target: object) => object;

/**
 * Results kept on the object that they describe, unseen by copies and comparisons. A WeakMap would do the same, but with
 * an entry for each syntax node it makes garbage collection a quarter of a large review.
 */
class Remembered extends Existing {
  /** Each function that has been applied, followed by its result. There are seldom more than two. */
  readonly #results: unknown[] = [];

  static on(target: object): unknown[] {
    return (#results in target ? (target as Remembered) : new Remembered(target)).#results;
  }
}

/** Computes once for each object, for as long as that object lives. */
export function memo<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return (key) => {
    const results = Remembered.on(key);
    for (let at = 0; at < results.length; at += 2) if (results[at] === compute) return results[at + 1] as Result;
    const result = compute(key);
    results.push(compute, result);
    return result;
  };
}
