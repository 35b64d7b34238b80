/** A base class whose constructor returns its argument, so that a subclass adds its private fields to that object. */
const Existing = function (target: object): object {
  return target;
} as unknown as new (target: object) => object;

/** A linked list, since an object seldom has more than two results and an array reserves room for seventeen. */
interface Entry {
  compute: unknown;
  result: unknown;
  next: Entry | undefined;
}

/**
 * Results kept on the object that they describe, unseen by copies and comparisons. A WeakMap would do the same, but with
 * an entry for each syntax node it makes garbage collection a quarter of a large review.
 */
class Remembered extends Existing {
  #first: Entry | undefined;

  static get<Key extends object, Result>(key: Key, compute: (key: Key) => Result): Result {
    const holder = #first in key ? key : new Remembered(key);
    for (let entry = holder.#first; entry; entry = entry.next)
      if (entry.compute === compute) return entry.result as Result;
    const result = compute(key);
    holder.#first = { compute, result, next: holder.#first };
    return result;
  }
}

/** Computes once for each object, for as long as that object lives. */
export function memo<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  return (key) => Remembered.get(key, compute);
}
