import type { ChangedFile } from '../change/types.ts';
import { doubtOf } from '../core/certainty.ts';
import { memo } from '../core/memo.ts';
import { BUILT_FOR } from '../frameworks/kinds.ts';
import { isSchema } from '../frameworks/schemas.ts';
import type { Node } from '../languages/program.ts';
import { type Module, type Site, referencesOf } from '../project/index.ts';
import { definitionsBy } from '../semantic/bindings.ts';
import { parametersOf } from '../semantic/functions.ts';
import { child, functionName } from '../syntax/nodes.ts';
import { type Analysis, analysisOf } from './analysis.ts';
import { realCallersOf } from './callers.ts';
import { type Path, pathsInto, pathsThrough } from './paths.ts';
import { type Sink, familiesIn, familyOf, sinksIn } from './sinks.ts';
import { withChecks } from './state.ts';
import { trace } from './trace.ts';
import { UNCHECKED, allTaints } from './value.ts';
import { verdictOf } from './verify.ts';

/** A path, and the line of the changed file that answers for it. */
export interface Placed extends Path {
  /** Absent where that is the sink. */
  line?: number;
}

/** The lines that a change added or removed on one side, and those next to which it did the opposite. */
interface Edits {
  own: Set<number>;
  beside: Set<number>;
}

const MAX_READERS = 12;

const editsOf = memo((file: ChangedFile): { head: Edits; base: Edits; oldLines: (line: number) => number } => {
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const [added, removed] = [
    lines.filter(({ kind }) => kind === 'added'),
    lines.filter(({ kind }) => kind === 'removed'),
  ];
  return {
    head: { own: new Set(added.map(({ newLine }) => newLine)), beside: new Set(removed.map(({ newLine }) => newLine)) },
    base: { own: new Set(removed.map(({ oldLine }) => oldLine)), beside: new Set(added.map(({ oldLine }) => oldLine)) },
    oldLines: (line) =>
      line -
      added.filter(({ newLine }) => newLine < line).length +
      removed.filter(({ newLine }) => newLine <= line).length,
  };
});

function linesOf({ line, endLine }: Node): number[] {
  return Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
}

function changedFile({ project, path }: Module): ChangedFile | undefined {
  return project.change?.file(path);
}

function baseOf(module: Module): Module | undefined {
  const file = changedFile(module);
  const path = file ? file.oldPath : module.path;
  return path === null ? undefined : module.project.change?.base.module(path);
}

/** The first line of a node that the change added, leaving out the bodies of its callbacks. */
function addedLineOf({ module, node }: Site): number | undefined {
  const file = changedFile(module);
  const bodies = node.children.filter(({ kind }) => kind === 'function');
  const isOwn = (line: number): boolean => !bodies.some((body) => body.line < line && line <= body.endLine);
  return file && linesOf(node).find((line) => editsOf(file).head.own.has(line) && isOwn(line));
}

function isEdited({ line, endLine }: Node, { own, beside }: Edits): boolean {
  return [...own].some((at) => line <= at && at <= endLine) || [...beside].some((at) => line < at && at <= endLine);
}

/** The functions that hold an edit, the code outside them if it holds one, and the readers of what that defines. */
function editedIn(module: Module, edits: Edits): Site[] {
  const { program } = module;
  const functions = program.all('function').filter((node) => familyOf(node) === node);
  const edited = functions.filter((node) => isEdited(node, edits));
  const isOutside = (line: number): boolean => !edited.some((node) => node.line < line && line < node.endLine);
  const written = program
    .all('assign')
    .filter((node) => isEdited(node, edits) && child(node, 'value')?.kind !== 'function');
  const readers = written
    .flatMap((assign) =>
      definitionsBy(assign).filter(({ binding }) => binding.unit.kind === 'file' || binding.kind === 'field'),
    )
    .flatMap(({ binding }) => binding.references.map(familyOf));
  const root = [...edits.own, ...edits.beside].some(isOutside) ? [program.root] : [];
  return [...new Set([...edited, ...root, ...[...new Set(readers)].slice(0, MAX_READERS)])].map((node) => ({
    module,
    node,
  }));
}

/** What a function does to keep its callers safe: for each parameter, what it checks and what its result is safe for. */
function protectionOf(analysis: Analysis, site: Site): number[] {
  const { result, checks } = analysis.summaryOf(site);
  const flows = trace(analysis, result, site.module, undefined, {
    mask: 0,
    readsObjects: true,
    stopsAtParameters: true,
  });
  const safeFor = (picked: typeof flows): number =>
    picked.reduce((mask, flow) => {
      const checked = verdictOf(analysis, flow.pending);
      return flow.doubt === 2 ? mask : mask & (flow.cleaned | flow.doubted | checked.cleaned | checked.doubted);
    }, ~0);
  const byParameter = parametersOf(site.node).flatMap((parameter) => [
    safeFor(flows.filter(({ origin }) => origin === parameter)),
    ...[checks.returns, checks.true, checks.false].map((known) => {
      const found = withChecks({ ...UNCHECKED, key: `argument@${parameter.start}`, fields: [] }, known ?? new Map());
      const inner = verdictOf(analysis, found.pending);
      return found.cleaned | found.doubted | inner.cleaned | inner.doubted;
    }),
  ]);
  return [safeFor(flows.filter(({ kind }) => kind !== 'parameter')), ...byParameter];
}

