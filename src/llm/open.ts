import type { Watcher } from './watcher.ts';
import { EndpointModel } from './endpoint/model.ts';
import type { Model } from './engine.ts';
import { LocalModel } from './local/model.ts';
import type { ModelOptions } from './options.ts';
import { weightsSourceOf } from './source.ts';

/** Checks the name or the address, and does nothing else yet. A relative path starts at `folder`. */
export function openModel(options: ModelOptions, watcher: Watcher, folder?: string): Model {
  const { endpoint, name } = options;
  if (endpoint) return new EndpointModel({ ...options, endpoint }, watcher);
  return new LocalModel(name === undefined ? undefined : weightsSourceOf(name, folder), options, watcher);
}
