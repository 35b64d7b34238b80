import { dependenciesIn } from '../../artifacts/dependencies.ts';
import { NO_ARGUMENTS } from '../match.ts';
import type { RevisionTool } from '../tool.ts';

export const branchDependency: RevisionTool = {
  name: 'branch-dependency',
  description: "A dependency in a manifest that now follows a repository's branch.",
  args: NO_ARGUMENTS,
  readsNew: true,
  compare({ before, after, isAudit }) {
    // The time to question one is when it is added. After that it is a known choice, which a lock file usually pins.
    if (isAudit) return [];
    const moving = dependenciesIn(after).filter(({ branch }) => branch !== undefined);
    const earlier = moving.length > 0 ? dependenciesIn(before).filter(({ branch }) => branch !== undefined) : [];
    const known = new Set(earlier.map(({ name }) => name));
    return moving
      .filter(({ name }) => !known.has(name))
      .map(({ name, branch, line }) => ({
        line,
        captures: { name, branch: branch ? `the branch \`${branch}\`` : 'the default branch' },
      }));
  },
};
