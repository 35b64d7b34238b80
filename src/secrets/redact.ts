import type { Change, ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { memo } from '../core/memo.ts';
import { MASK, maskSecrets, secretValues } from './mask.ts';

/** Shorter values occur in ordinary words. */
const SHORTEST = 6;

/** Fields that the review itself fills, from a closed set or a hash. */
const OWN_FIELDS = new Set(
  'tool_version status fail_on severity source state rule_id id cwe hash plan sha256 base head commit'
    .concat(' kind fingerprint content_hash legacy_fingerprint')
    .split(' '),
);

const secretsOfFile = memo(({ before, after }: ChangedFile) => [before ?? '', after ?? ''].flatMap(secretValues));

/** The values that were recognised as secrets in these files, by their first characters. */
function secretsIn(files: ChangedFile[]): Map<string, string[]> {
  const values = new Set(files.flatMap(secretsOfFile));
  const byStart = new Map<string, string[]>();
  for (const value of [...values].filter(({ length }) => length >= SHORTEST).sort((a, b) => b.length - a.length)) {
    const start = value.slice(0, SHORTEST);
    byStart
      .set(start, byStart.get(start) ?? [])
      .get(start)
      ?.push(value);
  }
  return byStart;
}

/**
 * The last pass over whatever leaves a review. A password is known by where it stands, so a copy of it elsewhere, in a
 * message or a model's answer, can only be caught by its value.
 */
export class Redactor {
  private secrets: Map<string, string[]> | undefined;

  /** The files are searched when there is first something to mask. */
  constructor(private readonly files: ChangedFile[]) {}

  /** It also knows the secrets that only earlier commits of the change hold. */
  static of({ files, history }: Pick<Change, 'files' | 'history'>): Redactor {
    return new Redactor([...files, ...(history?.files ?? []).map(({ file }) => file)]);
  }

  text(text: string): string {
    return this.knownValues(maskSecrets(text));
  }

  /** Masks only the copies of the files' secrets. */
  knownValues(source: string): string {
    const secrets = (this.secrets ??= secretsIn(this.files));
    let [masked, copied] = ['', 0];
    for (let at = 0; secrets.size > 0 && at < source.length; at++) {
      const value = secrets.get(source.slice(at, at + SHORTEST))?.find((secret) => source.startsWith(secret, at));
      if (!value) continue;
      masked += source.slice(copied, at) + MASK;
      copied = at + value.length;
      at = copied - 1;
    }
    return masked + source.slice(copied);
  }

  /** A copy of plain data with every string masked. */
  data<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data), (key, value: unknown) => {
      // A fix is committed as it stands, so one with a mask in it would damage the code.
      if (key === 'fix' && (value as Finding['fix'])?.text.includes(MASK)) return undefined;
      if (typeof value !== 'string' || OWN_FIELDS.has(key)) return value;
      // A weak password may well be the name of a folder, and a path has to stay usable.
      return key === 'file' || key === 'path' ? maskSecrets(value) : this.text(value);
    }) as Data;
  }
}
