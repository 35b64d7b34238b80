import { pathsOfFiles } from '../change/history.ts';
import type { Change } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';

export function fingerprintIn(file: string, contentHash: string): string {
  return shortHash(file, contentHash);
}

/**
 * Ties each fingerprint to its file, and numbers the repeats within a file in the order given. A finding that is tied
 * already keeps what it has.
 */
export function bindFingerprints(findings: Finding[], change: Pick<Change, 'files' | 'history'>): void {
  const taken = new Set(findings.flatMap((finding) => (finding.content_hash ? [finding.fingerprint] : [])));
  const repeats = new Map<string, number>();
  const formerPaths = formerPathsOf(change);
  for (const finding of findings.filter(({ content_hash }) => !content_hash)) {
    const { file, fingerprint: first } = finding;
    const key = `${first} ${file}`;
    let hash: string;
    do {
      const repeat = repeats.get(key) ?? 0;
      repeats.set(key, repeat + 1);
      hash = repeat === 0 ? first : shortHash(first, repeat);
    } while (taken.has(fingerprintIn(file, hash)));
    finding.content_hash = hash;
    finding.fingerprint = fingerprintIn(file, hash);
    const former = formerPaths(file).map((path) => fingerprintIn(path, hash));
    if (former.length > 0) finding.former_fingerprints = former;
  }
}

/** A path that another file has taken since is that file's. */
function formerPathsOf({ files, history }: Pick<Change, 'files' | 'history'>): (path: string) => string[] {
  const renamed = files.flatMap(({ status, oldPath, path }): [string, string][] =>
    status === 'renamed' && oldPath ? [[oldPath, path]] : [],
  );
  const paths = pathsOfFiles([...(history?.renames ?? []), ...renamed]);
  const present = new Set(files.filter(({ status }) => status !== 'deleted').map(({ path }) => path));
  return (path) => [...(paths.get(path) ?? [])].filter((other) => other !== path && !present.has(other));
}
