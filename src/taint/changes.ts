import type { ChangedFile } from '../change/types.ts';
import { doubtOf } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { BUILT_FOR, type SourceKind } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import type { Module, Site } from '../project/index.ts';
import { type Affected, affectedBy } from './affected.ts';
import { type Analysis, analysisFor } from './analysis.ts';
import { addedLineOf, baseOf, changedFile, editsOf, isEdited, removedTextOf, twinInBase } from './edits.ts';
import { familiesIn, familyOf } from './families.ts';
import { isGivenToNewFunction } from './inputs.ts';
import { EVERYTHING, type Path, type Target, pathsInto, pathsTo, targetsFrom } from './paths.ts';
import { remember } from './remember.ts';
import { type Sink, sinksIn } from './sinks.ts';

type Wanted = (sink: Sink) => boolean;

/** A path, and the line of the changed file that answers for it. */
export interface Placed extends Path {
  /** Absent where that is the sink. */
  line?: number;
}

export const isWeak = (kind: SourceKind): boolean => kind === 'parameter' || kind === 'unknown';

/** Tells paths to one sink apart by their source, whatever its variables are called. */
const sourceKey = memo(({ flow: { kind, origin, property, fields } }: Path): string => {
  const name = origin.kind === 'parameter' ? origin.parent?.children.indexOf(origin) : origin.name;
  return [kind, property ?? name, ...fields].join('.');
});

/** How many ways the same source has into the sink, at least this surely. */
function countLike(path: Path, paths: Path[]): number {
  const alike = paths.filter((other) => sourceKey(other) === sourceKey(path) && doubtOf(other) <= doubtOf(path));
  const way = ({ flow }: Path): string =>
    [flow.origin, ...flow.trail.filter(({ kind }) => kind === 'call')].map(({ start }) => start).join();
  return new Set(alike.map(way)).size;
}

function pathsAmong(analysis: Analysis, targets: Target[], wanted: Wanted): Path[] {
  return targets.filter(({ sink }) => wanted(sink)).flatMap((target) => pathsTo(analysis, target));
}

function callNamesOf({ flow, sink }: Path): Set<string | undefined> {
  return new Set([sink.node, ...flow.trail].flatMap(({ kind, name }) => (kind === 'call' ? name : [])));
}

/** The paths through one changed file. The base is analysed only once the head has one. */
class Comparison {
  private readonly module: Module;
  private readonly affected: Affected;
  private readonly targets: Target[];
  private readonly oldTargets = new Map<string, Target[]>();

  constructor(
    private readonly head: Analysis,
    private readonly file: ChangedFile,
  ) {
    this.module = head.home;
    this.affected = affectedBy(head, file);
    this.targets = this.affected.parts.flatMap(({ family, ...selection }) => targetsFrom(head, family, selection));
  }

  paths(wanted: Wanted): Path[] {
    return pathsAmong(this.head, this.targets, wanted);
  }

  /** The sink is on a line that the change left alone, and the base had this path into it too. */
  isOld(path: Path): boolean {
    const { module, node, kind } = path.sink;
    const twin = twinInBase(path.sink);
    if (!twin) return false;
    const base = analysisFor(baseOf(this.module) ?? twin.module, this.head.setup);
    const oldFamily = { module: twin.module, node: familyOf(twin.node) };
    const oldSinks = sinksIn(base, oldFamily, ({ line }) => line === twin.node.line).filter((it) => it.kind === kind);
    if (oldSinks.length === 0) return false;

    const names = callNamesOf(path);
    const pathsInBase = (only?: Set<string | undefined>): Path[] => {
      const targets = remember(this.oldTargets, only ? [...only].join() : '*', () => this.targetsInBase(base, only));
      return pathsAmong(base, targets, (sink) => oldSinks.includes(sink));
    };
    const now = this.paths((sink) => sink.node.line === node.line && sink.module === module && sink.kind === kind);
    const isHere = module === this.module;
    if (!isHere && countLike(path, pathsInBase(names)) >= countLike(path, now)) return true;
    // Other calls can bring the same source to the sink, and `now` counts those too.
    const earlier = pathsInBase();
    if (!isHere && countLike(path, earlier) >= countLike(path, now)) return true;
    // A shared sink has many callers, so they are compared only where the path can have come from one of them.
    const isCutShort = base.budget.isSpent || base.gaps.size > 0;
    if (!isHere && !isCutShort && !this.mayHaveMovedHere(names)) return false;
    const allEarlier = [...earlier, ...oldSinks.flatMap((sink) => pathsInto(base, sink))];
    return countLike(path, allEarlier) >= countLike(path, [...now, ...pathsInto(this.head, path.sink)]);
  }

