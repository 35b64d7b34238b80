import { type Repository, git } from '../change/git.ts';
import { roleOfFile } from '../change/role.ts';
import type { Change } from '../change/types.ts';
import type { Problem } from '../core/gap.ts';
import { hasProgramModel, languageOf } from '../languages/names.ts';
import { DEFAULT_POLICY_PATH } from '../policy/load.ts';
import { inScope, matchesGlobs } from '../policy/scope.ts';
import type { Policy } from '../policy/types.ts';

/** What people call the policy by mistake, at the root or in .github. */
const NEAR_MISS =
  /^(\.github\/)?\.?((code[-_.]?)?reviews?[-_. ]?rules?|ocr([-_.]?rules)?|open-code-review)(\.(ya?ml|ymal|json|toml)(\.txt)?)$|^\.review-rules$/i;

/** A note for each of these paths that looks meant as the policy, and is not the one in force. */
export function nearMisses(paths: string[], inForce: string | undefined): Problem[] {
  return paths
    .filter((path) => path !== inForce && NEAR_MISS.test(path))
    .map((path) => ({
      message: `${path} is not read: ${inForce ? `${inForce} is the policy` : 'the built-in rules apply'}.`,
      remedy: `If it is meant as the policy, make it ${DEFAULT_POLICY_PATH} at the repository's root.`,
      blocking: false,
    }));
}

export function encodingNotes(path: string, text: string): Problem[] {
  const line = text.split('\n').findIndex((each) => each.includes('\uFFFD')) + 1;
  const message = `${path}:${line}: The policy is not UTF-8, so some of its characters are lost.`;
  return line > 0 ? [{ message, remedy: 'Save it as UTF-8.', blocking: false }] : [];
}

/** Finds the globs of `scope.include` that match no file. If none matches one, every review would pass unread. */
export async function scopeNotes(repository: Repository, change: Change, policy: Policy): Promise<Problem[]> {
  const globs = policy.scope.include?.filter((glob) => !glob.startsWith('!')) ?? [];
  const outside = change.files.filter(({ path }) => !inScope(policy, path));
  if (globs.length === 0 || outside.length === 0) return [];
  const listing = await git(
    repository,
    change.head ? ['ls-tree', '-r', '--name-only', '-z', change.head] : ['ls-files', '-z'],
  );
  const changed = change.files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
  const paths = [...changed, ...listing.split('\0').filter(Boolean)];
  const unmatched = globs.filter((glob) => {
    const alone = [glob];
    return !paths.some((path) => matchesGlobs(alone, path));
  });
  if (unmatched.length === 0) return [];
  const hidesCode = outside.some((file) => roleOfFile(file) === 'source' && hasProgramModel(languageOf(file.path)));
  const isAll = unmatched.length === globs.length;
  return [
    {
      message: `In ${policy.path}, scope.include matches no file with ${unmatched.join(', ')}${isAll ? ', so nothing is reviewed' : ''}.`,
      remedy: "Correct the glob. One with a slash in it starts at the repository's root.",
      // A change to the policy may be its repair.
      blocking: isAll && hidesCode && !changed.includes(policy.path ?? ''),
    },
  ];
}
