import { BINARY_NAME } from '../change/content.ts';
import type { Place } from '../change/git.ts';
import { type Version, listVersions } from '../change/history.ts';
import { fileFromTexts } from '../change/hunks.ts';
import { LIMITS, inMebibytes } from '../change/limits.ts';
import { readBlobs, readTexts, textOfBlob } from '../change/objects.ts';
import type { Entry } from '../change/range.ts';
import { looksBinary } from '../change/text.ts';
import type { ChangedFile, History } from '../change/types.ts';
import { digestOf, findSecrets } from '../secrets/find.ts';

/** The change from one end of the range to the other. */
interface NetChange {
  entries: Entry[];
  files: ChangedFile[];
  isInScope(path: string): boolean;
}

function secretsIn(text: string | null | undefined): string[] {
  return findSecrets(text ?? '')
    .filter(({ kind }) => kind)
    .map(digestOf);
}

/** Finds the secrets that one commit adds and a later one removes. They are published with the branch all the same. */
export async function readHistory(place: Place, commits: string[], net: NetChange): Promise<History> {
  const versions = await listVersions(place, commits);
  const history: History = {
    files: [],
    renames: versions.flatMap(({ renamedFrom, path }) => (renamedFrom ? [[renamedFrom, path]] : [])),
  };
  const seen = new Set(net.entries.flatMap(({ path, newId }) => (net.isInScope(path) ? [newId] : [])));
  const earlier = versions.filter(({ path, id }) => net.isInScope(path) && !seen.has(id) && seen.add(id));

  const suspects: (Version & { secrets: string[] })[] = [];
  const blobs = readBlobs(
    place,
    earlier.map(({ id }) => id),
  );
  let bytes = 0;
  for (const version of earlier) {
    const blob = (await blobs.next()).value;
    if (!blob && BINARY_NAME.test(version.path)) continue;
    if (!blob || (bytes += blob.bytes.length) > LIMITS.historyBytes) {
      const cause = blob ? `past ${inMebibytes(LIMITS.historyBytes)} of earlier versions` : 'missing from the clone';
      const reason = `not searched for secrets from commit ${version.commit.slice(0, 12)} on: ${cause}`;
      history.unsearched = { file: version.path, reason };
      break;
    }
    const secrets = looksBinary(blob.bytes) ? [] : secretsIn(textOfBlob(blob));
    if (secrets.length > 0) suspects.push({ ...version, secrets });
  }
  await blobs.return(undefined);
  if (suspects.length === 0) return history;

  const ends = net.files.flatMap(({ path, before, after }) => (net.isInScope(path) ? [before, after] : []));
  const known = new Set(ends.flatMap(secretsIn));
  for (const { commit, path, id, oldId, secrets } of suspects) {
    if (secrets.every((secret) => known.has(secret))) continue;
    const [after = null, before = null] = await readTexts(place, oldId ? [id, oldId] : [id]);
    for (const secret of secretsIn(before)) known.add(secret);
    const added = secrets.filter((secret) => !known.has(secret) && known.add(secret));
    if (added.length > 0) history.files.push({ commit, file: fileFromTexts(path, before, after), secrets: added });
  }
  return history;
}
