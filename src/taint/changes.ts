import type { ChangedFile } from '../change/types.ts';
import { doubtOf } from '../core/certainty.ts';
import { BUILT_FOR } from '../frameworks/kinds.ts';
import type { Node } from '../languages/program.ts';
import type { Module } from '../project/index.ts';
import { type Affected, affectedBy } from './affected.ts';
import { type Analysis, analysisOf } from './analysis.ts';
import { addedLineOf, changedFile, editsOf, twinInBase } from './edits.ts';
import { type Path, pathsInto, pathsThrough } from './paths.ts';
import { type Sink, familiesIn, familyOf, sinksIn } from './sinks.ts';

/** A path, and the line of the changed file that answers for it. */
export interface Placed extends Path {
  /** Absent where that is the sink. */
  line?: number;
}

/** Tells paths to one sink apart by their source, whatever its variables are called. */
function sourceKey({ flow: { kind, origin, property, fields } }: Path): string {
  const name = origin.kind === 'parameter' ? origin.parent?.children.indexOf(origin) : origin.name;
  return [kind, property ?? name, ...fields].join('.');
}

/** How many ways the same source has into the sink, at least this surely. */
function countLike(path: Path, paths: Path[]): number {
  const alike = paths.filter((other) => sourceKey(other) === sourceKey(path) && doubtOf(other) <= doubtOf(path));
  const way = ({ flow }: Path): string =>
    [flow.origin, ...flow.trail.filter(({ kind }) => kind === 'call')].map(({ start }) => start).join();
  return new Set(alike.map(way)).size;
}

/** The paths through one changed file, on both sides. */
class Comparison {
  readonly paths: Path[];
  private readonly base: Analysis;
  private readonly affected: Affected;
  private oldPaths: Path[] | undefined;

  constructor(
    private readonly head: Analysis,
    private readonly module: Module,
    private readonly file: ChangedFile,
    private readonly wanted: (sink: Sink) => boolean,
  ) {
    this.base = analysisOf(module.project.change?.base ?? module.project, head.additions);
    this.affected = affectedBy(head, this.base, module, file);
    const { edited, relying, differs } = this.affected;
    this.paths = [
      ...edited.flatMap((family) => pathsThrough(head, family, wanted, differs)),
      ...relying.flatMap((family) => pathsThrough(head, family, wanted)),
    ];
  }

  /** The sink is on a line that the change left alone, and the base had this path into it too. */
  isOld(path: Path): boolean {
    const { module, node, kind } = path.sink;
    const twin = twinInBase(path.sink);
    if (!twin) return false;
    const oldFamily = { module: twin.module, node: familyOf(twin.node) };
    const oldSinks = sinksIn(this.base, oldFamily, ({ line }) => line === twin.node.line).filter(
      (it) => it.kind === kind,
    );
    const { before, relying } = this.affected;
    this.oldPaths ??= [...before, ...relying.flatMap((site) => twinInBase(site) ?? [])].flatMap((family) =>
      pathsThrough(this.base, family, this.wanted),
    );
    const isSame = ({ sink }: Path): boolean =>
      sink.node.line === node.line && sink.module === module && sink.kind === kind;
    const now = [...this.paths.filter(isSame), ...pathsInto(this.head, path.sink)];
    const earlier = [
      ...this.oldPaths.filter(({ sink }) => oldSinks.includes(sink)),
      ...oldSinks.flatMap((sink) => pathsInto(this.base, sink)),
    ];
    return countLike(path, earlier) >= countLike(path, now);
  }

  /** The line that answers for a new path: its last changed step, or else the edit nearest to one of its steps. */
  lineFor({ flow, sink }: Path): number | undefined {
    const steps = [flow.origin, ...flow.trail].map((node) => this.head.siteOf(node));
    const changed = steps.findLast((site) => addedLineOf(site) !== undefined);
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

function pathsEndingIn(
  analysis: Analysis,
  module: Module,
  wanted: (sink: Sink) => boolean,
  matters?: (node: Node) => boolean,
): Path[] {
  const sinks = familiesIn(module.program).flatMap((node) => sinksIn(analysis, { module, node }, matters));
  return sinks.filter(wanted).flatMap((sink) => pathsInto(analysis, sink));
}

/**
 * The paths that one file answers for. A path belongs to its sink if that line is new or the path is old: the engine
 * pairs those with the base's. A new path into an old sink belongs to the changed line that opened it.
 */
export function pathsOfFile(analysis: Analysis, module: Module, wanted: (sink: Sink) => boolean): Placed[] {
  const file = changedFile(module);
  const isAudit = module.project.change?.base.tree.paths.length === 0;
  if (!file || isAudit || module.source.text !== file.after) return pathsEndingIn(analysis, module, wanted);

  const comparison = new Comparison(analysis, module, file, wanted);
  const hasNewSink = ({ sink }: Path): boolean => addedLineOf(sink) !== undefined;
  const opened = comparison.paths.flatMap((path): Placed[] => {
    // What a public function's parameter reaches in other files is too weak a reason to report it.
    if (path.sink.module !== module && (path.flow.kind === 'parameter' || path.sink.kind in BUILT_FOR)) return [];
    if (hasNewSink(path)) {
      if (pathsInto(analysis, path.sink).some((other) => doubtOf(other) <= doubtOf(path))) return [];
    } else if (comparison.isOld(path)) return [];
    const line = comparison.lineFor(path);
    return line === undefined ? [] : [{ ...path, line }];
  });
  const added = comparison.paths.filter((path) => path.sink.module === module && hasNewSink(path));
  if (added.length === 0) return opened;
  const isAlike = ({ kind, name }: Node): boolean =>
    added.some(({ sink }) => sink.node.kind === kind && sink.node.name === name);
  // The old paths into such sinks come too, or the engine would take a copy of one for a move.
  const atSinks = pathsEndingIn(analysis, module, wanted, isAlike).filter(
    (path) => hasNewSink(path) || comparison.isOld(path),
  );
  return [...atSinks, ...opened];
}
