import * as v from 'valibot';
import { compareText } from '../core/order.ts';
import { SEVERITIES } from '../core/severity.ts';
import type { Policy } from './types.ts';

export const RuleListSchema = v.object({
  schema_version: v.literal(1),
  hash: v.string(),
  rules: v.array(
    v.object({
      id: v.string(),
      description: v.string(),
      severity: v.picklist(SEVERITIES),
      origin: v.picklist(['built-in', 'overridden', 'policy']),
      /** Absent for a rule that reads every file. */
      languages: v.optional(v.array(v.string())),
      paths: v.optional(v.array(v.string())),
      cwe: v.array(v.string()),
      ask: v.optional(v.string()),
    }),
  ),
});

/** The rules in force, by id. */
export function listRules({ hash, rules }: Policy): v.InferOutput<typeof RuleListSchema> {
  const listed = rules.map(({ id, description, severity, origin, languages, paths, cwe = [], ask }) => {
    return { id, description, severity, origin, languages, paths, cwe, ask };
  });
  return { schema_version: 1, hash, rules: listed.sort((a, b) => compareText(a.id, b.id)) };
}
