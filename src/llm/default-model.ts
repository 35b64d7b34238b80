import * as v from 'valibot';
import { type CatalogueEntry, DEFAULT_MODEL, FALLBACK_MODEL, catalogueEntry } from './catalogue.ts';
import type { Watcher } from './watcher.ts';
import { availability, hubUrl } from './hub.ts';
import type { ModelOptions } from './options.ts';
import { readRecord, storePath, tryWriteRecord } from './store.ts';
import { StoredWeights } from './weights.ts';

export interface Choice {
  entry: CatalogueEntry;
  /** Present when it is not the default. */
  notice?: string;
}

const refusalPath = (): string => storePath('pins', 'default-refused.json');

/** The model for a user who named none: the default, or the fallback where the default cannot be had. */
export async function chooseDefault(options: ModelOptions, watcher: Watcher, askAgain = false): Promise<Choice> {
  const [preferred, fallback] = [DEFAULT_MODEL, FALLBACK_MODEL].map(catalogueEntry) as [CatalogueEntry, CatalogueEntry];
  const exists = (entry: CatalogueEntry): Promise<boolean> => new StoredWeights(entry.name, entry, options).exists();
  const ask = ({ repository, revision, file, conversion }: CatalogueEntry): ReturnType<typeof availability> =>
    availability(hubUrl(repository, revision, conversion?.shards[0]?.file ?? file), watcher.signal);
  const instead = (reason: string): Choice => ({
    entry: fallback,
    notice: `The hub ${reason} the default model, ${preferred.name}, so ${fallback.name} is used instead.`,
  });

  if (await exists(preferred)) return { entry: preferred };
  const hasFallback = await exists(fallback);
  if (hasFallback && !askAgain && readRecord(refusalPath(), v.boolean())) return instead('refused');

  const answer = await ask(preferred);
  if (answer === 'unknown' && hasFallback) return instead('could not be asked for');
  // Where the hub refuses both, the failure that is reported is the default's.
  if (answer !== 'refused' || (!hasFallback && (await ask(fallback)) === 'refused')) return { entry: preferred };
  tryWriteRecord(refusalPath(), true);
  return instead('refused');
}
