import { admit, unreadFile } from '../change/content.ts';
import { fileFromTexts } from '../change/hunks.ts';
import { Allowance } from '../change/limits.ts';
import type { ChangedFile } from '../change/types.ts';
import type { Report } from '../core/report.ts';
import type { FailOn } from '../core/severity.ts';
import type { ModelRequest } from '../reading/request.ts';
import { isSource } from '../review/open.ts';
import { policyOf, readWorkTreePolicy } from '../review/policy.ts';
import type { ReviewSettings } from '../review/request.ts';
import { reviewChange } from '../review/review.ts';
import type { Base } from './base.ts';

export interface Settings {
  /** Absolute. By default each repository's own policy is used. */
  policyPath?: string;
  failOn: FailOn;
  model: ModelRequest;
}

/** The settings of one review that uses the model. */
export type Asking = Pick<ReviewSettings, 'model' | 'signal' | 'onProgress' | 'onRuleFindings'>;

/** Keeps the review of a keystroke from ever reaching the model. */
const RULES_ALONE = { model: { name: 'none' }, deferQuestions: true };

function changedFile({ path, oldPath, text: before }: Base, text: string): ChangedFile {
  const status = oldPath === null ? 'added' : oldPath === path ? 'modified' : 'renamed';
  const bytes = Buffer.from(text);
  const after = admit(path, { size: bytes.length, bytes }, isSource, new Allowance());
  if (typeof after !== 'string') return unreadFile({ path, oldPath, status }, after);
  return { ...fileFromTexts(path, before, after), oldPath, status };
}

/** Reviews an editor's text as a change to its base. */
export async function check(base: Base, text: string, settings: Settings, asking?: Asking): Promise<Report> {
  const { repository, commit, tree } = base;
  const loaded = await policyOf(await readWorkTreePolicy(repository.root, settings.policyPath));
  // One file cannot show whether the change touches another, and code that is being typed seldom parses.
  const rules = loaded.policy.rules.filter((rule) => !rule.requires && rule.id !== 'correctness/syntax-error');
  const policy = { ...loaded, policy: { ...loaded.policy, rules } };
  const change = { base: commit, head: null, files: [changedFile(base, text)], tree };
  return reviewChange(
    { root: repository.root, repository, change, ...policy },
    { failOn: settings.failOn, trustAddedSuppressions: true, parallel: 1, ...(asking ?? RULES_ALONE) },
  );
}