/** Equal where a function's summary is, so that most edits need no other file to be read. */
function outlineOf(analysis: Analysis, site: Site): string {
  const { result, checks } = analysis.summaryOf(site);
  const inputs = ({ origin }: { origin: Node }): string => site.module.program.text.slice(origin.start, origin.end);
  const taints = allTaints(result).map((it) => [inputs(it), it.cleaned, it.doubted, it.doubt, it.pending.length]);
  const tested = Object.values(checks).map((known) =>
    [...(known?.values() ?? [])].map((it) => [it.cleaned, it.doubted, it.pending.length]),
  );
  return JSON.stringify([taints, tested]);
}

/** The functions, in any file, that rely on a sanitiser, a check or a schema which the change has weakened. */
function dependants(head: Analysis, base: Analysis, edited: Site[], before: Site[]): Site[] {
  const weakened = edited.filter((site) => {
    const name = site.node.kind === 'function' && functionName(site.node);
    const old = name && before.find(({ node }) => node.kind === 'function' && functionName(node) === name);
    if (!old || outlineOf(head, site) === outlineOf(base, old)) return false;
    const now = protectionOf(head, site);
    return protectionOf(base, old).some((mask, at) => (mask & ~(now[at] ?? ~0)) !== 0);
  });
  const calls = weakened.flatMap((site) => realCallersOf(site).items);
  // One more step, for a wrapper around the sanitiser.
  const wrappers = calls.filter(({ node }) => node.parent?.kind === 'return' || node.role === 'body');
  const outer = wrappers.flatMap(({ module, node }) => realCallersOf({ module, node: familyOf(node) }).items);
  const uses = [...calls, ...outer, ...edited.flatMap(usesOfEditedSchemas)];
  return [...new Map(uses.map(({ module, node }) => [familyOf(node), { module, node: familyOf(node) }])).values()];
}

function usesOfEditedSchemas({ module, node }: Site): Site[] {
  const file = changedFile(module);
  if (node.kind !== 'file' || !file) return [];
  const { beside } = editsOf(file).head;
  const edited = node.children.filter((it) => it.kind === 'assign' && linesOf(it).some((line) => beside.has(line)));
  const schemas = edited.filter((it) => isSchema({ module, node: child(it, 'value') ?? it }));
  return schemas.flatMap((it) => referencesOf({ module, node: it }).items.slice(0, MAX_READERS));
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
  private readonly before: Site[];
  private readonly relying: Site[];
  private oldPaths: Path[] | undefined;

  constructor(
    private readonly head: Analysis,
    private readonly module: Module,
    private readonly file: ChangedFile,
    private readonly wanted: (sink: Sink) => boolean,
  ) {
    const old = baseOf(module);
    this.base = analysisOf(module.project.change?.base ?? module.project, head.additions);
    const { edited, before, relying } = scopeOf(head, this.base, module, old, file);
    [this.before, this.relying] = [before, relying];
    this.paths = [...edited, ...relying].flatMap((family) => pathsThrough(head, family, wanted));
  }

  /** The sink is on a line that the change left alone, and the base had this path into it too. */
  isOld(path: Path): boolean {
    const { module, node, kind } = path.sink;
    const [old, file] = [baseOf(module), changedFile(module)];
    const line = file ? editsOf(file).oldLines(node.line) : node.line;
    const twin = old?.program.all(node.kind).find((it) => it.line === line && it.name === node.name);
    if (!old || !twin) return false;
    const oldSinks = sinksIn(this.base, { module: old, node: familyOf(twin) }).filter(
      (it) => it.node.line === line && it.kind === kind,
    );
    this.oldPaths ??= [...this.before, ...this.relying.flatMap(sameInBase)].flatMap((family) =>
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

function sameInBase({ module, node }: Site): Site[] {
  const [old, file] = [baseOf(module), changedFile(module)];
  const line = file ? editsOf(file).oldLines(node.line) : node.line;
  const twin = node.kind === 'file' ? old?.program.root : old?.program.all('function').find((it) => it.line === line);
  return old && twin ? [{ module: old, node: familyOf(twin) }] : [];
}

interface Scope {
  edited: Site[];
  before: Site[];
  relying: Site[];
}

const scopes = memo<Analysis, WeakMap<Module, Scope>>(() => new WeakMap());

function scopeOf(head: Analysis, base: Analysis, module: Module, old: Module | undefined, file: ChangedFile): Scope {
  let scope = scopes(head).get(module);
  if (!scope) {
    const edited = old
      ? editedIn(module, editsOf(file).head)
      : familiesIn(module.program).map((node) => ({ module, node }));
    const before = old ? editedIn(old, editsOf(file).base) : [];
    scope = { edited, before, relying: old ? dependants(head, base, edited, before) : [] };
    scopes(head).set(module, scope);
  }
  return scope;
}

function pathsEndingIn(analysis: Analysis, module: Module, wanted: (sink: Sink) => boolean): Path[] {
  const sinks = familiesIn(module.program).flatMap((node) => sinksIn(analysis, { module, node }));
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
  if (!comparison.paths.some((path) => path.sink.module === module && hasNewSink(path))) return opened;
  // The old paths come too, or the engine would take a copy of one for a move.
  const atSinks = pathsEndingIn(analysis, module, wanted).filter((path) => hasNewSink(path) || comparison.isOld(path));
  return [...atSinks, ...opened];
}
