import type { Module } from '../../project/index.ts';
import { earlierModule } from '../project/change.ts';
import { removedChecks } from '../regression/removed-checks.ts';
import type { Match } from '../tool.ts';

/** Where the change removed a value's check, the rule for that says more, and one comment is enough. */
export function withoutRemovedChecks(module: Module, tool: string, matches: Match[], capture: string): Match[] {
  const file = module.project.change?.file(module.path);
  const earlier = file && matches.length > 0 ? earlierModule(module) : undefined;
  if (!file || !earlier) return matches;
  const revision = { file, before: earlier.source, after: module.source, siblings: [file] };
  const removals = removedChecks
    .flatMap((each) => (each.name === tool ? each.compare(revision, {}) : []))
    .filter(({ certainty }) => certainty !== 'suspected');
  return matches.filter((match) => !removals.some(({ captures }) => captures.value === match.captures[capture]));
}
