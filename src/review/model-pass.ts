import { UsageError } from '../core/errors.ts';
import { problemOf } from '../core/gap.ts';
import type { RuleOutcome } from '../engine/outcome.ts';
import { chosenModel } from '../reading/choose.ts';
import type { ModelOutcome } from '../reading/outcome.ts';
import type { AskOptions } from '../reading/setting.ts';
import type { Subject } from './open.ts';
import type { ReviewSettings } from './request.ts';

/** With the rules that the model's own findings name. */
type ModelPass = ModelOutcome & { rules: { id: string; description: string; cwe?: string[] }[] };

const NOTHING: ModelPass = {
  findings: [],
  suppressed: [],
  skipped: [],
  problems: [],
  rules: [],
  hunksRead: 0,
  status: { state: 'off' },
  usage: { prompt_tokens: 0, output_tokens: 0 },
};

export function askOptionsOf({ root, share, audit }: Subject, settings: ReviewSettings): AskOptions {
  const { failOn, trustAddedSuppressions, signal, onProgress } = settings;
  const summary = !audit && (settings.shard?.index ?? 1) === 1;
  return { folder: root, share, summary, failOn, trustAddedSuppressions, signal, onProgress };
}

/** Runs the rules and then the model, whose weights are made ready while the rules run. */
export async function withModel(
  subject: Subject,
  settings: ReviewSettings,
  runRules: () => Promise<RuleOutcome>,
): Promise<[RuleOutcome, ModelPass]> {
  const { change, policy } = subject;
  const request = settings.model;
  const off = chosenModel(request, policy) === 'none' && !request.required;
  const done = off ? await runRules() : undefined;
  // Even with the model off, its stage accounts for a team's questions.
  if (done?.suspicions.every(({ asked }) => !asked)) return [done, NOTHING];

  const { askModel, modelFor, MODEL_RULES } = await import('../reading/run.ts');
  const options = askOptionsOf(subject, settings);
  // A wrong name is refused before any work starts, unless it is the policy's and this change may be its repair.
  const editsPolicy = !request.name && change.files.some(({ path }) => path === subject.file?.path);
  if (!editsPolicy) modelFor(request, policy, options);
  const rules = done ? Promise.resolve(done) : runRules();
  const model = askModel(change, policy, rules, request, options).catch(async (error): Promise<ModelOutcome> => {
    settings.signal?.throwIfAborted();
    if (error instanceof UsageError && !editsPolicy) throw error;
    const needed = request.required || (await rules).suspicions.some(({ asked }) => asked);
    return { ...NOTHING, problems: [problemOf(error, needed)], status: { state: 'unavailable' } };
  });
  return Promise.all([rules, model.then((outcome) => ({ ...outcome, rules: MODEL_RULES }))]);
}
