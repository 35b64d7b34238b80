import * as v from 'valibot';
import { memo } from '../core/memo.ts';
import { shortHash } from '../core/hash.ts';
import { findSecrets, type Secret } from '../secrets/find.ts';
import { lineAt } from '../syntax/source.ts';
import type { SourceTool } from './tool.ts';
import type { Source } from '../syntax/source.ts';

const Arguments = v.strictObject({ kind: v.optional(v.picklist(['token', 'private-key', 'password'])) });

const secretsIn = memo((source: Source): Secret[] => findSecrets(source.text));

export const secrets: SourceTool<v.InferOutput<typeof Arguments>> = {
  name: 'secrets',
  description: "Credentials written out: a provider's `token`, a `private-key` or a `password`. Captures `$name`.",
  args: Arguments,
  find(source, { kind }) {
    return secretsIn(source)
      .filter((secret) => secret.kind && (!kind || secret.kind === kind))
      .map(({ start, end, name }) => ({
        line: lineAt(source, start),
        span: { start, end },
        // The digest tells a new secret from the one that it replaces.
        captures: { name, digest: shortHash(source.text.slice(start, end)) },
      }));
  },
};
