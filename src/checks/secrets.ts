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

export const secrets: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'secrets',
  description: "Credentials written out: a provider's `token`, a `private-key` or a `password`. Captures `$name`.",
  args: Arguments,
  find(source, { kind }) {
    const isExample = (secret: Secret): boolean =>
      secret.kind === 'token' && looksMadeUp(secret.value) && roleOf(source.path, source.text) !== 'source';
    return secretsIn(source)
      .filter((secret) => secret.kind && (!kind || secret.kind === kind) && !isExample(secret))
      .map((secret): SecretMatch => ({
        line: lineAt(source, secret.start),
        span: { start: secret.start, end: secret.end },
        captures: { name: secret.name },
        secret: { digest: digestOf(secret), guessable: isGuessable(secret) },
      }));
  },
};
