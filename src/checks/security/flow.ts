import * as v from 'valibot';
import { doubtOf } from '../../core/certainty.ts';
import { groupBy } from '../../core/groups.ts';
import { BUILT_FOR, SINK_KINDS, SOURCES } from '../../frameworks/kinds.ts';
import type { Additions } from '../../frameworks/models.ts';
import { Patterns, TeamFlowSchema } from '../../frameworks/schema.ts';
import { type Module, moduleOf } from '../../project/index.ts';
import { type Analysis, analysisFor } from '../../taint/analysis.ts';
import { type Placed, isWeak, pathsOfFile } from '../../taint/changes.ts';
import { addedLineOf } from '../../taint/edits.ts';
import { familyOf } from '../../taint/families.ts';
import { pathsTo, targetsFrom } from '../../taint/paths.ts';
import type { Sink } from '../../taint/sinks.ts';
import type { Flow } from '../../taint/trace.ts';
import type { Match, SourceTool } from '../tool.ts';
import { describe } from './flow-evidence.ts';
import { isOnlyRead } from './read-paths.ts';

const Args = v.strictObject({
  sources: v.optional(Patterns, ['request']),
  sinks: Patterns,
  sanitizers: v.optional(Patterns, []),
  /** The policy's `flow` key, which the policy's compiler fills in. */
  team: v.optional(TeamFlowSchema),
});
type Args = v.InferOutput<typeof Args>;

const MAX_SOURCES = 8;

export const flow: SourceTool<Args> = {
  name: 'flow',
  description: 'Follows data from sources to sinks, across files. Captures `$source`, `$origin` and `$sink`.',
  args: Args,
  find(source, args, { keepsSuspicions } = { keepsSuspicions: true }) {
    const module = moduleOf(source);
    if (!module) return [];
    const analysis = analysisFor(module, { additions: additionsOf(args), keepsSuspicions });
    const wanted = ({ kind }: Sink): boolean => kind === 'custom' || args.sinks.includes(kind);
    const paths = withoutWeakerOrigins(pathsOfFile(analysis, wanted))
      .filter(({ flow: { kind } }) => kind === 'custom' || args.sources.includes(kind))
      .filter(({ flow: { kind }, sink }) => kind !== 'archive' || !isOnlyRead(sink));
    const matches = oncePerLine(
      withoutRepeats(analysis, module, paths).map((path) => describe(analysis, module, path)),
    );
    return [...matches, ...[...analysis.gaps].map(([line, gap]) => ({ line, gap, captures: {} }))];
  },
};

function additionsOf({ sources, sinks, sanitizers, team }: Args): Additions[] {
  const ownSources = sources.filter((name) => !Object.hasOwn(SOURCES, name));
  const ownSinks = sinks.filter((name) => !(SINK_KINDS as readonly string[]).includes(name));
  const own = { sources: { custom: ownSources }, sinks: { custom: ownSinks }, sanitizers: { custom: sanitizers } };
  return [...(ownSources.length + ownSinks.length + sanitizers.length > 0 ? [own] : []), ...(team ? [team] : [])];
}

/** Text of unknown origin is told only where no known source reaches the same function. */
function withoutWeakerOrigins(paths: Placed[]): Placed[] {
  const known = paths.filter(({ flow, certainty }) => flow.kind !== 'unknown' && certainty !== 'suspected');
  const told = new Set(known.map(({ sink }) => familyOf(sink.node)));
  return paths.filter(({ flow, sink }) => flow.kind !== 'unknown' || !told.has(familyOf(sink.node)));
}

/** Data that is put into text and then used is one fault. It is told where it is used, except for an archive's entry. */
function withoutRepeats(analysis: Analysis, module: Module, paths: Placed[]): Placed[] {
  const isPreferred = ({ sink, flow }: Placed): boolean => sink.kind in BUILT_FOR === (flow.kind === 'archive');
  const told = new Set(
    paths.filter((path) => path.certainty !== 'suspected' && isPreferred(path)).map(({ flow }) => flow.origin),
  );
  // A weak source is not reported for an old sink in another file.
  const isToldAt = (use: Sink, { kind }: Flow): boolean =>
    use.module === module || !isWeak(kind) || !!module.project.change?.isAudit || addedLineOf(use) !== undefined;
  const isUsedBelow = ({ sink, flow }: Placed): boolean =>
    targetsFrom(analysis, { module, node: familyOf(sink.node) })
      .filter((target) => target.sink.kind === BUILT_FOR[sink.kind])
      .filter((target) => isToldAt(target.sink, flow))
      .flatMap((target) => pathsTo(analysis, target))
      .some((other) => other.flow.origin === flow.origin && other.certainty !== 'suspected');
  return paths.filter((path) => {
    if (isPreferred(path)) return true;
    if (told.has(path.flow.origin) || (path.sink.module === module && isUsedBelow(path))) return false;
    told.add(path.flow.origin);
    return true;
  });
}

/** The surest match of each line, with the sources of all that are as sure. */
function oncePerLine(matches: Match[]): Match[] {
  return [...groupBy(matches, ({ line }) => line).values()]
    .flatMap((group) => {
      const [best] = group.toSorted((a, b) => doubtOf(a) - doubtOf(b));
      const sources = group
        .filter((match) => best && doubtOf(match) === doubtOf(best))
        .flatMap((match) => match.sources ?? []);
      return best ? { ...best, sources: [...new Set(sources)].slice(0, MAX_SOURCES) } : [];
    })
    .sort((a, b) => a.line - b.line);
}
