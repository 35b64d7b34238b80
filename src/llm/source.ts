import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import * as v from 'valibot';
import { ReviewError, UsageError } from '../core/errors.ts';
import { shortHash } from '../core/hash.ts';
import { CATALOGUE, type HubFile, catalogueEntry } from './catalogue.ts';
import type { Watcher } from './watcher.ts';
import { causeOf, displayUrl } from './http.ts';
import { hubRefusal, hubRequest, hubUrl } from './hub.ts';
import { readRecord, storePath, tryWriteRecord } from './store.ts';

type Address = Pick<HubFile, 'repository' | 'file' | 'revision'>;

/** Where a model's weights come from. */
export type WeightsSource = { name: string } & ({ path: string } | { hub: HubFile } | { address: Address });

const ADDRESS = /^hf:(\w[\w.-]*\/\w[\w.-]*)\/((?:\w[\w.+-]*\/)*\w[\w.+-]*\.gguf)(?:#([\w./-]+))?$/i;
const SHA256 = /^[0-9a-f]{64}$/;
const PinSchema = v.object({ revision: v.string(), sha256: v.pipe(v.string(), v.regex(SHA256)), bytes: v.number() });

/** A relative path starts at `folder`. */
export function weightsSourceOf(name: string, folder = '.'): WeightsSource {
  const entry = catalogueEntry(name);
  if (entry) return { name: entry.name, hub: entry };
  if (/-\d{5}-of-\d{5}\.gguf/i.test(name)) {
    throw new UsageError(`The model ${name} is one part of several.`, 'Merge the parts with llama-gguf-split.');
  }
  if (/^hf:/i.test(name)) {
    const [, repository, file, revision = 'main'] = ADDRESS.exec(name) ?? [];
    if (repository && file) return { name, address: { repository, file, revision } };
    throw new UsageError(`${name} does not name a GGUF file.`, 'Write hf:OWNER/REPOSITORY/FILE.gguf[#REVISION].');
  }
  const path = resolve(
    folder,
    name.replace(/^~(?=[\\/])/, () => homedir()),
  );
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return { name: basename(path), path };
  throw new UsageError(
    /[\\/]|\.gguf$/i.test(name) ? `There is no model file at ${path}.` : `There is no model named ${name}.`,
    `Choose ${CATALOGUE.map((known) => known.name).join(', ')}, the path of a GGUF file, an hf: address, or none.`,
  );
}

/** Asks the hub what an address holds. The answer is kept, so later reviews use the same weights and work offline. */
export async function pin(address: Address, refresh = false, watcher: Watcher = {}): Promise<HubFile> {
  const url = hubUrl(address.repository, address.revision, address.file);
  const record = storePath('pins', `${shortHash(address.repository, address.revision, address.file)}.json`);
  const known = refresh ? undefined : readRecord(record, PinSchema);
  if (known) return { ...address, ...known };

  const headers = await describe(url, watcher);
  const sha256 = (headers.get('x-linked-etag') ?? headers.get('etag') ?? '').replace(/^W\/|"/g, '');
  if (!SHA256.test(sha256)) {
    throw new ReviewError(
      `${displayUrl(url)} comes with no SHA-256, so a download could not be checked.`,
      'Download the file yourself, and give its path as the model.',
    );
  }
  const revision = headers.get('x-repo-commit') ?? address.revision;
  const pinned = { revision, sha256, bytes: Number(headers.get('x-linked-size') ?? headers.get('content-length')) };
  tryWriteRecord(record, pinned);
  return { ...address, ...pinned };
}

/** The hash is on the hub's redirect to its storage. A redirect without one is a renamed repository. */
async function describe(url: string, watcher: Watcher, redirects = 3): Promise<Pick<Headers, 'get'>> {
  const { status, headers } = await hubRequest(url, { method: 'HEAD', redirect: 'manual' }, watcher).catch((error) => {
    watcher.signal?.throwIfAborted();
    if (error instanceof ReviewError) throw error;
    throw new ReviewError(
      `${displayUrl(url)} could not be reached: ${causeOf(error)}.`,
      'Behind a proxy set HTTPS_PROXY; for a mirror, HF_ENDPOINT.',
    );
  });
  if (status === 404)
    throw new UsageError(
      `There is no such model: ${displayUrl(url)} answered 404.`,
      "Check the address's repository, file and revision.",
    );
  if (status >= 400) throw hubRefusal(url, status);
  const next = new URL(headers.get('location') ?? url, url);
  const renamed = status >= 300 && !headers.has('x-linked-etag') && next.origin === new URL(url).origin;
  return renamed && redirects > 0 ? describe(next.href, watcher, redirects - 1) : headers;
}
