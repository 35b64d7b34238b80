interface Table<Key, Result> {
  get(key: Key): Result | undefined;
  set(key: Key, result: Result): unknown;
}

/** The table's entry, computed if it has none yet. */
export function remember<Key, Result>(table: Table<Key, Result>, key: Key, compute: () => Result): Result {
  let result = table.get(key);
  if (result === undefined) table.set(key, (result = compute()));
  return result;
}
