import type { ChangedFile } from '../change/types.ts';
import type { Finding } from '../core/finding.ts';
import { shortHash } from '../core/hash.ts';
import { matchesGlobs } from '../policy/scope.ts';
import type { Policy, Rule } from '../policy/types.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { sourceOf } from '../syntax/source.ts';
import type { Detection } from './file.ts';
import { FilePolicy, type Settings } from './file-policy.ts';
import { ignoreCommentFor } from './suppress.ts';

/** The policy without the rules whose `requires` the change meets. Deleting a file does not meet one. */
export function withoutSatisfied(policy: Policy, files: ChangedFile[]): Policy {
  const isSatisfied = ({ requires }: Rule): boolean =>
    requires !== undefined && files.some(({ path, status }) => status !== 'deleted' && matchesGlobs(requires, path));
  return policy.rules.some(isSatisfied)
    ? { ...policy, rules: policy.rules.filter((rule) => !isSatisfied(rule)) }
    : policy;
}

/** One finding for each rule that has only `requires`, on the first changed line that it reads. */
export function unmetRequirements(files: ChangedFile[], settings: Settings): Detection[] {
  return settings.policy.rules
    .filter(({ triggers }) => triggers.length === 0)
    .flatMap((rule) => {
      const touched = files.filter(
        (file) => (file.hunks.length > 0 || file.unread) && FilePolicy.ofHead(file, settings).reads(rule),
      );
      const file = touched.find(({ after }) => after) ?? touched[0];
      if (!file) return [];
      const changed = file.hunks.flatMap(({ lines }) => lines).find(({ kind }) => kind !== 'context');
      const required = rule.requires?.join(', ');
      const finding: Finding = {
        file: file.path,
        line: Math.max(1, Math.min(changed?.newLine ?? 1, (file.after ?? '').trimEnd().split('\n').length)),
        severity: FilePolicy.ofHead(file, settings).severityOf(rule),
        rule_id: rule.id,
        cwe: rule.cwe ?? [],
        message: rule.message ?? `${rule.description}: this file changed, and nothing in ${required} did`,
        suggestion: rule.suggestion ?? '',
        wrong_if: rule.wrong_if ?? '',
        // A dismissal holds until another file joins the change.
        fingerprint: shortHash(rule.id, touched.map(({ path }) => path).join('\n')),
        source: 'rule',
        confidence: 1,
        evidence: {},
      };
      return [{ finding, asked: false, ignored: touched.flatMap((each) => addedSuppressions(each, rule))[0] }];
    });
}

/** Only a comment that this change adds counts, or one comment would lift the rule for every later change. */
function addedSuppressions({ path, after, hunks }: ChangedFile, rule: Rule): NonNullable<Detection['ignored']>[] {
  const source = sourceOf(path, after ?? '', true);
  return hunks
    .flatMap(({ lines }) => lines)
    .flatMap(({ kind, newLine }) => {
      const comment = kind === 'added' ? ignoreCommentFor(source, rule.id, newLine) : undefined;
      return comment?.line === newLine ? [{ reason: maskSecrets(comment.reason), added: true }] : [];
    });
}
