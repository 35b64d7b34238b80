import ignore from 'ignore';
import type { Place } from './git.ts';
import { libraryFoldersOf } from './libraries.ts';
import { isPlainPath, readTexts } from './objects.ts';
import type { ChangedFile } from './types.ts';

type DeclaredRole = NonNullable<ChangedFile['declaredRole']>;

interface Attribute {
  role: 'vendored' | 'generated';
  isSet: boolean | undefined;
  matches(path: string): boolean;
}

const LINE = /^\s*(?:"([^"]+)"|([^\s#!"]\S*))\s(.*)/;
const LINGUIST = /(?<!\S)([-!]?)linguist-(vendored|generated)(?:=(\S+))?(?!\S)/g;

const LICENCES = ['LICENSE', 'LICENSE.txt', 'LICENSE.md', 'COPYING'];

/** What a commit's `linguist-vendored` and `linguist-generated`, and else its licence files, make of these paths. */
export async function declaredRoles(place: Place, commit: string, paths: string[]): Promise<Map<string, DeclaredRole>> {
  // `git check-attr` reads a commit only from git 2.40 on.
  const folders = [...new Set(paths.filter(isPlainPath).flatMap(foldersOf))];
  const libraries = [...new Set(paths.filter(isPlainPath).flatMap(libraryFoldersOf))];
  const licences =
    libraries.length > 0 ? ['', ...libraries].flatMap((folder) => LICENCES.map((it) => folder + it)) : [];
  const names = [...folders.map((folder) => `${folder}.gitattributes`), ...licences];
  const texts = await readTexts(
    place,
    names.map((name) => `${commit}:${name}`),
  );
  const byName = new Map(names.map((name, at) => [name, texts[at]]));
  const licenceOf = (folder: string): string | undefined =>
    LICENCES.map((it) => byName.get(folder + it)?.replace(/\W|\d/g, '')).find(Boolean);
  // A repository's own packages repeat its licence.
  const copied = new Set(libraries.filter((folder) => (licenceOf(folder) ?? licenceOf('')) !== licenceOf('')));
  const byFolder = new Map(folders.map((folder, at) => [folder, attributesIn(texts[at] ?? '')]));
  const roles = new Map<string, DeclaredRole>();
  for (const path of paths) {
    const state: Partial<Record<Attribute['role'], boolean>> = {};
    for (const folder of foldersOf(path)) {
      for (const { role, isSet, matches } of byFolder.get(folder) ?? []) {
        if (matches(path.slice(folder.length))) state[role] = isSet;
      }
    }
    if (state.vendored || state.generated) roles.set(path, state.vendored ? 'vendored' : 'generated');
    else if (Object.values(state).includes(false)) roles.set(path, 'source');
    else if (libraryFoldersOf(path).some((folder) => copied.has(folder))) roles.set(path, 'vendored');
  }
  return roles;
}

/** From the root down, each with its last slash. */
function foldersOf(path: string): string[] {
  return ['', ...Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index + 1))];
}

function attributesIn(text: string): Attribute[] {
  return text.split('\n').flatMap((line) => {
    const [, quoted, bare, rest = ''] = LINE.exec(line) ?? [];
    return Array.from(rest.matchAll(LINGUIST), ([, sign, role, value]): Attribute => {
      const list = ignore({ ignorecase: false, allowRelativePaths: true }).add(quoted ?? bare ?? '');
      const isSet = sign === '!' ? undefined : sign !== '-' && value !== 'false';
      return { role: role as Attribute['role'], isSet, matches: (path) => list.ignores(path) };
    });
  });
}
