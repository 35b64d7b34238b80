const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const LONGEST_HEADER = 10_000;
const GIT_PREFIX = /^[abciow12]\//;

/** A path as git prints it: plain, or quoted with its bytes escaped as in C. */
export function unquote(name: string): string {
  if (!/^".*"$/s.test(name)) return name;
  const bytes = Buffer.from(name.slice(1, -1))
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** The path that two names share, with or without a folder such as `a/` and `b/` in front. */
function sharedPath(left: string, right: string): string | undefined {
  if (left === right) return left;
  const [oldPath, path] = [left, right].map((name) => /^[^/]+\/(.+)$/s.exec(name)?.[1]);
  return oldPath === path ? path : undefined;
}

/** The one path in a line that names both sides. The separator may occur in the path too, so each is tried. */
export function pathInPair(pair: string, separator: string): string | undefined {
  if (pair.length > LONGEST_HEADER) return undefined;
  const middle = (pair.length - separator.length) / 2;
  const splitAt = (at: number): string | undefined =>
    pair.startsWith(separator, at)
      ? sharedPath(unquote(pair.slice(0, at)), unquote(pair.slice(at + separator.length)))
      : undefined;
  // The two names differ in length only as much as their first folders do.
  for (let offset = 0; offset < 64; offset++) {
    const path = splitAt(Math.floor(middle) - offset) ?? splitAt(Math.ceil(middle) + offset);
    if (path) return path;
  }
  return undefined;
}

/** The name on a `---` or `+++` line. A tab ends it, and a date may follow. Null stands for no file. */
export function nameOnLine(line: string): string | null {
  // Git adds the tab to any name with a space, so without one a last space is a stray.
  const tab = line.indexOf('\t');
  const name = unquote(tab < 0 ? line.slice(4).trimEnd() : line.slice(4, tab));
  return name === '/dev/null' ? null : name;
}

/** The paths of a file that only its `---` and `+++` lines name. */
export function pathsOfNames(oldName: string | null, newName: string | null): [string | null, string | null] {
  const shared = oldName && newName && sharedPath(oldName, newName);
  const tidy = (name: string | null): string | null =>
    name && (shared || name.replace(GIT_PREFIX, '')).replace(/^\.\//, '');
  return [tidy(oldName), tidy(newName)];
}
