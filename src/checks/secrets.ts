import * as v from 'valibot';
import { roleOf } from '../change/role.ts';
import { memo } from '../core/memo.ts';
import { type Secret, digestOf, findSecrets, isGuessable } from '../secrets/find.ts';
import { type Source, lineAt } from '../syntax/source.ts';
import type { Match, SourceTool } from './tool.ts';

const Arguments = v.strictObject({ kind: v.optional(v.picklist(['token', 'private-key', 'password'])) });

export interface SecretMatch extends Match {
  span: { start: number; end: number };
  /** A secret is known by its value, wherever it stands. */
  secret: { digest: string; guessable: boolean };
}

export const secretsIn = memo((source: Source): Secret[] => findSecrets(source.text));

/** Typed by hand: it counts upwards, repeats itself or says what it is. */
function looksMadeUp(token: string): boolean {
  const end = token.slice(-24).toLowerCase();
  const steps = [...end].filter((_, at) => [0, 1].includes(end.charCodeAt(at) - end.charCodeAt(at - 1)));
  return steps.length * 2 >= end.length || /test|TEST|[Mm]ock|MOCK|[Ii]nvalid|[Ss]ecret|SECRET(?!-KEY)/.test(token);
}

const TRIAL_WORD =
  /(^|[/._-])(tests?|testing|e2e|dev|devcontainer|development|mocks?|dummy|fake|seeds?|localhost|snakeoil)[/._-]|[/._-](demo|sample|example)s?\/./i;

/** It stands among the source, in a place that is named for trials, such as `docker/dev/` or `.env.test`. */
function isForTrials({ path, text }: Source): boolean {
  return TRIAL_WORD.test(`${path.replace(/\/(java|kotlin)\/.*/, '')}/`) && roleOf(path, text) === 'source';
}

function isExample({ kind, value }: Secret, source: Source): boolean {
  if (kind === 'password') return isForTrials(source);
  return kind === 'token' && looksMadeUp(value) && roleOf(source.path, source.text) !== 'source';
}

export const secrets: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'secrets',
  description: "Credentials written out: a provider's `token`, a `private-key` or a `password`. Captures `$name`.",
  args: Arguments,
  find(source, { kind }) {
    return secretsIn(source)
      .filter((secret) => secret.kind && (!kind || secret.kind === kind) && !isExample(secret, source))
      .map((secret): SecretMatch => ({
        line: lineAt(source, secret.start),
        span: { start: secret.start, end: secret.end },
        captures: { name: secret.name },
        cause: digestOf(secret),
        ...(secret.kind === 'private-key' && isForTrials(source) && { certainty: 'likely' }),
        secret: { digest: digestOf(secret), guessable: isGuessable(secret) },
      }));
  },
};