  /** With `names`, only from the calls that have one of them or that the change rewrote. */
  private targetsInBase(base: Analysis, names: Set<string | undefined> | undefined): Target[] {
    const removed = { own: editsOf(this.file).base.own, beside: new Set<number>() };
    const mayMatter = (node: Node): boolean => !names || names.has(node.name) || isEdited(node, removed);
    return this.affected.earlier().flatMap((family) => targetsFrom(base, family, { ...EVERYTHING, mayMatter }));
  }

  /** Whether the change took a call with one of these names out of another file. */
  private mayHaveMovedHere(names: Set<string | undefined>): boolean {
    const others = this.module.project.change?.files.filter((file) => file !== this.file) ?? [];
    return others.some((file) => [...names].some((name) => name && removedTextOf(file).includes(name)));
  }

  /** The line that answers for a new path: its last changed step, or else the edit nearest to one of its steps. */
  lineFor({ flow, sink }: Path): number | undefined {
    const steps = [flow.origin, ...flow.trail].map((node) => this.head.siteOf(node));
    // The search does not start from a new function's parameters, so its caller answers for it.
    const entered = steps.slice(1).filter((site) => isGivenToNewFunction(site));
    const isInside = ({ node }: Site): boolean => entered.some((it) => familyOf(it.node) === familyOf(node));
    const changed = steps.findLast((site) => addedLineOf(site) !== undefined && !isInside(site));
    if (changed) return changed.module === this.module ? addedLineOf(changed) : undefined;
    const { own, beside } = editsOf(this.file).head;
    const near = [...steps, sink].filter(({ module }) => module === this.module).map(({ node }) => familyOf(node));
    const lines = [...beside, ...own].sort((a, b) => a - b);
    const within = lines.filter((line) =>
      near.some((family) => family.kind === 'function' && family.line <= line && line <= family.endLine),
    );
    const isBeforeSink = (line: number): boolean => sink.module !== this.module || line <= sink.node.line;
    const removal = within.findLast((line) => beside.has(line) && isBeforeSink(line));
    return Math.min(removal ?? within[0] ?? [...beside][0] ?? lines[0] ?? 1, this.module.program.root.endLine);
  }
}

const comparisonOf = memo((analysis: Analysis): Comparison | undefined => {
  const { home } = analysis;
  const file = changedFile(home);
  const isAudit = home.project.change?.isAudit;
  return file && !isAudit && home.source.text === file.after ? new Comparison(analysis, file) : undefined;
});

const sinksOfFile = memo((analysis: Analysis): Sink[] =>
  familiesIn(analysis.home.program).flatMap((node) => sinksIn(analysis, { module: analysis.home, node })),
);

/**
 * The paths that one file answers for. A path belongs to its sink if that line is new or the path is old: the engine
 * pairs those with the base's. A new path into an old sink belongs to the changed line that opened it.
 */
function placedPaths(analysis: Analysis, wanted: Wanted): Placed[] {
  const { home: module } = analysis;
  const pathsEndingIn = (sinks: Sink[]): Path[] => sinks.filter(wanted).flatMap((sink) => pathsInto(analysis, sink));
  const comparison = comparisonOf(analysis);
  if (!comparison) return pathsEndingIn(sinksOfFile(analysis));

  const paths = comparison.paths(wanted);
  const hasNewSink = ({ sink }: Path): boolean => addedLineOf(sink) !== undefined;
  const opened = paths.flatMap((path): Placed[] => {
    // What a public function's parameter reaches in other files is too weak a reason to report it.
    if (path.sink.module !== module && (isWeak(path.flow.kind) || path.sink.kind in BUILT_FOR)) return [];
    if (hasNewSink(path)) {
      if (pathsInto(analysis, path.sink).some((other) => doubtOf(other) <= doubtOf(path))) return [];
    } else if (comparison.isOld(path)) return [];
    const line = comparison.lineFor(path);
    return line === undefined ? [] : [{ ...path, line }];
  });
  const added = paths.filter((path) => path.sink.module === module && hasNewSink(path));
  if (added.length === 0) return opened;
  const isAlike = ({ kind, name }: Node): boolean =>
    added.some(({ sink }) => sink.node.kind === kind && sink.node.name === name);
  // The old paths into such sinks come too, or the engine would take a copy of one for a move.
  const alike = familiesIn(module.program).flatMap((node) => sinksIn(analysis, { module, node }, isAlike));
  const atSinks = pathsEndingIn(alike).filter((path) => hasNewSink(path) || comparison.isOld(path));
  return [...atSinks, ...opened];
}

export function pathsOfFile(analysis: Analysis, wanted: Wanted): Placed[] {
  const paths = placedPaths(analysis, wanted);
  const { home, budget } = analysis;
  if (budget.isSpent)
    analysis.noteGap(
      { module: home, node: home.program.root },
      'its data leads into more code than is followed for one file',
    );
  return paths;
}
