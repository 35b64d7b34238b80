import fc from 'fast-check';

const pathsIn = (value: unknown): string[][] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => [[key], ...pathsIn(inner).map((path) => [key, ...path])])
    : [];

const AWKWARD = [undefined, null, '', ' ', '\0', '\n', '__proto__', '../x', '%', -1, 0, 0.5, 1e9, 1e21, [], {}, [[]]];

/** A sound JSON document with one value, at any depth, removed or replaced. */
export function damaged(sound: object) {
  const values = fc.oneof(
    { arbitrary: fc.constantFrom<unknown>(...AWKWARD), weight: 3 },
    fc.jsonValue({ maxDepth: 2 }),
  );
  return fc.tuple(fc.constantFrom(...pathsIn(sound)), values).map(([path, value]) => {
    const copy = JSON.parse(JSON.stringify(sound));
    path.slice(0, -1).reduce((outer, key) => outer[key], copy)[path.at(-1)!] = value;
    return copy;
  });
}
