import type { Repository } from '../change/git.ts';
import { UsageError, messageOf } from '../core/errors.ts';
import { shortHash } from '../core/hash.ts';
import type { Policy } from '../policy/types.ts';
import type { ModelRequest } from '../reading/request.ts';
import { Session } from '../reading/session.ts';
import { type AskOptions, modelFor } from '../reading/setting.ts';
import { type CommentEntry, LONGEST_COMMENT } from '../record/entry.ts';
import { readEntries, recordComment } from '../record/notes.ts';
import { commentsIn } from '../record/themes.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { classify } from './classify.ts';
import { codeOf } from './comment-code.ts';

export interface Learning {
  repository: Repository;
  policy: Policy;
  model: ModelRequest;
  options: AskOptions;
}

export type GivenComment = Pick<CommentEntry, 'comment' | 'file' | 'line' | 'commit'>;

export async function recordedComments(repository: Repository): Promise<CommentEntry[]> {
  return commentsIn([...(await readEntries(repository)).values()].flat());
}

/** Keeps a person's review comment in the notes, filed by the model. It is kept when the model fails, too. */
export async function fileComment(learning: Learning, given: GivenComment): Promise<CommentEntry> {
  const { repository, policy, options } = learning;
  if (given.comment.trim() === '' || given.comment.length > LONGEST_COMMENT) {
    throw new UsageError(`A comment has 1 to ${LONGEST_COMMENT} characters.`, 'Give its main point.');
  }
  const model = modelFor(learning.model, policy, options);
  const comment = maskSecrets(given.comment.trim());
  const file = given.file && maskSecrets(given.file);
  const id = shortHash(comment, file ?? '', given.line ?? 0);
  const earlier = await recordedComments(repository);
  const filed = earlier.find((other) => other.id === id && other.category !== null);

  let filing: Pick<CommentEntry, 'theme' | 'category' | 'rule_id' | 'model' | 'not_filed'>;
  try {
    if (!model) throw new Error('The model is `none`.');
    const session = await Session.open(model, learning.model, policy, options);
    const themes = [...new Set(earlier.flatMap((other) => (other.id === id ? [] : (other.theme ?? []))))];
    const subject = { comment, code: await codeOf(repository, policy, given), rules: policy.rules, themes };
    filing = { ...(await classify(session, subject)), model: session.identity.name };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (filed) return filed;
    filing = { theme: null, category: null, rule_id: null, not_filed: maskSecrets(messageOf(error)) };
  }
  return recordComment(repository, { ...given, id, comment, file, ...filing });
}
