import { existsSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Change, ChangedFile } from '../change/types.ts';
import { ReviewError, UsageError } from '../core/errors.ts';
import type { FailOn } from '../core/severity.ts';
import type { Model } from '../llm/engine.ts';
import { openModel } from '../llm/open.ts';
import { STORE_FOLDERS, storePath } from '../llm/store.ts';
import type { Policy } from '../policy/types.ts';
import type { Progress } from '../core/progress.ts';
import { namedModel } from './choose.ts';
import type { ModelRequest } from './request.ts';

export interface AskOptions {
  /** The repository's root. Absent for a change that is not on the disk. */
  folder?: string;
  /** The files that are this shard's to review. The rest only show where code has moved. */
  share?: ChangedFile[];
  /** False for an audit, which has no change to describe, and for every shard but the first. */
  summary?: boolean;
  /** Tells which `ask:` rules block. Default: critical. */
  failOn?: FailOn;
  /** Whether an `ocr-ignore` comment that the change adds can lift a block. */
  trustAddedSuppressions?: boolean;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const DEFAULT_BUDGET = 300;

export function budgetOf(request: ModelRequest, { model }: Pick<Policy, 'model'>): number {
  return request.budget ?? model.budget ?? DEFAULT_BUDGET;
}

/** Undefined for `none`. Throws a UsageError for a wrong name or path. */
export function modelFor(request: ModelRequest, policy: Pick<Policy, 'model'>, options: AskOptions): Model | undefined {
  const name = namedModel(request, policy);
  if (name === 'none') return undefined;
  const progress = (message: string, done?: number, total?: number): void =>
    options.onProgress?.({ stage: 'download', message, done, total });
  return openModel(
    { ...request, name, budget: budgetOf(request, policy) },
    { signal: options.signal, progress },
    request.name ? '.' : options.folder,
  );
}

export function requiredModel(request: ModelRequest, policy: Pick<Policy, 'model'>, options: AskOptions): Model {
  const model = modelFor(request, policy, options);
  if (!model) throw new UsageError('This needs a model, and the model is `none`.', 'Name one with --model.');
  return model;
}

/** A change may bring neither the weights that judge it nor the answers, directly or through a link. */
export function refuseIfTouched(model: Model, { files }: Change, folder: string | undefined): void {
  if (folder === undefined) return;
  const spellings = (path: string): string[] =>
    [path, existsSync(path) ? realpathSync(path) : path].map((each) => each.toLowerCase() + sep);
  const used = [...STORE_FOLDERS.map((name) => storePath(name)), ...(model.file ? [model.file] : [])].flatMap(
    spellings,
  );
  const touched = files.find(({ path }) =>
    spellings(join(folder, path)).some((it) => used.some((other) => it.startsWith(other) || other.startsWith(it))),
  );
  if (touched) {
    throw new ReviewError(
      `The change touches ${touched.path}, which the model would be loaded from, so the model was not used.`,
      'Keep the model and OCR_MODEL_PATH outside the repository, or change them in a pull request of their own.',
    );
  }
}
