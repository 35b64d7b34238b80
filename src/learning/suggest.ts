import * as v from 'valibot';
import { git } from '../change/git.ts';
import { UsageError } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { type Language, LANGUAGES, hasProgramModel, languageOf } from '../languages/names.ts';
import type { Rule } from '../policy/types.ts';
import { Session } from '../reading/session.ts';
import { requiredModel } from '../reading/setting.ts';
import type { CommentEntry } from '../record/entry.ts';
import { describeCommits } from '../record/log.ts';
import { groupComments, themeOf } from '../record/themes.ts';
import { readChange } from '../review/open.ts';
import { rulePass } from '../review/review.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { Redactor } from '../secrets/redact.ts';
import { codeOf } from './comment-code.ts';
import { type Learning, recordedComments } from './comments.ts';
import { type Convention, draftRule } from './draft.ts';

const LONGEST_SENTENCE = 500;
const QUOTED_COMMENTS = 3;
const RECENT_COMMITS = 100;

export const SuggestionSchema = v.object({
  schema_version: v.literal(1),
  model: v.string(),
  /** A policy with the one rule, in YAML. */
  policy: v.string(),
  /** Whether it loads and passes its examples. */
  passed: v.boolean(),
  faults: v.array(v.string()),
  /** Null for a draft that did not pass. */
  history: v.nullable(
    v.object({
      commits: v.number(),
      /** Those that the rule could not read in full. */
      incomplete: v.number(),
      /** The rule has a question, so these are where it would have asked the model. */
      asks: v.boolean(),
      flagged: v.array(v.object({ commit: v.string(), file: v.string(), line: v.number(), code: v.string() })),
    }),
  ),
});
export type Suggestion = v.InferOutput<typeof SuggestionSchema>;

export interface SuggestRequest {
  /** The id or the name of a theme, or a sentence. */
  subject: string;
  language?: Language;
  /** By default the last hundred commits. */
  range?: string;
}

/** Drafts a rule, tests it and tries it on past commits. Nothing is written to the repository. */
export async function suggestRule(learning: Learning, request: SuggestRequest): Promise<Suggestion> {
  const { repository, policy, options } = learning;
  const model = requiredModel(learning.model, policy, options);
  // A wrong theme or range is reported before the model does any work.
  const convention = await conventionOf(learning, request);
  const limit = request.range?.includes('..') ? [] : [`--max-count=${RECENT_COMMITS}`];
  const commits = await describeCommits(repository, request.range ?? 'HEAD', ['--no-merges', ...limit]);

  const session = await Session.open(model, learning.model, policy, options);
  const { yaml, rule, faults } = await draftRule(session, policy, convention);
  const passed = faults.length === 0;
  const ids = commits.map(({ id }) => id);
  const history = rule && passed ? await historyOf(learning, rule, ids) : null;
  return { schema_version: 1, model: session.identity.name, policy: yaml, passed, faults, history };
}

async function conventionOf(learning: Learning, { subject, language }: SuggestRequest): Promise<Convention> {
  const { repository, policy } = learning;
  const text = maskSecrets(subject.replace(/\s+/g, ' ').trim());
  if (text === '' || text.length > LONGEST_SENTENCE) {
    throw new UsageError(`A convention has 1 to ${LONGEST_SENTENCE} characters.`, 'Say it in one sentence, in quotes.');
  }
  const isNamed = (group: CommentEntry[]): boolean =>
    group.some(({ id, theme }) => theme?.toLowerCase() === text.toLowerCase() || (isId(text) && id.startsWith(text)));
  const group = groupComments(await recordedComments(repository)).find(isNamed);
  if (!group && isId(text)) throw new UsageError(`There is no theme ${text}.`, 'See `ocr stats`, or give a sentence.');

  const comments = await Promise.all(
    (group ?? [])
      .slice(-QUOTED_COMMENTS)
      .map(async (entry) => ({ comment: entry.comment, code: await codeOf(repository, policy, entry) })),
  );
  const commented = languagesIn((group ?? []).flatMap(({ file }) => file ?? []));
  return {
    text: group ? themeOf(group).name : text,
    languages: language ? [language] : commented.length > 0 ? commented : await languagesOfRepository(learning),
    comments,
  };
}

function isId(text: string): boolean {
  return /^[0-9a-f]{8,16}$/.test(text);
}

/** Programming languages first, and then by the number of files. */
function languagesIn(paths: string[]): Language[] {
  return [...groupBy(paths, (path) => languageOf(path))]
    .sort(([a, inA], [b, inB]) => Number(hasProgramModel(b)) - Number(hasProgramModel(a)) || inB.length - inA.length)
    .flatMap(([language]) => language ?? []);
}

async function languagesOfRepository({ repository }: Learning): Promise<Language[]> {
  const found = languagesIn((await git(repository, ['ls-files', '-z'])).split('\0'));
  return found.length > 0 ? found : [...LANGUAGES];
}

async function historyOf(learning: Learning, rule: Rule, commits: string[]): Promise<Suggestion['history']> {
  const { repository, options } = learning;
  const policy = { ...learning.policy, rules: [rule] };
  const history: Suggestion['history'] = { commits: commits.length, incomplete: 0, asks: !!rule.ask, flagged: [] };
  for (const [done, commit] of commits.entries()) {
    options.onProgress?.({ stage: 'rules', message: 'Replaying commits', done, total: commits.length });
    const read = await readChange({ folder: repository.root, repository, target: { kind: 'commit', commit } });
    const { findings, suspicions, skipped } = await rulePass(
      { ...read, policy },
      { failOn: 'low', model: { name: 'none' }, trustAddedSuppressions: true },
    );
    if (skipped.some(({ blocking }) => blocking)) history.incomplete++;
    const found = [...findings, ...suspicions.map(({ finding }) => finding)];
    const places = found.map(({ file, line, evidence }) => ({ commit, file, line, code: evidence.code ?? '' }));
    history.flagged.push(...Redactor.of(read.change).data(places));
  }
  return history;
}
